"""Committing a worktree's files, unless conflicts in them are unresolved."""

import shutil

from ally.daemon.git import operations
from ally.daemon.git.command import readable
from ally.daemon.git.markers import files_with_markers
from ally.daemon.git.merges import apply_change, merge_trees
from ally.daemon.git.messages import about_files
from ally.daemon.git.moves import end_at, make_move, settle_move
from ally.daemon.git.operations import Unmerged
from ally.daemon.git.task_branch import Move, TaskBranch
from ally.daemon.git.worktree_files import WorktreeFiles

_OWN_COMMITS = "Merge the commits that were made in the worktree"


async def save(branch: TaskBranch, *, may_end_merge: bool = False) -> list[str]:
    """Commit the files as they stand, or return those that are unresolved and commit nothing.

    Not every conflict has markers. So one ends only with a turn that `may_end_merge`, and only if
    the agent was told of it, or has edited it.
    """
    if (files := await branch.files()) is None:
        return []
    await settle_move(branch, files)
    if await is_stopped(files):
        left = await _still_unresolved(branch, files, completed=may_end_merge)
        with branch.editing_state() as state:
            state.unresolved = left
        if left or (left := await _run_to_its_end(branch, files)):
            return left
    await _commit(branch, files)
    return []


async def is_stopped(files: WorktreeFiles) -> bool:
    return operations.in_progress(files.own) or bool(await operations.unmerged(files))


async def unresolved(branch: TaskBranch, files: WorktreeFiles) -> list[str]:
    """The files that were unresolved at the last save, or that git has left so since."""
    if not await is_stopped(files):
        return []
    names = {*branch.state.unresolved, *await operations.unapplied(files)}
    names |= {readable(each.path) for each in await operations.unmerged(files)}
    if not names and operations.merging(files) == [theirs := branch.state.catching_up]:
        # An earlier release kept no list.
        return (await merge_trees(branch.git, await branch.head(), theirs)).conflicts
    return sorted(names)


async def staged_tree(files: WorktreeFiles) -> str:
    """The tree of the files as they stand. The index stays, so git goes on showing conflicts."""
    kept = files.own / "index.kept"
    shutil.copy2(files.own / "index", kept)
    try:
        return await files.stage()
    finally:
        kept.replace(files.own / "index")


async def _still_unresolved(
    branch: TaskBranch, files: WorktreeFiles, *, completed: bool
) -> list[str]:
    names, entries = set(await unresolved(branch, files)), await operations.unmerged(files)
    tree = await staged_tree(files)
    sides = filter(None, [await files.git.find("HEAD"), *operations.merging(files)])
    marked = await files_with_markers(branch.git, list(sides), tree, names)
    if completed:
        names -= {readable(each.path) for each in entries if await _edited(files, tree, each)}
        names -= set(branch.state.told)
    return sorted({*names, *marked})


async def _edited(files: WorktreeFiles, tree: str, entry: Unmerged) -> bool:
    """Whether a file that both sides have is now neither's."""
    blob = await files.git.output_or_empty("rev-parse", "--verify", f"{tree}:{entry.path}")
    return len(entry.sides) == 2 and blob not in entry.sides


async def _run_to_its_end(branch: TaskBranch, files: WorktreeFiles) -> list[str]:
    """Make the changes that a rebase or the like had yet to make. Return the new conflicts.

    What remains is a plain merge, which can be resolved by editing files alone.
    """
    if not (changes := await operations.changes_to_come(files)):
        return []
    old = new = await files.stage()
    conflicts: set[str] = set()
    for before, after in changes:
        step = await apply_change(branch.git, new, before, after)
        new, conflicts = step.result, conflicts | set(step.conflicts)
    move = Move(
        old=old,
        new=new,
        head=await branch.head(),
        merging=[await files.git.find("HEAD"), *operations.merging(files)],
        message=operations.merge_subject(files) or _OWN_COMMITS,
        conflicts=sorted(conflicts),
    )
    await make_move(branch, files, move)
    return move.conflicts


async def _commit(branch: TaskBranch, files: WorktreeFiles) -> None:
    git, tree, head = files.git, await files.stage(), await branch.head()
    # An agent with full permission may have committed, even on another branch.
    tips = dict.fromkeys(filter(None, [head, await git.find("HEAD"), *operations.merging(files)]))
    apart = (await git("merge-base", "--independent", *tips)).split() if len(tips) > 1 else tips
    parents = [tip for tip in tips if tip in apart]
    if len(parents) > 1:
        message = operations.merge_subject(files) or _OWN_COMMITS
        saved = await branch.committer.commit(tree, parents, message)
        with branch.editing_state() as state:
            state.worded.append(saved)
    elif changed := await git.changed(parents[0], tree):
        first = not (branch.state.had_work or branch.state.provisional) and branch.state.subject
        message = first or about_files([readable(name) for name in changed])
        saved = await branch.committer.commit(tree, parents, message)
        with branch.editing_state() as state:
            state.provisional.append(saved)
    else:
        saved = parents[0]
    await end_at(branch, files, saved)
    with branch.editing_state() as state:
        state.unresolved, state.told = [], []
