"""Filling a checkout's submodules from the owner's own clones of them.

An agent can write `.gitmodules`, and a repository anywhere among its files. So no URL comes from
there, and git runs only in repositories that lie in git's own folder for the checkout.
"""

import asyncio
import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

from ally.daemon.core.folders import FileRefused, Folder, remove_tree
from ally.daemon.git.command import Git, GitFailed, common_folder, readable
from ally.daemon.git.filters import GitElsewhere
from ally.daemon.hosting.file_view import real
from ally.home import make_private_folder

FETCH_SECONDS = 120

_GITLINK = "160000"
# The commit that Ally last checked out. A submodule that is elsewhere holds someone's work.
_PLACED = "refs/ally/placed"


@dataclass(frozen=True)
class Checkout:
    """Files at `root`, git's folder for them, and the owner's checkout of the same repository."""

    root: Path
    own: Path
    owners: Path

    @cached_property
    def git(self) -> Git:
        place = {"GIT_DIR": str(self.own), "GIT_WORK_TREE": str(self.root)}
        return GitElsewhere(self.root, place, checkout=self.owners)

    async def changed(self) -> list[str]:
        """The tracked files that differ from the index."""
        await self.git.run("update-index", "-q", "--ignore-submodules", "--refresh")
        return await self.git.names("diff-files", "--name-only", "--ignore-submodules=all")

    async def untracked(self) -> list[str]:
        """The new files that are not ignored. A repository is one name, which ends in a slash."""
        return await self.git.names("ls-files", "--others", "--exclude-standard")


async def fill_submodules(parent: Checkout) -> list[str]:
    """Bring each submodule to the commit that the index names. Return a sentence for each fault."""
    notes = []
    for name, (inner, commit) in (await _submodules_of(parent)).items():
        try:
            await _fill(parent, name, inner, commit)
            notes += await fill_submodules(inner) if await _head_of(inner) else []
        except (GitFailed, FileRefused, OSError) as error:
            notes.append(readable(f"The submodule {name} is not at its commit. {error}"))
    return notes


async def changed_submodules(parent: Checkout) -> list[str]:
    """The submodules that hold something other than the commit that the index names."""
    found = await _submodules_of(parent)
    return [name for name, (inner, commit) in found.items() if await _has_changed(inner, commit)]


async def empty_submodules_gone_in(parent: Checkout, tree: str) -> None:
    """Empty the unchanged submodules that a tree no longer has. Git would leave their files."""
    for name, (inner, commit) in (await _submodules_of(parent)).items():
        stays = (await parent.git("ls-tree", tree, "--", name)).startswith(_GITLINK)
        if not (stays or await _has_changed(inner, commit)):
            for path in (inner.root, inner.own):
                await asyncio.to_thread(remove_tree, path)


async def keep_conflicted_submodules(parent: Checkout) -> None:
    """Stage each submodule that conflicts at our side's commit, since no edit can choose one."""
    for entry in reversed(await parent.git.names("ls-files", "--unmerged")):
        about, _, name = entry.partition("\t")
        mode, commit, side = about.split()
        if mode == _GITLINK and side != "1" and (parent.root / name).is_dir():
            await parent.git("update-index", "--add", "--cacheinfo", mode, commit, name)


async def _fill(parent: Checkout, name: str, inner: Checkout, commit: str) -> None:
    if not (head := await _head_of(inner)):
        if _has_files(inner.root) and not inner.own.exists():
            return
        if not await _is_owners_clone(parent.owners, name):
            return  # It is empty in the owner's folder too.
        await _borrow_from_owner(inner)
    elif head not in (commit, await inner.git.find(_PLACED)):
        return
    if head != commit:
        await _fetch_if_missing(inner, commit)
        await inner.git("read-tree", "-u", *(("-m", head) if head else ("--reset",)), commit)
    moves = f"option no-deref\nupdate HEAD {commit}\nupdate {_PLACED} {commit}\n"
    await inner.git("update-ref", "--stdin", given=moves)


async def _borrow_from_owner(inner: Checkout) -> None:
    """Make a repository that reads the objects of the owner's clone, and none of its settings."""
    theirs = common_folder(inner.owners)
    hashes = await Git(inner.owners)("rev-parse", "--show-object-format")
    make_private_folder(inner.own)
    await Git(inner.own)("init", "--quiet", "--bare", "--template=", f"--object-format={hashes}")
    await Git(inner.own)("config", "--file=config", "lfs.storage", str(theirs / "lfs"))
    await Git(inner.own)("config", "--file=config", "core.bare", "false")
    (inner.own / "objects/info/alternates").write_bytes(bytes(theirs / "objects") + b"\n")
    with suppress(FileNotFoundError):
        shutil.copyfile(theirs / "shallow", inner.own / "shallow")
    Folder(inner.root, private=False).write(".git", f"gitdir: {inner.own}\n")


async def _fetch_if_missing(inner: Checkout, commit: str) -> None:
    """Have the owner's clone fetch from its own remote, as `git submodule update` would."""
    if await inner.git.find(commit):
        return
    if os.path.lexists(inner.owners / ".git"):  # noqa: ASYNC240
        with suppress(TimeoutError):
            async with asyncio.timeout(FETCH_SECONDS):
                await Git(inner.owners)("fetch", "--quiet", "--no-recurse-submodules")
    if not await inner.git.find(commit):
        raise GitFailed(f"{inner.owners} lacks {commit[:12]}. Fetch it there.")


async def _has_changed(inner: Checkout, commit: str) -> bool:
    if not _has_files(inner.root):
        return False
    if not (head := await _head_of(inner)):
        return True
    if head not in (commit, await inner.git.find(_PLACED)):
        return True
    staged = await inner.git.names("diff-index", "--cached", "--name-only", head)
    loose = staged or await inner.changed() or await inner.untracked()
    return bool(loose or await changed_submodules(inner))


async def _submodules_of(parent: Checkout) -> dict[str, tuple[Checkout, str]]:
    """Each submodule that has a real folder, with the commit that it should be at."""
    return {
        name: (Checkout(root, _git_folder(parent, name), parent.owners / name), commit)
        for name, commit in (await _gitlinks(parent.git)).items()
        if real(root := parent.root / name) == root and root.is_dir()
    }


async def _gitlinks(git: Git) -> dict[str, str]:
    entries = (each.partition("\t") for each in await git.names("ls-files", "--stage"))
    return {name: about.split()[1] for about, _, name in entries if about.startswith(_GITLINK)}


async def _is_owners_clone(owners: Path, name: str) -> bool:
    clone = owners / name
    filled = real(clone) == clone and (clone / ".git").exists()
    return filled and name in await _gitlinks(Git(owners))


async def _head_of(inner: Checkout) -> str:
    return await inner.git.find("HEAD") if inner.own.exists() else ""


def _git_folder(parent: Checkout, name: str) -> Path:
    """Git's folder for a submodule: where `git submodule update` has put it, or else Ally's."""
    modules = real(parent.own) / "modules"
    with suppress(FileRefused, OSError, ValueError):
        pointer = os.fsdecode(Folder(parent.root).read(f"{name}/.git", 2**12) or b"")
        named = real(parent.root / name / pointer.removeprefix("gitdir: ").rstrip("\n"))
        if modules in named.parents:
            return named
    return modules / sha256(os.fsencode(name)).hexdigest()[:16]


def _has_files(folder: Path) -> bool:
    return any(each.name != ".git" for each in folder.iterdir())
