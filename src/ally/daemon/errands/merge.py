"""Merging a task's branch into the base branch."""

from pathlib import Path

from ally.daemon.errands.branches import check_deliverable, name_some, open_worktree
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git, lock_on
from ally.daemon.git.commits import files_with_conflict_markers, merge
from ally.protocol.errands import LandBranch, Landed


async def land_branch(context: ErrandContext, request: LandBranch) -> Landed:
    async with open_worktree(context, request) as worktree, lock_on(worktree.paths.checkout):
        await check_deliverable(worktree, request.head)
        git, base = worktree.git, await worktree.base()
        tip = await base.tip()
        both = await merge(git, tip, request.head, f"Merge: {request.branch.subject}")
        if conflicts := both.conflicts or await files_with_conflict_markers(git, tip, both.result):
            raise ErrandRefused(
                "merge_conflict",
                f"It conflicts with {base.name} in: {name_some(conflicts)}. Nothing was changed. "
                f"Merge {request.branch.name} by hand, or push it.",
            )
        if checkout := await _checked_out_at(base):
            await _advance_files(Git(checkout), tip, both.result)
        else:
            await git.advance(base.ref, both.result)
        return Landed(into=base.name)


async def _checked_out_at(base: BaseBranch) -> Path | None:
    folder = ""
    for line in (await base.git("worktree", "list", "--porcelain", "-z")).split("\0"):
        if line.startswith("worktree "):
            folder = line.removeprefix("worktree ")
        elif line == f"branch {base.ref}":
            return Path(folder)
    return None


async def _advance_files(git: Git, old: str, new: str) -> None:
    """Fast-forward a checkout, unless that would touch work that is not committed.

    Git itself refuses for untracked and ignored files, but would bring a deleted one back.
    """
    touched = await git.names("diff-tree", "-r", "--name-only", old, new)
    changed = set(
        await git.names("diff", "--name-only", "--no-renames", "--ignore-submodules", old)
    )
    why = name_some([name for name in touched if name in changed])
    if not why:
        options = ["--ff-only", "--no-overwrite-ignore", "--no-autostash", "--no-verify-signatures"]
        if not (done := await git.run("merge", "--quiet", *options, new)).status:
            return
        why = done.stderr
    raise ErrandRefused(
        "uncommitted_work",
        f"Merging would touch work that is not committed in {git.folder}. Commit or stash it, "
        f"and merge again. In the way: {why}",
    )
