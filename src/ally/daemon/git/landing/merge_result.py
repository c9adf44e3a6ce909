"""The commit that merging a task's branch into the base branch gives. Nothing is moved to it."""

from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.commits import read_commits
from ally.daemon.git.comparison import notice_squashes
from ally.daemon.git.merges import Merge, merge, merge_trees, seeing_squashes
from ally.daemon.git.messages import joined
from ally.daemon.git.task_branch import TaskBranch

_FAST_FORWARD = {"--ff": "true", "--no-ff": "false", "--ff-only": "only"}


class NotFastForward(Exception):
    """The owner's git allows only fast-forwards, and this would be none."""


async def merge_result(
    branch: TaskBranch, base: BaseBranch, tip: str, head: str, *, squash: bool
) -> Merge:
    """Merge `head` into the base's `tip`. It gives the tip itself if that holds all the work."""
    git, state = branch.git, branch.state
    await notice_squashes(branch, head)
    if await seeing_squashes(git).contains(tip, head):
        return Merge(tip, [])
    if (both := await merge_trees(git, tip, head)).conflicts:
        return both
    if both.result == await git.tree_of(tip) and not await git.contains(head, tip):
        return Merge(tip, [])
    if squash:
        return Merge(await _squash(branch, base, tip, head, both.result), [])
    rule, ahead = await _fast_forward_rule(base), await git.contains(head, tip)
    # A message that no commit of the branch could take needs a commit of its own.
    if ahead and (rule == "only" or (rule == "true" and not state.message)):
        return Merge(head, [])
    if rule == "only":
        raise NotFastForward
    message = state.message or f"Merge {state.name} into {base.name}\n\n{state.subject}"
    return Merge(await branch.committer.commit(both.result, [tip, head], message), [])


async def _squash(branch: TaskBranch, base: BaseBranch, tip: str, head: str, tree: str) -> str:
    """Commit the task's work as one. The remote's commits that it started from stay themselves."""
    git, parents = branch.git, [tip]
    if fetched := await git.output_or_empty("merge-base", head, base.remote_ref):
        message = f"Merge {base.remote}/{base.name} into {base.name}"
        both = await merge(branch.committer, tip, fetched, message)
        parents = [tip, fetched] if both.conflicts else [both.result]
    if len(parents) == 1 and tree == await git.tree_of(parents[0]):
        return parents[0]
    selection = ["--reverse", "--topo-order", "--no-merges", head, "--not", *parents]
    commits, state = await read_commits(seeing_squashes(git), *selection), branch.state
    described = [each.message for each in commits if each.id not in state.provisional]
    messages = [*filter(None, [state.message]), *described] or [state.subject or state.name]
    return await branch.committer.commit(tree, parents, joined(messages))


async def _fast_forward_rule(base: BaseBranch) -> str:
    """What the owner's git does where it could fast-forward: `true`, `false` or `only`."""
    options = (await base.git.setting(f"branch.{base.name}.mergeoptions")).split()
    if chosen := [_FAST_FORWARD[each] for each in options if each in _FAST_FORWARD]:
        return chosen[-1]
    rule = await base.git.setting("merge.ff", "bool-or-str")
    return rule if rule in _FAST_FORWARD.values() else "true"
