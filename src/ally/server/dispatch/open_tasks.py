"""The part of a chat's prompt that lists the tasks under way in the agent's project.

Each has a session of its own, so the chat's session knows nothing of them otherwise.
"""

from ally.json_lines import json_line
from ally.protocol.entries import Status
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.access import select_anywhere
from ally.server.chat.messages.tables import messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import task_url
from ally.server.tasks.branches.queries import branch_in, diff_of
from ally.server.tasks.briefing import Record, summarise
from ally.server.tasks.tables import CLOSED, TaskRecord, tasks

MOST_TASKS = 10
MOST_FILES = 10

_SHOWN = (
    "task",
    "title",
    "outside_author",
    "status",
    "assignee",
    "parent",
    "waits_for",
    "stalled",
    "awaits_answer",
)
_OPEN_TASKS = """\
Open tasks in your project. If you are asked to change or add to one, pass that on with
`add_discussion_entry`, as a plain instruction that mentions no person. If another agent has the
task, mention that agent. Send a change to a whole plan to its parent alone. Ally posts what comes
of it here. To cancel one, use `update_task`."""
_LINK = "\nTo whoever wants one merged, give its `link`, which has the button."
_FILES = "\nAn edit here to a task's `files` would stop its merge, so send that to the task too."


def describe_open_tasks(tx: Transaction, actor: Actor, agent: AgentRecord, run: RunRecord) -> str:
    found = _open_tasks(tx, actor, agent, run)
    records: list[Record] = []
    for home_id in dict.fromkeys(task.home_id for task in found):
        board = [task for task in found if task.home_id == home_id]
        for task, summary in zip(board, summarise(tx, actor, board), strict=True):
            shown = {key: summary[key] for key in _SHOWN if key in summary}
            if task.status is Status.IN_REVIEW and task.parent_id is None:
                shown["link"] = task_url(tx, task.id)
            records.append(shown | _unmerged_work(tx, agent, run, task))
    keys = {key for each in records for key in each}
    heading = _OPEN_TASKS + _FILES * ("files" in keys) + _LINK * ("link" in keys)
    return "\n".join([heading, *map(json_line, records)]) if records else ""


def _open_tasks(
    tx: Transaction, actor: Actor, agent: AgentRecord, run: RunRecord
) -> list[TaskRecord]:
    """The newest whose text the run may read. From other boards, only the owner's words come."""
    by_owner = (messages.c.principal_id == agent.owner_id) & ~messages.c.outsider_led
    query = (
        select_anywhere(tx, actor)
        .with_only_columns(tasks)
        .join(tasks, tasks.c.id == conversations.c.id)
        .join(agents, agents.c.id == tasks.c.assignee_id)
        .where(
            messages.c.id == conversations.c.brief_id,
            tasks.c.status.not_in(CLOSED),
            agents.c.project_id == agent.project_id,
            (tasks.c.home_id == run.home_id) | by_owner,
        )
    )
    return tx.all(TaskRecord, query.order_by(tasks.c.id.desc()).limit(MOST_TASKS))[::-1]


def _unmerged_work(tx: Transaction, agent: AgentRecord, run: RunRecord, task: TaskRecord) -> Record:
    branch = branch_in(tx, task.id, agent.project_id)
    if not (branch and branch.has_unmerged_work):
        return {}
    record: Record = {"files": [each.path for each in diff_of(tx, branch).files[:MOST_FILES]]}
    if branch.refusal and not run.guest:
        record["merge_failed"] = branch.refusal.message
    return record
