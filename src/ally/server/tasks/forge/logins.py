"""Telling an owner that their login on a forge is lost. Unlike an outage, that does not pass."""

from ally.protocol.base import Problem
from ally.protocol.inbox import InboxKind
from ally.protocol.machines import Project
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.create import open_dm
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.store import post_notice
from ally.server.core.names import name_key
from ally.server.core.transaction import Transaction
from ally.server.people.queries import actor_for_person
from ally.server.people.tables import members

_LASTING = ("forge_login", "forge_not_found")


def tell_of_login(
    tx: Transaction, project: Project, before: Problem | None, now: Problem | None
) -> None:
    if (agent := agent_of(tx, project.id)) is None:
        return
    told = (inbox_entries.c.kind == InboxKind.FORGE_LOGIN, inbox_entries.c.from_id == agent.id)
    if now is None:
        mark_entries_done(tx, *told)
    elif now.code in _LASTING and not (before and before.code == now.code):
        mark_entries_done(tx, *told)
        owner = actor_for_person(tx, agent.owner_id)
        dm = load_conversation(tx, open_dm(tx, owner, [agent.id]).id)
        notice = post_notice(tx, dm, now.code, now.message)
        notify(tx, [agent.owner_id], InboxKind.FORGE_LOGIN, dm, agent.id, message_id=notice.id)


def agent_of(tx: Transaction, project_id: str, handle: str | None = None) -> AgentRecord | None:
    """A project's agent: the one that its settings name, or else its first."""
    own = agents_where(tx, agents.c.project_id == project_id, members.c.active)
    wanted = name_key((handle or "").removeprefix("@"))
    return min(own, key=lambda each: (name_key(each.handle) != wanted, each.id), default=None)
