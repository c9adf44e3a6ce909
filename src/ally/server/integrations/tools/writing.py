"""The tools for saying something."""

from typing import Annotated, Literal

from pydantic import WithJsonSchema

from ally.protocol.base import Input, Ordinal
from ally.protocol.entries import AnnouncementKind
from ally.server.chat.messages.access import select_in
from ally.server.chat.messages.reactions import set_reaction
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.errors import NotFound
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.progress import Announcing, announce, say, say_in_task
from ally.server.integrations.tools.tasks import task_of, with_active_task
from ally.server.integrations.tools.tool import Target, mandate_of, place_of
from ally.server.people.actors import Actor
from ally.server.runs.posting import edit


class Sending(Input):
    text: str
    target: Target = None
    intent: Annotated[
        Literal["reply"] | AnnouncementKind | None,
        WithJsonSchema({"type": "string", "enum": ["reply", *AnnouncementKind]}),
    ] = None


def send_message(tx: Transaction, actor: Actor, args: Sending) -> str:
    """Post now, while you work. In all tools, `target` is #channel, @person, or #channel:42 for the
    thread under seq 42, and defaults to where you were woken. With an active task it goes to the
    discussion, unless `intent` announces it, or is `reply` and the task allows replies.
    """
    named = args.target if args.target and "/" in args.target else None
    if not (named or mandate_of(actor).task_id):
        return say(tx, actor, place_of(tx, actor, args.target, may_open_thread=True).id, args.text)
    if isinstance(args.intent, AnnouncementKind):
        return announce(tx, actor, Announcing(task=named, kind=args.intent, text=args.text))
    task = task_of(tx, actor, named)
    if named:
        return say_in_task(tx, actor, task, args.text)
    if args.intent and task.output.replies_in_source:
        there = (
            place_of(tx, actor, args.target, may_open_thread=True).id
            if args.target
            else task.source_id
        )
        return with_active_task(tx, actor, say(tx, actor, there, args.text))
    why = "allows no replies in its source" if args.intent else "takes what you send"
    held = f"Your active task {why}, so this went to its discussion. `announce` reaches the source."
    return with_active_task(tx, actor, say_in_task(tx, actor, task, args.text), held)


class Pointing(Input):
    seq: Ordinal
    target: Target = None


class Editing(Pointing):
    text: str


class Reacting(Pointing):
    emoji: str


def edit_message(tx: Transaction, actor: Actor, args: Editing) -> str:
    """Correct a message of yours. It wakes nobody."""
    edit.edit_message(tx, actor, _pointed_at(tx, actor, args), args.text)
    return "Edited."


def delete_message(tx: Transaction, actor: Actor, args: Pointing) -> str:
    """Delete a message of yours."""
    edit.delete_message(tx, actor, _pointed_at(tx, actor, args))
    return "Deleted."


def react(tx: Transaction, actor: Actor, args: Reacting) -> str:
    """Put an emoji on a message: an acknowledgement that wakes nobody."""
    set_reaction(tx, actor, _pointed_at(tx, actor, args), args.emoji, on=True)
    return "Reacted."


def _pointed_at(tx: Transaction, actor: Actor, args: Pointing) -> str:
    query = select_in(actor, place_of(tx, actor, args.target)).where(messages.c.seq == args.seq)
    message = tx.find(MessageRecord, query)
    if message is None:
        raise NotFound("message")
    return message.id
