"""Commands typed in a chat: the bridge's own, and Ally's, whose answers are private."""

import re
from dataclasses import dataclass

from ally.protocol.members import Language
from ally.protocol.sessions import CommandAnswer
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.addresses import access_target
from ally.server.core.errors import Refused, bad_token
from ally.server.core.http.requests import Backend
from ally.server.core.ids import Secret
from ally.server.core.limits import RateLimits
from ally.server.core.names import name_key
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import chats, wording
from ally.server.integrations.bridges.accounts import linked_actor, private_chat_of
from ally.server.integrations.bridges.inbound.speech import Speaker
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.outbound.cards import session_card
from ally.server.integrations.bridges.outbox import answering, queue, say
from ally.server.integrations.bridges.refusals import WordedRefusal, word_refusal
from ally.server.integrations.bridges.service import Group
from ally.server.integrations.bridges.tables import chats as chat_table
from ally.server.integrations.commands.catalogue import is_command
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.people.queries import access_member

_TYPED = re.compile(r"[/／](?P<name>\w+)(?P<rest>(?:[\s@＠﹫#].*)?)", re.DOTALL)
OWN = ("use", "bind", "unbind")
# With no agent named, these are about them all.
_ABOUT_ALL = ("stop", "status")


@dataclass(frozen=True)
class Typed:
    name: str
    rest: str


def parse_command(text: str) -> Typed | None:
    match = _TYPED.fullmatch(text)
    if match and (match["name"].lower() in OWN or is_command(text)):
        return Typed(match["name"].lower(), match["rest"].strip())
    return None


def caller_for(lease: Lease, limits: RateLimits, user_id: str) -> Caller:
    """Make a caller for a linked user.

    The account link stands in for a token, and like one is checked in each transaction.
    """

    def authenticate(tx: Transaction, _: Secret) -> Actor:
        if (actor := linked_actor(tx, lease.held(tx), user_id)) is None:
            raise bad_token()
        return actor

    return Caller(Backend(lease.database, limits), Secret(lease.workspace_id, ""), authenticate)


def run_own(speaker: Speaker, typed: Typed, group: Group) -> None:
    if typed.name == "use":
        _use(speaker, typed.rest)
    elif speaker.arrival.private:
        raise WordedRefusal("not_a_group", speaker.word(wording.FOR_GROUPS, name=typed.name))
    elif typed.name == "bind":
        _bind(speaker, typed.rest, group)
    else:
        chats.unbind_group(speaker.tx, speaker.actor, speaker.bridge.service, speaker.chat().id)


def aim(speaker: Speaker, typed: Typed) -> tuple[str, str]:
    """Return the conversation for one of Ally's commands, and its text naming the chat's agent."""
    chat = speaker.chat()
    place = speaker.place(chat, for_an_agent=False)
    if chat.agent_id is None or typed.name in _ABOUT_ALL or typed.rest.startswith(tuple("@＠﹫")):
        return place.id, f"/{typed.name} {typed.rest}"
    return (
        place.id,
        f"/{typed.name} @{access_member(speaker.tx, chat.agent_id).handle} {typed.rest}",
    )


def pass_on(
    speaker: Speaker, typed: Typed, conversation_id: str, answer: CommandAnswer | Refused
) -> None:
    tx, bridge, actor, arrival = speaker.tx, speaker.bridge, speaker.actor, speaker.arrival
    to = answering(arrival, actor.member_id)
    if not arrival.private:
        private = private_chat_of(tx, bridge, actor.member_id)
        assert private, "a link is made in a private chat"
        to = private
        speaker.acknowledge(wording.ANSWERED_PRIVATELY.say(actor.language))
    if isinstance(answer, Refused):
        say(tx, bridge, to, word_refusal(answer, actor))
    elif answer.sessions:
        queue(tx, bridge, to, session_card(tx, actor, conversation_id, answer.sessions))
    elif typed.name == "help":
        say(tx, bridge, to, f"{answer.text}\n\n{speaker.word(wording.HELP)}")
    else:
        say(tx, bridge, to, answer.text)


def _use(speaker: Speaker, handle: str) -> None:
    tx, actor, arrival = speaker.tx, speaker.actor, speaker.arrival
    group = None if arrival.private else speaker.chat()
    channel = access_conversation(tx, actor, group.home_id) if group else None
    agent = _choose(speaker, channel, handle)
    if group:
        tx.change(chat_table, group, agent_id=agent.id)
    else:
        chats.use_in_private(tx, actor, speaker.bridge, arrival.chat_id, agent.id)
    speaker.answer(wording.USING.say(actor.language, agent=agent.handle))


def _bind(speaker: Speaker, rest: str, group: Group) -> None:
    tx, actor = speaker.tx, speaker.actor
    asked, confirmed, _ = f"{rest} ".rpartition(" confirm ")
    name, handle = [*(asked or rest).split(maxsplit=1), "", ""][:2]
    if not name:
        raise WordedRefusal("bad_binding", speaker.word(wording.HOW_TO_BIND))
    channel = access_target(tx, actor, f"#{name.lstrip('#＃')}")
    found = (
        [_choose(speaker, channel, handle)] if handle else chats.agents_to_use(tx, actor, channel)
    )
    if group.shared and not confirmed:
        warning = speaker.word(wording.CONFIRM_SHARED, channel=channel.name)
        raise WordedRefusal("shared_unconfirmed", warning)
    agent_id = found[0].id if found else None
    chats.bind_group(tx, actor, speaker.bridge, speaker.arrival.chat_id, group, channel, agent_id)
    lines = [speaker.word(wording.BOUND, channel=channel.name)]
    lines += [wording.USING.say(actor.language, agent=agent.handle) for agent in found[:1]]
    speaker.answer("\n\n".join(lines))


def _choose(speaker: Speaker, channel: ConversationRecord | None, handle: str) -> AgentRecord:
    choice = chats.agents_to_use(speaker.tx, speaker.actor, channel)
    for agent in choice:
        if name_key(agent.handle) == name_key(handle).removeprefix("@"):
            return agent
    raise WordedRefusal("choose_agent", _offer(speaker.actor.language, choice))


def _offer(language: Language, choice: list[AgentRecord]) -> str:
    handles = ", ".join(f"@{agent.handle}" for agent in choice)
    return (wording.CHOICE if choice else wording.NO_AGENT).say(language, agents=handles)
