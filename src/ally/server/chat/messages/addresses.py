"""Conversations as people write them: `#general`, `@lin`, `#general:42` and `#general/7`."""

import re

from sqlalchemy import select

from ally.protocol.conversations import ConversationKind
from ally.server.chat.conversations.access import access_conversation, top_level_of
from ally.server.chat.conversations.queries import find_conversation
from ally.server.chat.conversations.tables import ConversationRecord, dm_key, task_key
from ally.server.chat.messages.access import select_in
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.chat.messages.threads import thread_under
from ally.server.core.errors import Invalid, NotFound
from ally.server.core.names import name_key
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member, find_by_handle, members_by_id

_TARGET = re.compile(r"(?P<top>[#@][^\s:/]+)(?::(?P<seq>[0-9]{1,15})|/(?P<task>[0-9]{1,9}))?")


def access_target(
    tx: Transaction, actor: Actor, target: str, *, may_open_thread: bool = False
) -> ConversationRecord:
    match = _TARGET.fullmatch(name_key(target).strip())
    if match is None:
        raise Invalid(
            "bad_target",
            "Write a target as #channel, @person (a DM; @lin,@omar for a group), "
            "#channel:42 (the thread under message 42), or #channel/7 (task 7).",
        )
    top_level = _access_top_level(tx, actor, match["top"])
    if match["task"]:
        key = task_key(top_level.id, int(match["task"]))
        if discussion := find_conversation(tx, ConversationKind.TASK, key):
            return discussion
        raise NotFound("task")
    if match["seq"] is None:
        return top_level
    return _access_thread(tx, actor, top_level, int(match["seq"]), may_open_thread)


def name_target(tx: Transaction, actor: Actor, conversation: ConversationRecord) -> str:
    top_level = top_level_of(tx, conversation)
    if top_level.kind is ConversationKind.CHANNEL:
        name = f"#{top_level.name}"
    else:
        others = members_by_id(tx, set(top_level.member_ids) - {actor.member_id})
        name = ",".join(f"@{member.handle}" for member in others.values())
    if conversation.kind is ConversationKind.TASK:
        return f"{name}/{conversation.name}"
    if conversation.root_id is None:
        return name
    root_seq = select(messages.c.seq)
    return f"{name}:{tx.scalar(root_seq.where(messages.c.id == conversation.root_id))}"


def _access_top_level(tx: Transaction, actor: Actor, name: str) -> ConversationRecord:
    if name.startswith("#"):
        top_level = find_conversation(tx, ConversationKind.CHANNEL, name[1:])
    elif (scope := actor.run_scope) and name == f"@{access_member(tx, actor.member_id).handle_key}":
        # That is what the person whom an agent works for calls their DM with it.
        key = dm_key(actor.member_id, scope.lineage.originator_id)
        top_level = find_conversation(tx, ConversationKind.DM, key)
    else:
        others = [find_by_handle(tx, handle) for handle in name.split(",")]
        key = dm_key(actor.member_id, *(member.id if member else "" for member in others))
        top_level = find_conversation(tx, ConversationKind.DM, key)
    if top_level is None:
        raise NotFound("conversation")
    return access_conversation(tx, actor, top_level.id)


def _access_thread(
    tx: Transaction, actor: Actor, top_level: ConversationRecord, seq: int, may_open: bool
) -> ConversationRecord:
    """Load the thread under a message, or open it if `may_open`.

    Reading a thread needs no access to its root, but opening one does.
    """
    at_seq = (messages.c.conversation_id == top_level.id, messages.c.seq == seq)
    root_id = tx.scalar(select(messages.c.id).where(*at_seq))
    if thread := find_conversation(tx, ConversationKind.THREAD, root_id or ""):
        return thread
    root = tx.find(MessageRecord, select_in(actor, top_level).where(*at_seq))
    if root is None or not may_open:
        raise NotFound("thread")
    return thread_under(tx, actor, root)
