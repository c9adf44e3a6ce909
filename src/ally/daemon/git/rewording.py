"""Giving a branch's latest work the agent's message. No file changes, and no shared commit does."""

from itertools import takewhile

from ally.daemon.git.commits import Committer, LoggedCommit, read_commits
from ally.daemon.git.comparison import compare
from ally.daemon.git.saving import is_stopped
from ally.daemon.git.task_branch import TaskBranch


async def give_message(branch: TaskBranch, message: str) -> None:
    """Put the message on the latest work, or else keep it for the commit that merges the branch."""
    head, files = await branch.head(), await branch.files()
    wanted = branch.committer.credited(message)
    stopped = files is not None and await is_stopped(files)
    if not (stopped or (await compare(branch, head)).commits):
        return  # It describes no work that is still to be merged.
    line = [] if stopped else await _private_commits(branch, head)
    merges, folded = _choose(branch, line, wanted)
    if folded:
        await _rewrite(branch, head, merges, folded, wanted)
    latest = await read_commits(branch.git, "-1", "--first-parent", "--no-merges", branch.ref)
    placed = branch.committer.credited(latest[0].message) == wanted
    with branch.editing_state() as state:
        state.message = "" if placed else wanted


async def _private_commits(branch: TaskBranch, head: str) -> list[LoggedCommit]:
    """The commits at the tip that nobody else can have, newest first."""
    state = branch.state
    elsewhere = [state.base, state.floor, state.merged, state.parent, *state.after, *state.shared]
    other_refs = [f"--exclude={branch.ref}", f"--exclude={branch.closed_ref}", "--glob=refs/*"]
    hidden = ["--not", *other_refs, *filter(None, elsewhere)]
    private = {x.id: x for x in await read_commits(branch.git, "--ignore-missing", head, *hidden)}
    line = []
    while (commit := private.get(head)) and commit.parents:
        line.append(commit)
        head = commit.parents[0]
    return line


def _choose(
    branch: TaskBranch, line: list[LoggedCommit], wanted: str
) -> tuple[list[LoggedCommit], list[LoggedCommit]]:
    """Which of Ally's merges at the tip are made again, and which commits below them become one."""
    state = branch.state
    merges = list(takewhile(lambda x: len(x.parents) > 1 and x.id in state.worded, line))
    plain = list(takewhile(lambda x: len(x.parents) == 1, line[len(merges) :]))
    folded = list(takewhile(lambda x: x.id in state.provisional, plain))
    if not folded and not merges:
        folded = [each for each in plain[:1] if each.message != wanted]
    below = plain[len(folded) : len(folded) + 1] if folded else []
    if folded and folded[0].id in (*state.provisional, *state.worded):
        folded += [each for each in below if each.id in state.worded and each.message == wanted]
    return merges, folded


async def _rewrite(
    branch: TaskBranch,
    head: str,
    merges: list[LoggedCommit],
    folded: list[LoggedCommit],
    message: str,
) -> None:
    git, oldest = branch.git, folded[-1]
    as_before = Committer(git.using(**oldest.author))
    made = [await as_before.commit(await git.tree_of(folded[0].id), oldest.parents, message)]
    for each in reversed(merges):
        parents = [made[-1], *each.parents[1:]]
        made.append(await Committer(git).commit(await git.tree_of(each.id), parents, each.message))
    with branch.editing_state() as state:
        # A commit that the agent made stays its own, under any message.
        state.worded += made if oldest.id in (*state.provisional, *state.worded) else []
        state.provisional = [each for each in state.provisional if each not in made]
    await git("update-ref", branch.ref, made[-1], head)
