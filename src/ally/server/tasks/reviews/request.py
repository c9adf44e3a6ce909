"""Asking an agent for an independent review."""

from ally.protocol.reviews import NewCodeReview, Scope
from ally.protocol.runs import Purpose, Run
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.sharing.adoption import adopt_brief
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.queries import show_run
from ally.server.runs.routing.jobs import start_job
from ally.server.runs.tables import Job
from ally.server.tasks.access import access_on_board


def start_review(tx: Transaction, actor: Actor, conversation_id: str, new: NewCodeReview) -> Run:
    conversation = access_conversation(tx, actor, conversation_id)
    agent = access_agent(tx, new.agent_id)
    if new.target.scope is Scope.TASK:
        task = access_on_board(tx, actor, conversation.home_id, new.target.ref or "")
        if agent.owner_id == actor.member_id:
            adopt_brief(tx, actor, task.id)
    job = Job(Purpose.REVIEW, review=new.target)
    return show_run(start_job(tx, actor, agent, conversation, job, by_hand=True))
