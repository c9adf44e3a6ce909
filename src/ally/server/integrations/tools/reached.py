"""Telling an agent whether its words in someone else's task have reached the agent there."""

from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.routing.wake import is_woken_by
from ally.server.tasks.access import has_agent
from ally.server.tasks.tables import TaskRecord


def who_is_reached(tx: Transaction, actor: Actor, task: TaskRecord, said: MessageRecord) -> str:
    """Nothing for an open task of its own, where a wake is promised along with its other ones."""
    if not has_agent(tx, task):
        return ""
    agent = access_member(tx, task.assignee_id or "")
    if is_woken_by(said, agent.id):
        return f"@{agent.handle} is woken for it."
    if task.closed:
        return "That woke nobody, as the task is closed. More work needs a new one."
    if agent.id == actor.member_id:
        return ""
    return f"That woke nobody. Mention @{agent.handle} in the task if they must act on it."
