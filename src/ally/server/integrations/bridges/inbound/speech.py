"""Turns what a linked person said in a chat into a message, sent as that person."""

import re
from dataclasses import dataclass, field

from sqlalchemy import select

from ally.protocol.agents import AgentState
from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import Message, NewMessage, Outcome, RoutingMode
from ally.server.chat.conversations.access import access_conversation, check_writable
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.files.blobs import Blob
from ally.server.chat.files.store import record_file
from ally.server.chat.messages.access import access_message, find_message, load_message
from ally.server.chat.messages.queries import get_message
from ally.server.chat.messages.store import check_text, post_notice
from ally.server.chat.messages.tables import MessageRecord
from ally.server.chat.messages.threads import thread_under
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.accounts import linked_actor
from ally.server.integrations.bridges.chats import (
    agents_to_use,
    current_chat,
    find_chat,
    use_in_private,
)
from ally.server.integrations.bridges.outbox import answering, queue, record_message_link, say
from ally.server.integrations.bridges.outgoing import Receipt
from ally.server.integrations.bridges.refusals import WordedRefusal
from ally.server.integrations.bridges.service import Arrival, Mention
from ally.server.integrations.bridges.tables import (
    BridgeRecord,
    ChatRecord,
    MessageLinkRecord,
    chats,
    message_links,
)
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.posting.post import post
from ally.server.runs.posting.quote import copy_for_quote, post_quote
from ally.server.runs.posting.send import send_message
from ally.server.runs.routing.decide import is_broadcast
from ally.server.runs.routing.delivery import inspect_delivery
from ally.server.runs.routing.open_requests import requests_open_to, said_between
from ally.server.runs.routing.plan import Plan, find_mentions, plan_message

_UNPROMPTED = (RoutingMode.SILENT, RoutingMode.THREAD_REPLY)


@dataclass
class Extras:
    """What was fetched for an arrival, before its transaction."""

    files: list[tuple[str, Blob]] = field(default_factory=list)
    lost: list[tuple[str, str]] = field(default_factory=list)  # Each file's name, and why.
    quoted: Arrival | None = None


@dataclass(frozen=True)
class Speaker:
    """A linked person, and what they said in a chat."""

    tx: Transaction
    bridge: BridgeRecord
    actor: Actor
    arrival: Arrival

    def word(self, phrase: Phrase, **blanks: object) -> str:
        return wording.say(self.bridge, self.actor.language, phrase, **blanks)

    def answer(self, markdown: str) -> None:
        say(self.tx, self.bridge, answering(self.arrival, self.actor.member_id), markdown)

    def acknowledge(self, words: str) -> None:
        to = answering(self.arrival, self.actor.member_id)
        queue(self.tx, self.bridge, to, Receipt(words=words))

    def chat(self) -> ChatRecord:
        """Find the chat that the arrival belongs to.

        A topic or a quote stays with the DM that it is from, though `/use` has moved on.
        """
        tx, bridge, arrival = self.tx, self.bridge, self.arrival
        message_link = find_message_link(tx, bridge, arrival.root_id or arrival.quoted_id)
        here = chats.c.remote_chat_id == arrival.chat_id
        earlier = message_link and find_chat(tx, bridge, here, chats.c.id == message_link.chat_id)
        if chat := earlier or current_chat(tx, bridge, arrival.chat_id):
            return chat
        if not arrival.private:
            raise WordedRefusal("not_bound", self.word(wording.NOT_BOUND))
        for agent in agents_to_use(tx, self.actor, None):
            return use_in_private(tx, self.actor, bridge, arrival.chat_id, agent.id)
        raise WordedRefusal("no_agent", wording.NO_AGENT.say(self.actor.language))

    def place(self, chat: ChatRecord, *, for_an_agent: bool) -> ConversationRecord:
        """Find or open the conversation for the arrival. A topic is a thread.

        An agent answers where it is asked, so a topic that begins by asking one is put under a
        notice, as is a topic whose first message is not in Ally.
        """
        tx, arrival = self.tx, self.arrival
        top_level = access_conversation(tx, self.actor, chat.home_id)
        check_writable(tx, self.actor, top_level)
        if arrival.root_id is None or (arrival.root_id == arrival.id and not for_an_agent):
            return top_level
        message_link = find_message_link(tx, self.bridge, arrival.root_id)
        if message_link and message_link.chat_id is None:  # A card, which is no message of Ally's.
            return top_level
        if message_link and message_link.chat_id == chat.id:
            root = access_message(
                tx, self.actor, message_link.root_id or message_link.subject_id or ""
            )
        else:
            root = post_notice(tx, top_level, f"{wording.NOTICE}topic", self.word(wording.TOPIC))
            self.record(chat, arrival.root_id, root.id, None)
        return thread_under(tx, self.actor, root)

    def record(
        self, chat: ChatRecord, remote_id: str, message_id: str, root_id: str | None
    ) -> None:
        carried = (chat.id, message_id, root_id, self.arrival.topic_id)
        record_message_link(
            self.tx, MessageLinkRecord(self.bridge.id, remote_id, self.tx.now, *carried)
        )


# Here a hint is a message that the whole group sees, so a remark on a review request gets none.
_HOW_TO_ANSWER = {
    AnnouncementKind.DECISION_REQUEST: wording.NOT_AN_ANSWER,
    None: wording.NOT_ADDRESSED,
}


def take_speech(speaker: Speaker, extras: Extras) -> None:
    tx, actor, arrival, chat = speaker.tx, speaker.actor, speaker.arrival, speaker.chat()
    for name, reason in extras.lost:
        speaker.answer(wording.FILE_LOST.say(actor.language, name=as_text(name), reason=reason))
    text = text_of(tx, speaker.bridge, arrival)
    if not (text or extras.files or arrival.quoted_id):
        if arrival.addressed and not extras.lost:
            speaker.answer(wording.SAY_SOMETHING.say(actor.language))
        return
    names_agent = any(member.owner_id for member in find_mentions(tx, text).members)
    place = speaker.place(chat, for_an_agent=arrival.addressed or names_agent)
    message = _send(speaker, chat, place, text, extras)
    speaker.record(chat, arrival.id, message.id, place.root_id)
    _tell_outcome(speaker, message)
    _tell_how_to_answer(speaker, place, load_message(tx, message.id))


def _tell_how_to_answer(speaker: Speaker, place: ConversationRecord, sent: MessageRecord) -> None:
    """Give a hint after the first plain message that follows a question."""
    tx, actor = speaker.tx, speaker.actor
    for request in requests_open_to(tx, actor, place, sent):
        hint = _HOW_TO_ANSWER.get(request.announcement)
        if request.asks and hint and not said_between(tx, load_message(tx, request.id).seq, sent):
            names = {"agent": request.handle, "number": request.task_number}
            speaker.answer(hint.say(actor.language, **names))


def text_of(tx: Transaction, bridge: BridgeRecord, arrival: Arrival) -> str:
    """Write an arrival as Markdown.

    A mention of a linked person becomes one in Ally, and no other can pass for an agent's.
    """

    def spell(part: str | Mention) -> str:
        if isinstance(part, str):
            return part
        if part.user_id and (actor := linked_actor(tx, bridge, part.user_id)):
            return f" @{access_member(tx, actor.member_id).handle} "
        return as_text(re.sub("[@＠﹫]", "", part.name))

    return "".join(map(spell, arrival.parts)).strip()


def find_message_link(
    tx: Transaction, bridge: BridgeRecord, remote_id: str | None
) -> MessageLinkRecord | None:
    query = select(message_links).filter_by(bridge_id=bridge.id, remote_id=remote_id)
    return tx.find(MessageLinkRecord, query) if remote_id else None


def find_quoted(speaker: Speaker, chat: ChatRecord) -> MessageRecord | None:
    """The quoted message, if Ally has it in someone's own words."""
    message_link = find_message_link(speaker.tx, speaker.bridge, speaker.arrival.quoted_id)
    if message_link is None or message_link.chat_id != chat.id:
        return None
    found = find_message(speaker.tx, speaker.actor, message_link.subject_id or "")
    return found if found and found.author_id and not found.deleted else None


def _send(
    speaker: Speaker, chat: ChatRecord, place: ConversationRecord, text: str, extras: Extras
) -> Message:
    """Send an arrival as a message in Ally.

    Its `client_id` names the chat, which keeps it from being mirrored back there.
    """
    tx, actor, arrival = speaker.tx, speaker.actor, speaker.arrival
    client_id, source = f"{chat.id}/{arrival.id}", find_quoted(speaker, chat)
    refers_to_id = source.id if source else None
    plan = plan_message(tx, actor, place, text, refers_to_id=refers_to_id)
    confirmed = text.endswith("confirm")
    if is_broadcast(plan.mode) and not confirmed:
        raise WordedRefusal("broadcast_unconfirmed", wording.CONFIRM_BROADCAST.say(actor.language))
    if source:
        post_quote(tx, actor, place, Plan(), copy_for_quote(source), f"{client_id}/quote")
        text = text or "↑"
    elif arrival.quoted_id:
        text = f"{_block_quote(speaker, extras.quoted)}\n\n{text}".strip()
    files = tuple(record_file(tx, actor, name, blob) for name, blob in extras.files)
    if _is_aside(arrival) and not (plan.mentioned or is_broadcast(plan.mode)):
        check_text(tx, text, may_be_empty=bool(files))
        aside = post(tx, actor, place, Plan(), text, client_id=client_id, attachments=files)
        return get_message(tx, actor, aside.id)
    new = NewMessage(
        text=text,
        client_id=client_id,
        file_ids=[file.id for file in files],
        ask_agent_ids=_asked(speaker, chat, plan),
        refers_to_id=refers_to_id,
        confirm_broadcast=confirmed,
    )
    return send_message(tx, actor, place.id, new)


def _is_aside(arrival: Arrival) -> bool:
    """Whether a message is said to someone other than the bot, whom Ally may not know."""
    return not arrival.addressed and any(isinstance(part, Mention) for part in arrival.parts)


def _asked(speaker: Speaker, chat: ChatRecord, plan: Plan) -> list[str]:
    """Whom a mention of the bot stands for: the agents of the topic, or else the chat's own."""
    if chat.private or not speaker.arrival.to_bot or plan.mode not in _UNPROMPTED:
        return []
    if asked := list(plan.agents) or list(filter(None, [chat.agent_id])):
        return asked
    raise WordedRefusal("no_agent", wording.NO_AGENT.say(speaker.actor.language))


def _block_quote(speaker: Speaker, quoted: Arrival | None) -> str:
    """Write a quoted message that Ally does not have as a block quote, where no mention counts."""
    tx, bridge, language = speaker.tx, speaker.bridge, speaker.actor.language
    if quoted is None or not quoted.supported:
        return f"> {wording.UNREADABLE.say(language)}"
    author = linked_actor(tx, bridge, quoted.sender_id)
    stranger = speaker.word(wording.SOMEONE)
    name = f"@{access_member(tx, author.member_id).handle}" if author else stranger
    lines = [f"**{name}**:", *text_of(tx, bridge, quoted).splitlines()]
    return "\n".join(f"> {line}" for line in lines)


def _tell_outcome(speaker: Speaker, message: Message) -> None:
    """Acknowledge a message if work has begun, and explain each agent that will not begin."""
    if not message.verdicts:
        return
    asked = speaker.arrival.addressed or message.routing_mode is RoutingMode.DIRECT_MENTIONS
    begun, lines = False, []
    accounts = inspect_delivery(speaker.tx, speaker.actor, message.id).agents
    for each in accounts[: len(message.verdicts)]:
        able = each.machine_online and each.state not in (AgentState.STOPPED, AgentState.PAUSED)
        if each.outcome is Outcome.TARGETED and able:
            begun = True
        elif asked or each.outcome is not Outcome.EXCLUDED:
            lines.append(each.explanation)
    if begun:
        speaker.acknowledge(wording.WORKING.say(speaker.actor.language))
    if lines:
        speaker.answer("\n".join(lines))
