"""A run and its project's memory: whether it is given it, and what the archive is told."""

from ally.protocol.agents import MemoryReach
from ally.protocol.link import Facts
from ally.protocol.runs import Purpose
from ally.server.agents.tables import AgentRecord
from ally.server.conversations.access import load_conversation
from ally.server.core.transaction import Transaction
from ally.server.dispatch.prompt import Prompt
from ally.server.members.queries import access_member
from ally.server.messages.targets import name_target
from ally.server.runs.attempts import acting_in
from ally.server.runs.tables import RunRecord
from ally.server.sessions.tables import SessionRecord


def is_given_memory(tx: Transaction, agent: AgentRecord, run: RunRecord) -> bool:
    """A review is not, so that it is independent."""
    if run.purpose in (Purpose.REVIEW, Purpose.DIGEST) or (run.guest and not run.trusted):
        return False
    mandate = acting_in(tx, agent, run).mandate
    return agent.memory_reach is MemoryReach.EVERYWHERE or bool(mandate and mandate.in_owners_dm)


def facts_of(
    tx: Transaction, agent: AgentRecord, run: RunRecord, session: SessionRecord, prompt: Prompt
) -> Facts:
    conversation = load_conversation(tx, run.conversation_id)
    return Facts(
        agent=agent.handle,
        owner=access_member(tx, agent.owner_id).handle,
        originator=access_member(tx, run.originator_id).handle,
        guest=run.guest,
        conversation_id=conversation.id,
        place=name_target(tx, acting_in(tx, agent, run), conversation),
        session_id=session.id,
        session_origin=session.origin,
        schedule=run.schedule.title if run.schedule else None,
        said=prompt.said,
    )
