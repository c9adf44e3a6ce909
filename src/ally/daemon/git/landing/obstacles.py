"""What in the owner's checkout stands in the way of a merge. Nothing there is changed."""

import os
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from ally.daemon.git.command import Git, name_some
from ally.daemon.git.landing.refusals import CheckoutBusy, InTheWay
from ally.daemon.git.landing.swap import Version, is_direct, version
from ally.daemon.git.operations import in_progress

_NOTHING, _SUBMODULE = "000000", "160000"


@dataclass(frozen=True)
class Change:
    """What a merge does to a checkout's paths. A file that changes is both old and new."""

    old_files: dict[str, Version]  # Those that are there, as they were before any check.
    new_files: list[str]
    old_submodules: list[str]
    new_submodules: list[str]


async def read_change(git: Git, old: str, new: str) -> Change:
    fields = await git.names("diff-tree", "-r", "--raw", "--ignore-submodules=none", old, new)
    change = Change({}, [], [], [])
    for about, name in zip(fields[::2], fields[1::2], strict=True):
        before, after = about.removeprefix(":").split()[:2]
        path = git.folder / name
        if before == _SUBMODULE != after:
            change.old_submodules.append(name)
        elif before not in (_NOTHING, _SUBMODULE) and is_direct(path) and version(path):
            change.old_files[name] = version(path)
        if after == _SUBMODULE != before:
            change.new_submodules.append(name)
        elif after not in (_NOTHING, _SUBMODULE):
            change.new_files.append(name)
    return change


async def refuse_if_busy(git: Git, own: Path) -> None:
    if in_progress(own) or await git("ls-files", "--unmerged"):
        raise CheckoutBusy(
            f"A merge, a rebase or the like is under way in {git.folder}. Finish or abort it, "
            "and merge again."
        )


async def refuse_if_in_the_way(git: Git, old: str, new: str, change: Change) -> None:
    """Refuse to touch a changed, deleted, untracked or ignored file. `git` has a spare index."""
    await git("update-index", "-q", "--ignore-submodules", "--refresh")
    changed = set(await git.names("diff-index", "--name-only", "--ignore-submodules", old))
    names = [name for name in await git.changed(old, new) if name in changed]
    if names := names or _untracked_in_the_way(git.folder, change):
        raise InTheWay(git.folder, name_some(names))
    # Git also knows of the files that it was told to take as unchanged.
    trial = await git.run("read-tree", "--dry-run", "-m", "-u", old, new)
    if trial.status and ("not uptodate" in trial.stderr or "would " in trial.stderr):
        raise InTheWay(git.folder, trial.stderr)


def folders_of(name: str) -> list[str]:
    """The folders that a path lies in, outermost first."""
    return [str(each) for each in reversed(PurePosixPath(name).parents[:-1])]


def _untracked_in_the_way(checkout: Path, change: Change) -> list[str]:
    # By version, since the file system may take two spellings for one name.
    leaving = {tuple(each) for each in change.old_files.values()}
    found = (
        path
        for name in [*change.new_files, *change.new_submodules]
        for path in _in_place_of(checkout, name, is_folder=name in change.new_submodules)
        if tuple(version(path)) not in leaving
    )
    return sorted({str(path.relative_to(checkout)) for path in found})


def _in_place_of(checkout: Path, name: str, *, is_folder: bool) -> list[Path]:
    """The files and links that have to go before this path can be written."""
    for path in (checkout / each for each in [*folders_of(name), name]):
        if path.is_symlink() or not path.is_dir():
            return [path] if version(path) else []
    inside = [] if is_folder else os.walk(checkout / name)
    paths = (Path(folder, each) for folder, folders, files in inside for each in folders + files)
    return [path for path in paths if path.is_symlink() or not path.is_dir()]
