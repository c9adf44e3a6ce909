"""The `worktree` and `sealed` providers, whose folders lie in the Ally home, one for each key."""

import os
import stat
from pathlib import Path

from ally.daemon.workdirs.interface import SealedFolders, Workdir, WorkdirRefused, WorktreePaths
from ally.daemon.workdirs.local import provide_local
from ally.home import Home, make_private_folder
from ally.protocol.workdirs import Selector

USED = "used"
_SEALED_PARTS = ("config", "inputs", "metadata", "skills", "scratch", "results", "state")


def provide_worktree(home: Home, selector: Selector) -> Workdir:
    names = (selector.project_id, str(selector.key))
    inner = _within(home.inner_worktrees, *names)
    root = inner if inner.exists() else _within(home.worktrees, *names)
    project = provide_local(home, selector).folder
    if (checkout := checkout_of(project)) is None:
        raise WorkdirRefused(
            f"{project} is not in a git repository, so it has no worktrees. Commit it to one, "
            "or give the task another workdir."
        )
    record = home.daemon.joinpath("worktrees", *names).with_suffix(".json")
    folder = _within(root, *project.relative_to(checkout).parts)
    paths = WorktreePaths(root, checkout, project, record, former_root=inner)
    return Workdir(folder, worktree=paths)


def provide_sealed(home: Home, selector: Selector) -> Workdir:
    root = _within(home.sealed, selector.project_id, str(selector.key))
    folder, parts = _within(root, "work"), {name: _within(root, name) for name in _SEALED_PARTS}
    project = provide_local(home, selector).folder
    return Workdir(folder, sealed=SealedFolders(root=root, project=project, **parts))


def make_folders(workdir: Workdir, sealed: SealedFolders) -> None:
    """Make the parts of a sealed workdir, and mark it as in use."""
    for folder in (workdir.folder, sealed.config, sealed.state, *sealed.readable, *sealed.writable):
        make_private_folder(folder)
    (sealed.root / USED).touch()


def checkout_of(folder: Path) -> Path | None:
    """The top of the git checkout that a folder lies in.

    An empty `.git`, which Codex can leave behind, does not count.
    """
    for each in (folder, *folder.parents):
        if (each / ".git").is_file() or (each / ".git" / "HEAD").exists():
            return each
    return None


def _within(root: Path, *names: str) -> Path:
    """Join names to `root`, and refuse a level that exists but is not a real folder."""
    path = root.resolve()
    for name in names:
        path /= name
        if os.path.lexists(path) and not stat.S_ISDIR(path.lstat().st_mode):
            raise WorkdirRefused(f"{path} is a link or a file in a folder's place. Move it away.")
    return path
