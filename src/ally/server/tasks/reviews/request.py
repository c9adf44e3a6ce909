"""Asking for a review: of a task, or of code by an agent."""

from ally.protocol.reviews import NewCodeReview, Scope
from ally.protocol.runs import Purpose, Run
from ally.protocol.tasks import NewReviewRequest
from ally.server.agents.queries import access_agent, agents_where
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.sharing.adoption import adopt_brief
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, is_person
from ally.server.runs.queries import show_run
from ally.server.runs.routing.jobs import start_job
from ally.server.runs.tables import Job
from ally.server.tasks.access import access_on_board, access_to_write, check_not_closed
from ally.server.tasks.assign import prepare_to_ask
from ally.server.tasks.branches.for_review import send_to_reviewer
from ally.server.tasks.status import ask_for_review
from ally.server.tasks.tables import TaskRecord


def request_review(
    tx: Transaction, actor: Actor, task_id: str, new: NewReviewRequest
) -> TaskRecord:
    """Put a task in review, and ask a person or an agent for it."""
    task = access_to_write(tx, actor, task_id)
    prepare_review(tx, actor, task, new.reviewer_id)
    for agent in agents_where(tx, agents.c.id == new.reviewer_id):
        send_to_reviewer(tx, task.id, agent)
    return ask_for_review(tx, actor, task, new.reviewer_id, new.text)


def prepare_review(tx: Transaction, actor: Actor, task: TaskRecord, reviewer_id: str) -> None:
    """Check that a member can be asked to review a task."""
    reviewer = access_member(tx, reviewer_id)
    check_not_closed(tx, actor, task)
    if not is_person(reviewer) and reviewer.id in (task.assignee_id, actor.member_id):
        raise Invalid("own_work", f"@{reviewer.handle} cannot be asked for this. Ask someone else.")
    prepare_to_ask(tx, actor, task, reviewer.id)


def start_review(tx: Transaction, actor: Actor, conversation_id: str, new: NewCodeReview) -> Run:
    """Have an agent review some code, in a session of its own."""
    conversation = access_conversation(tx, actor, conversation_id)
    agent = access_agent(tx, new.agent_id)
    if new.target.scope is Scope.TASK:
        task = access_on_board(tx, actor, conversation.home_id, new.target.ref or "")
        if agent.owner_id == actor.member_id:
            adopt_brief(tx, actor, task.id)
        send_to_reviewer(tx, task.id, agent)
    job = Job(Purpose.REVIEW, review=new.target)
    return show_run(start_job(tx, actor, agent, conversation, job, by_hand=True))
