"""Reactions. They wake nobody."""

import re
import unicodedata

from sqlalchemy import select

from ally.protocol.events import ReactionChange, ReactionEvent
from ally.protocol.messages import Message
from ally.server.chat.conversations.access import check_writable, load_conversation
from ally.server.chat.conversations.queries import audience_of
from ally.server.chat.messages.access import access_message, check_not_deleted
from ally.server.chat.messages.queries import show_messages
from ally.server.chat.messages.tables import reactions
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.events.log import append_event
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor

MOST_PER_MEMBER = 20
LONGEST_EMOJI = 16

_KEYCAP = re.compile("[0-9#*]\ufe0f?\u20e3")
# Blocks that hold emoji, also those newer than this Python's tables; then joiner and selector.
_EMOJI_PART = re.compile(
    "[\u203c\u2049\u2139\u2190-\u2bff\u3030\u303d\U0001f000-\U0001faff\u200d\ufe0f]"
)
_SUBDIVISION_FLAG = re.compile("\U0001f3f4[\U000e0061-\U000e007a]{5}\U000e007f")


def set_reaction(
    tx: Transaction, actor: Actor, message_id: str, emoji: str, *, on: bool
) -> Message:
    """Add or remove the actor's reaction. Setting what is already so changes nothing."""
    message = access_message(tx, actor, message_id)
    conversation = load_conversation(tx, message.conversation_id)
    check_writable(tx, actor, conversation)
    check_not_deleted(message)
    _check_emoji(emoji)
    own = {"message_id": message.id, "member_id": actor.member_id}
    given = tx.scalars(select(reactions.c.emoji).filter_by(**own))
    if on != (emoji in given):
        if on:
            _add(tx, actor, {**own, "emoji": emoji, "conversation_id": conversation.id}, len(given))
        else:
            tx.execute(reactions.delete().filter_by(**own, emoji=emoji))
        change = ReactionChange(**own, conversation_id=conversation.id, emoji=emoji)
        event = ReactionEvent(type="reaction.added" if on else "reaction.removed", data=change)
        append_event(tx, event, audience_of(conversation))
    return show_messages(tx, [message], conversation)[0]


def _add(tx: Transaction, actor: Actor, row: dict[str, str], given: int) -> None:
    if given >= MOST_PER_MEMBER:
        raise Conflict("too_many_reactions", "Take back one of your reactions to this first.")
    written = {"principal_id": actor.principal_id, "position": tx.position, "created_at": tx.now}
    tx.insert(reactions, row | written)


def _check_emoji(emoji: str) -> None:
    pictorial = all(_EMOJI_PART.match(each) or unicodedata.category(each) == "So" for each in emoji)
    visible = emoji.strip("\u200d\ufe0f") and len(emoji) <= LONGEST_EMOJI
    if not (
        (pictorial and visible) or _KEYCAP.fullmatch(emoji) or _SUBDIVISION_FLAG.fullmatch(emoji)
    ):
        raise Invalid("bad_emoji", "A reaction is an emoji, such as 👍.")
