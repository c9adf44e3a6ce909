"""Autorun files: those in a workdir that git, an engine, an editor or Ally would run unasked.

Those that exist are read-only for commands. A mount needs something to cover, so a missing folder
gets an empty one for the length of the run. `AutorunWatch` covers the rest.
"""

import os
import re
import subprocess
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.hosting import private
from ally.daemon.hosting.file_view import real
from ally.daemon.hosting.processes import engine_environment
from ally.daemon.hosting.programs import own_files
from ally.daemon.workdirs.interface import Workdir
from ally.daemon.workdirs.keyed import checkout_of

_FOLDERS = (".ally", ".claude", ".codex")
# With an empty folder in the place of one of these, an engine would fail or start to fill it.
_WATCHED = (".git", ".mcp.json", ".opencode", "opencode.json", "opencode.jsonc")
# These are run only once the owner has agreed to them, so a new one does no harm.
_AGREED = (
    *("ally.toml", ".envrc", ".idea", ".vscode", ".gitmodules", ".githooks", ".husky"),
    *(".pre-commit-config.yaml", "lefthook.yml"),
)
_AT_LOGIN = (
    ".bash_login",
    ".bash_profile",
    ".bashrc",
    ".gitconfig",
    ".profile",
    ".zshenv",
    ".zshrc",
)
NAMES = frozenset([*_FOLDERS, *_WATCHED, *_AGREED])

_users: Counter[Path] = Counter()


@dataclass(frozen=True)
class AutorunPaths:
    """A workdir's autorun paths.

    Commands may neither change nor create the `guarded` ones, and of those, the missing `folders`
    get placeholders. The `agreed` ones run only with the owner's consent, so they may be created.
    """

    guarded: list[Path]
    folders: list[Path]
    agreed: list[Path]


def autorun_paths(workdir: Workdir) -> AutorunPaths:
    """Find a workdir's autorun paths.

    Memory is among them, since a line in it counts as the owner's, and is given to every run.
    """
    folders = in_levels(workdir, _FOLDERS if checkout_of(workdir.folder) else [*_FOLDERS, ".git"])
    memory = [] if workdir.worktree else private.memory_in(workdir.folder)
    folders += [each for each in memory if "." not in each.name]
    guarded = [*folders, *in_levels(workdir, _WATCHED), *_submodules(workdir.top), *_hooks(workdir)]
    agreed = [*in_levels(workdir, _AGREED), *memory, *own_files()]
    if (user_folder := real(Path.home())).is_relative_to(workdir.top):
        guarded += [user_folder / name for name in _AT_LOGIN]
        agreed += [
            *user_folder.glob(".*"),
            *(real(Path(each)) for each in os.get_exec_path() if each),
        ]

    def inside(paths: list[Path]) -> list[Path]:
        return [each for each in dict.fromkeys(paths) if workdir.top in each.parents]

    return AutorunPaths(inside(guarded), inside(folders), inside(agreed))


def in_levels(workdir: Workdir, names: Iterable[str]) -> list[Path]:
    """These names in the workdir's folder, and in the folders above it that the run may write."""
    above = [workdir.folder, *workdir.folder.parents]
    levels = [each for each in above if each.is_relative_to(workdir.top)]
    return [each / name for name in names for each in levels]


@contextmanager
def placeholders(folders: list[Path]) -> Iterator[None]:
    """Create these folders, empty, for the length of the block.

    The last run in the workdir removes them, and with them any that a crash has left.
    """
    for path in folders:
        with suppress(OSError):  # It is there, or no command could make it either.
            path.mkdir()
    _users.update(folders)
    try:
        yield
    finally:
        _users.subtract(folders)
        for path in folders:
            if not _users[path]:
                del _users[path]
                with suppress(OSError):  # It is not empty.
                    path.rmdir()


def _submodules(top: Path) -> list[Path]:
    """The `.git` of each submodule, whose configuration a `git status` at the top would obey."""
    with suppress(FileRefused, OSError):
        listed = os.fsdecode(Folder(top).read(".gitmodules", 2**20) or b"")
        names = re.findall(r'(?m)^\s*path\s*=\s*"?([^"\n\0]+?)"?\s*$', listed)
        return [top / name / ".git" for name in names if top in real(top / name).parents]
    return []


def _hooks(workdir: Workdir) -> list[Path]:
    """The folder that git takes its hooks from, and the targets of the symlinks in it."""
    if checkout_of(workdir.folder) is None:
        return []
    asking = ["git", "rev-parse", "--path-format=absolute", "--git-path", "hooks"]
    with suppress(OSError, subprocess.CalledProcessError):
        environment, quiet = engine_environment(os.environ), subprocess.DEVNULL
        answer = subprocess.check_output(asking, cwd=workdir.folder, env=environment, stderr=quiet)
        folder = Path(os.fsdecode(answer.removesuffix(b"\n")))
        return [folder, *(real(each) for each in folder.glob("*") if each.is_symlink())]
    return []
