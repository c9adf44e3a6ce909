"""Comparing a task's branch with its target: what a merge would deliver, and what would stop it."""

from dataclasses import dataclass

from ally.daemon.git.command import Git
from ally.daemon.git.commits import LoggedCommit, read_commits, throwaway
from ally.daemon.git.markers import files_with_markers
from ally.daemon.git.merges import merge_trees, notice_squash, seeing_squashes
from ally.daemon.git.task_branch import TaskBranch

MOST_COMMITS = 50


@dataclass(frozen=True)
class Comparison:
    """The task's own work is the change from `before` to `after`, and these commits."""

    before: str
    after: str
    commits: list[LoggedCommit]
    conflicts: list[str]


async def compare(branch: TaskBranch, head: str, merged: str = "") -> Comparison:
    """Compare a head with the branch's target. It fetches nothing, and moves no branch."""
    git, state = seeing_squashes(branch.git), branch.state
    target, *accepted = await notice_squashes(branch, head)
    # For a root task, the other clone's own base commits are delivered too, and so are shown.
    others = [*accepted, state.floor if state.subtask else "", state.merged, merged, *state.after]
    known = await _shared_with(git, head, others)
    own = await read_commits(
        git, f"-{MOST_COMMITS}", "--no-merges", "--topo-order", head, "--not", target, *known
    )
    before = await _combined(git, target, known)
    both = await merge_trees(git, before, head)
    real = both if before == target else await merge_trees(git, target, head)
    if not both.conflicts:
        return Comparison(before, both.result, own, real.conflicts)
    first, *rest = await _shared_with(git, head, [before])
    return Comparison(await _combined(git, first, rest), head, own, real.conflicts)


async def notice_squashes(branch: TaskBranch, head: str) -> list[str]:
    """Look for the branch's work in its target, as others may have squashed it. See `_accepted`."""
    accepted = await _accepted(branch, head)
    state = branch.state
    earlier = await _shared_with(branch.git, head, [*state.after, state.merged, state.seen])
    for tip in accepted:
        for commit in dict.fromkeys([*earlier, head]):
            await notice_squash(branch.git, tip, commit)
    return accepted


async def marked_files(branch: TaskBranch, head: str) -> list[str]:
    """The files in which the branch's commits leave conflict markers."""
    git = seeing_squashes(branch.git)
    bases = await _shared_with(git, head, await _accepted(branch, head))
    return await files_with_markers(branch.git, bases, head)


async def _accepted(branch: TaskBranch, head: str) -> list[str]:
    """The branch's target, and then whatever else needs no review, such as the remote's commits.

    Where this clone lacks the target, the commit that the branch last caught up with stands in.
    """
    state = branch.state
    if state.subtask:
        wanted = [state.parent, state.base]
    else:
        base = await branch.base()
        wanted = [await base.find_tip(), await branch.git.find(base.remote_ref)]
    related = [
        each
        for each in dict.fromkeys(wanted)
        if each and await branch.git.succeeds("merge-base", each, head)
    ]
    return related or (await _shared_with(branch.git, head, [state.base]))[:1] or [head]


async def _shared_with(git: Git, head: str, commits: list[str]) -> list[str]:
    """The newest commits that a head has in common with each of these, if this clone has them."""
    found = [
        await git.output_or_empty("merge-base", "--all", head, each)
        for each in dict.fromkeys(commits)
        if each
    ]
    return list(dict.fromkeys(" ".join(found).split()))


async def _combined(git: Git, first: str, others: list[str]) -> str:
    """A commit that holds all of these. One that conflicts is left out, so it hides nothing."""
    for other in others:
        if await git.contains(first, other):
            continue
        if await git.contains(other, first):
            first = other
        elif not (both := await merge_trees(git, first, other)).conflicts:
            first = await throwaway(git, both.result, [first, other])
    return first
