"""Telling an owner that their project's memory has vanished, and can be restored."""

from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.create import open_dm
from ally.server.chat.messages.store import post_notice
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.queries import actor_for_person

MEMORY_LOST = "memory_lost"

LOST = Phrase(
    "The memory of @{agent} has vanished from its project's folder, as after `git clean -fdx`. "
    "Ally kept a copy. To put it back, write `/memory restore`, or run `ally memory restore`.",
    "@{agent} 的记忆已从项目文件夹中消失，例如运行过 `git clean -fdx`。Ally 保留了一份副本。"
    "要找回它，请发送 `/memory 恢复`，或在项目中运行 `ally memory restore`。",
)


def offer_lost_memory(tx: Transaction, agent_id: str) -> None:
    """Post the offer in the owner's DM, wherever the run was that noticed the loss."""
    agent = access_agent(tx, agent_id)
    owner = actor_for_person(tx, agent.owner_id)
    dm = load_conversation(tx, open_dm(tx, owner, [agent.id]).id)
    post_notice(tx, dm, MEMORY_LOST, LOST.say(owner.language, agent=agent.handle))
