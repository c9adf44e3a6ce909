"""The tools for saying something."""

from typing import Annotated, Literal

from pydantic import WithJsonSchema

from ally.protocol.base import Input, Ordinal
from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import NewMessage
from ally.server.chat.messages.access import select_in
from ally.server.chat.messages.reactions import set_reaction
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.errors import NotFound
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.progress import AnnounceArgs, announce, say, say_in_task
from ally.server.integrations.tools.tasks import access_task_ref
from ally.server.integrations.tools.tool import Files, Target, conversation_for, run_scope_of
from ally.server.people.actors import Actor
from ally.server.runs.posting import edit


class SendArgs(Input):
    text: str = ""
    files: Files = ()
    target: Target = None
    intent: Annotated[
        Literal["reply"] | AnnouncementKind | None,
        WithJsonSchema({"type": "string", "enum": ["reply", *AnnouncementKind]}),
    ] = None


def send_message(tx: Transaction, actor: Actor, args: SendArgs) -> str:
    """Post now. With an active task it goes there, unless `intent` says otherwise."""
    new = NewMessage(text=args.text, file_ids=list(args.files))
    named = args.target if args.target and "/" in args.target else None
    if not (named or run_scope_of(actor).task_id):
        return say(
            tx, actor, conversation_for(tx, actor, args.target, may_open_thread=True).id, new
        )
    if isinstance(args.intent, AnnouncementKind):
        said = AnnounceArgs(task=named, kind=args.intent, text=args.text, files=args.files)
        return announce(tx, actor, said)
    task = access_task_ref(tx, actor, named)
    if named:
        return say_in_task(tx, actor, task, new)
    if args.intent and task.output.replies_in_source:
        there = (
            conversation_for(tx, actor, args.target, may_open_thread=True).id
            if args.target
            else task.source_id
        )
        return say(tx, actor, there, new)
    why = "allows no replies in its source" if args.intent else "takes what you send"
    held = (
        f"Your active task {why}, so this went to its discussion. `announce` reaches the source, "
        "and Ally brings your files along when it posts there for you."
    )
    return f"{say_in_task(tx, actor, task, new)}\n{held}"


class MessageRef(Input):
    seq: Ordinal
    target: Target = None


class EditArgs(MessageRef):
    text: str


class ReactArgs(MessageRef):
    emoji: str


def edit_message(tx: Transaction, actor: Actor, args: EditArgs) -> str:
    """Edit your message."""
    edit.edit_message(tx, actor, _message_id(tx, actor, args), args.text)
    return "Edited."


def delete_message(tx: Transaction, actor: Actor, args: MessageRef) -> str:
    """Delete your message."""
    edit.delete_message(tx, actor, _message_id(tx, actor, args))
    return "Deleted."


def react(tx: Transaction, actor: Actor, args: ReactArgs) -> str:
    """React with an emoji."""
    set_reaction(tx, actor, _message_id(tx, actor, args), args.emoji, on=True)
    return "Reacted."


def _message_id(tx: Transaction, actor: Actor, args: MessageRef) -> str:
    query = select_in(actor, conversation_for(tx, actor, args.target)).where(
        messages.c.seq == args.seq
    )
    message = tx.find(MessageRecord, query)
    if message is None:
        raise NotFound("message")
    return message.id
