"""Saving a repository's task branches, and putting them into another clone."""

import asyncio
import os
from contextlib import suppress
from pathlib import Path

from ally.daemon.backup.records import SavedBranches
from ally.daemon.core.folders import remove_tree
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git, GitFailed, common_folder
from ally.errors import DaemonError
from ally.home import Home

_TASKS, _OTHERS, _CLOSED = "refs/heads/ally/", "refs/ally/", "refs/ally/closed/"


async def save_branches(base: BaseBranch, bundle: Path) -> SavedBranches | None:
    """Bundle Ally's refs with the base, since a merge is local until its owner pushes."""
    git = base.git
    listed = await git("for-each-ref", "--format=%(refname) %(objectname)", _TASKS, _OTHERS)
    if not (refs := dict(line.split() for line in listed.splitlines())):
        return None
    tip, remote = await git.find(base.ref), await git.find(base.remote_ref)
    wanted = [*refs, *([base.ref] if tip else []), *([f"^{remote}"] if remote else [])]
    given = "".join(f"{each}\n" for each in wanted)
    if await git("rev-list", "-n1", "--stdin", given=given):
        await git("bundle", "create", "--quiet", str(bundle), "--stdin", given=given)
        # A run may have committed since the refs were listed.
        heads = (each.split() for each in (await git("ls-remote", str(bundle))).splitlines())
        bundled = {ref: commit for commit, ref in heads}
        refs, tip = {ref: bundled.get(ref, refs[ref]) for ref in refs}, bundled.get(base.ref, tip)
    return SavedBranches(refs=refs, base=base.name, base_tip=tip, whole=not remote)


async def put_branches_back(git: Git, saved: SavedBranches, bundle: Path) -> list[str]:
    """Add the refs that a clone lacks, and move none back. Return what its owner should know."""
    has_bundle = await asyncio.to_thread(bundle.exists)
    unpacked = not has_bundle or await git.succeeds("bundle", "unbundle", str(bundle))
    if not (unpacked and all([await git.find(commit) for commit in saved.refs.values()])):
        raise DaemonError(
            f"{git.folder} lacks commits that the backup's task branches build on. "
            "Run `git fetch` there, and then `ally setup`."
        )
    notes = []
    for ref, commit in saved.refs.items():
        if not await _put_back(git, ref, commit) and ref.startswith(_TASKS):
            name = ref.removeprefix("refs/heads/")
            beside = await keep_beside(git, name, commit)
            notes.append(f"{name} is different here, so the backup's is on {beside}.")
    if await git.find(saved.base_tip) and not await git.contains(
        f"refs/heads/{saved.base}", saved.base_tip
    ):
        notes.append(
            f"{saved.base} had commits that it lacks here, such as merges that were never pushed. "
            f"To have them, run `git merge {await keep_beside(git, saved.base, saved.base_tip)}`."
        )
    return notes


async def keep_beside(git: Git, branch: str, commit: str) -> str:
    """Keep a commit that cannot go on its branch. Return the name of the branch that has it."""
    for name in (f"restored/{branch}", f"restored/{branch}-{(await git.find(commit))[:7]}"):
        former = await git.find(f"refs/heads/{name}")
        if not former or await git.contains(commit, former):
            break
    await git("update-ref", f"refs/heads/{name}", commit)
    return name


async def release_worktrees(home: Home, checkout: Path, project_ids: list[str]) -> None:
    """Free the task branches that git takes to be checked out in the former home.

    A worktree that still exists there keeps its files.
    """
    git = Git(checkout)
    for own, root in _former_worktrees(checkout, project_ids):
        is_elsewhere = root.parent.parent != home.worktrees.resolve()
        if not await asyncio.to_thread(root.exists):
            remove_tree(own)
        elif is_elsewhere and (head := await git.find(f"worktrees/{own.name}/HEAD")):
            await git("update-ref", "--no-deref", f"worktrees/{own.name}/HEAD", head)


def _former_worktrees(checkout: Path, ids: list[str]) -> list[tuple[Path, Path]]:
    """Git's folder for each, and where its files were."""
    roots = {
        pointer.parent: Path(os.fsdecode(pointer.read_bytes()).rstrip("\n")).parent
        for pointer in common_folder(checkout).glob("worktrees/*/gitdir")
    }
    roots = {own: (own / root).resolve() for own, root in roots.items()}
    return [(own, root) for own, root in roots.items() if root.parent.name in ids]


async def _put_back(git: Git, ref: str, commit: str) -> bool:
    """Return whether the ref has the commit now. A task that has been closed since stays closed."""
    closed = ref.replace(_TASKS, _CLOSED)
    if await git.find(ref):
        with suppress(GitFailed):  # It has moved on since the backup, or is checked out.
            await git.advance(ref, commit)
    elif await git.find(closed):
        return await git.contains(closed, commit)
    else:
        await git("update-ref", ref, commit)
    return await git.contains(ref, commit)
