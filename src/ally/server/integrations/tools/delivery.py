"""The tools' side of a task's branch: submitting its work, and bringing its base in."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import StringConstraints

from ally.json_lines import json_line
from ally.protocol.agents import Permission
from ally.protocol.entries import Status
from ally.protocol.silence import SILENCE
from ally.server.agents.queries import access_agent
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.tasks import OnTask, access_task_ref
from ally.server.integrations.tools.tool import run_scope_of
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.runs.queries import load_run
from ally.server.tasks.access import check_may_write
from ally.server.tasks.branches.queries import branch_for
from ally.server.tasks.branches.record import add_chore
from ally.server.tasks.branches.tables import BranchRecord, Chore, ChoreOptions, SubmissionRecord
from ally.server.tasks.delivery import resolve, submission
from ally.server.tasks.delivery.send_back import MOST_FILES
from ally.server.tasks.tables import TaskRecord
from ally.server.tasks.tell_source import FINISHED

CommitMessage = Annotated[str, StringConstraints(strip_whitespace=True, max_length=10_000)]

_TO_RESOLVE = "Edit each so that it keeps what both sides meant, with no marker left."


@dataclass(frozen=True)
class Finished:
    """What an agent says as it finishes a task, or asks for its review."""

    status: Status
    reviewer_id: str | None
    text: str
    commit_message: str


def submit(
    tx: Transaction, actor: Actor, task: TaskRecord, branch: BranchRecord, said: Finished
) -> TaskRecord:
    check_may_write(tx, actor, task)
    new = SubmissionRecord(
        task.id, branch.id, actor.member_id, run_scope_of(actor).run_id, **vars(said)
    )
    return submission.submit(tx, actor, task, new)


def submitted(task: TaskRecord) -> str:
    goes_on = "moves the task on" if task.parent_id else "asks for its review and merge"
    return (
        f"Submitted. End your turn: Ally then commits and checks your work, and {goes_on}. "
        f"A failed check or a conflict wakes you. {who_is_told(task)}"
    )


def who_is_told(task: TaskRecord) -> str:
    """Say who gets the note on a task's outcome, so that the agent does not send it again."""
    if task.parent_id:
        return f"Its planner gets your note, so end with {SILENCE}."
    if set(task.output.announcements).isdisjoint(FINISHED):
        return "Your note stays in the task."
    return f"Ally passes your note on, so end with {SILENCE}, or with a question if you have one."


def reword(tx: Transaction, branch: BranchRecord | None, commit_message: str) -> None:
    """Give a branch's latest work this message, once the turn has ended."""
    if branch and commit_message:
        add_chore(tx, branch, Chore.PREPARE, ChoreOptions(message=commit_message))


async def update_branch(caller: Caller, args: OnTask) -> str:
    """Merge a task's base branch in."""
    done = await resolve.update_branch(caller, lambda tx, actor: _own_branch(tx, actor, args))
    conflicts = json_line({"conflicts": done.branch.conflicts[:MOST_FILES]})
    outcome = f"{conflicts}\n{_TO_RESOLVE}" if done.branch.conflicts else "Done, with no conflicts."
    return f"{outcome}\n{done.problem}".strip()


def _own_branch(tx: Transaction, actor: Actor, args: OnTask) -> BranchRecord:
    """Find a task's branch in the agent's own project, for a run that may change files there."""
    task, run = access_task_ref(tx, actor, args.task), load_run(tx, run_scope_of(actor).run_id)
    check_may_write(tx, actor, task)
    project_id = access_agent(tx, actor.member_id).project_id
    if (branch := branch_for(tx, task.id, project_id)) is None or branch.project_id != project_id:
        raise Conflict("no_branch", "This task has no branch in your project.")
    untrusted = run_scope_of(actor).sealed or (run.guest and not run.trusted)
    if untrusted or run.job or run.terms.permission is Permission.READ_ONLY:
        raise Forbidden("run_may_not_write", "This run may not change a branch. Ask its owner.")
    return branch
