"""Describing a task's branch for the server."""

from ally.daemon.git.base_branch import find_base
from ally.daemon.git.command import readable
from ally.daemon.git.comparison import compare, marked_files
from ally.daemon.git.diffs import diff_between
from ally.daemon.git.merges import seeing_squashes
from ally.daemon.git.saving import unresolved
from ally.daemon.git.task_branch import TaskBranch
from ally.protocol.errands.branches import Snapshot
from ally.protocol.workdirs import Commit, Diff

MAX_MESSAGE_CHARACTERS = 4000
MOST_NAMES = 1000


async def take_snapshot(branch: TaskBranch) -> Snapshot:
    """The branch as it stands. Nothing is fetched or committed."""
    settings, base = branch.readable_settings(), await branch.base()
    # The tip is read first, so that a base that moves meanwhile has the server ask again.
    tip = await (await find_base(branch.git, settings.base if settings else None)).find_tip()
    found = await (_of_branch(branch) if await branch.find_head() else _of_deleted(branch))
    has_check = settings is None or bool(settings.check)  # The check then names the mistake.
    about = {"into": readable(base.name), "tip": tip or None, "has_check": has_check}
    on_remote = await branch.git.contains(branch.remote_ref, found.head)
    return found.model_copy(update=about | {"on_remote": on_remote and found.head != found.base})


async def unresolved_files(branch: TaskBranch, head: str) -> list[str]:
    """The files whose conflicts are still in the worktree, or were committed with their markers."""
    files = await branch.files()
    pending = await unresolved(branch, files) if files else []
    return sorted({*pending, *await marked_files(branch, head)})


async def _of_branch(branch: TaskBranch) -> Snapshot:
    head, files = await branch.head(), await branch.files()
    work, left = await compare(branch, head), await unresolved_files(branch, head)
    diff = await diff_between(branch.git, work.before, work.after)
    commits = [Commit(id=x.id, message=x.message[:MAX_MESSAGE_CHARACTERS]) for x in work.commits]
    left_out = await files.left_out() if files else []
    theirs, is_empty = (
        branch.state.catching_up,
        not (diff.files or commits or left or work.conflicts),
    )
    thrown_away = is_empty and await _has_lost_its_work(branch, head)
    with branch.editing_state() as state:
        if state.had_work is None:
            state.had_work = head != state.base
        state.had_work = (state.had_work and not thrown_away) or bool(diff.files)
        state.seen = head
        state.base = state.base or work.before
        if theirs and not left and await branch.git.contains(head, theirs):
            state.base, state.catching_up = theirs, ""
    return Snapshot(
        base=state.base,
        head=head,
        diff=diff.model_copy(update={"commits": commits, "left_out": left_out[:MOST_NAMES]}),
        merged=bool(state.had_work) and is_empty,
        conflicts=(left or work.conflicts)[:MOST_NAMES],
    )


async def _has_lost_its_work(branch: TaskBranch, head: str) -> bool:
    """Whether a branch was reset since it was last seen, from work that its target lacks."""
    git, seen = branch.git, branch.state.seen
    if not (seen and await git.find(seen)) or await git.contains(head, seen):
        return False
    earlier = await compare(branch, seen)
    return bool(await git.changed(earlier.before, earlier.after))


async def _of_deleted(branch: TaskBranch) -> Snapshot:
    """A branch that is gone has nothing to deliver. Its owner may have merged it first."""
    state, tip = branch.state, await (await branch.base()).tip()
    start = state.base or tip
    if state.had_work and await seeing_squashes(branch.git).contains(tip, state.seen):
        return Snapshot(base=start, head=state.seen, diff=Diff(), merged=True)
    return Snapshot(base=start, head=start, diff=Diff())
