"""The tools for saying something in a task, or from it."""

from pydantic import Field

from ally.protocol.entries import ArtifactKind
from ally.protocol.messages import Attachment, NewMessage
from ally.protocol.tasks import NewAnnouncement, NewArtifact, NewCheckpoint, Title, Url
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.files.store import own_upload, store_text
from ally.server.chat.messages.addresses import name_target
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.tasks import OnTask, access_task_ref, with_active_task
from ally.server.integrations.tools.tool import run_scope_of
from ally.server.people.actors import Actor
from ally.server.runs.posting import send
from ally.server.runs.routing.delivery import inspect_delivery
from ally.server.tasks import announce as announcing
from ally.server.tasks import progress
from ally.server.tasks.access import check_may_write
from ally.server.tasks.tables import TaskRecord

_ENDINGS = {ArtifactKind.DIFF: "diff", ArtifactKind.LOG: "log", ArtifactKind.REPORT: "md"}


def say(tx: Transaction, actor: Actor, conversation_id: str, text: str) -> str:
    """Send, and tell the agent whom that woke."""
    message = send.send_message(tx, actor, conversation_id, NewMessage(text=text))
    place = name_target(tx, actor, load_conversation(tx, conversation_id))
    agents = inspect_delivery(tx, actor, message.id).agents if message.verdicts else []
    outcomes = (f"{each.outcome}: {each.explanation}" for each in agents[: len(message.verdicts)])
    return "\n".join([f"Sent to {place} as seq {message.seq}.", *outcomes])


def say_in_task(tx: Transaction, actor: Actor, task: TaskRecord, text: str) -> str:
    """Send to a task's discussion.

    Whoever is woken to a task can answer in it, even with no other role there.
    """
    if task.id != run_scope_of(actor).task_id:
        check_may_write(tx, actor, task)
    return say(tx, actor, task.id, text)


class DiscussionArgs(OnTask):
    text: str


def add_discussion_entry(tx: Transaction, actor: Actor, args: DiscussionArgs) -> str:
    """Write in a task's discussion."""
    return with_active_task(
        tx, actor, say_in_task(tx, actor, access_task_ref(tx, actor, args.task), args.text)
    )


class CheckpointArgs(OnTask, NewCheckpoint):
    pass


def add_checkpoint(tx: Transaction, actor: Actor, args: CheckpointArgs) -> str:
    """Sum up where a task stands, so that anyone could take it from there."""
    progress.add_checkpoint(tx, actor, access_task_ref(tx, actor, args.task).id, args)
    return with_active_task(tx, actor, "Recorded.")


class ArtifactArgs(OnTask):
    kind: ArtifactKind
    title: Title
    url: Url | None = None
    content: str = Field("", description="Text to attach as a file.")
    # The daemon uploads what this names, and puts the file's id here.
    picture: str = Field("", description="The path of a picture in your workdir, to attach.")


def add_artifact(tx: Transaction, actor: Actor, args: ArtifactArgs) -> str:
    """Record a result: a URL, content, a picture, or a branch by its name as the title."""
    task = access_task_ref(tx, actor, args.task)
    check_may_write(tx, actor, task)
    new = NewArtifact(kind=args.kind, title=args.title, url=args.url)
    progress.add_artifact(tx, actor, task.id, new, _file_for(tx, actor, args))
    return with_active_task(tx, actor, "Recorded.")


def _file_for(tx: Transaction, actor: Actor, args: ArtifactArgs) -> Attachment | None:
    if args.picture and args.content:
        raise Invalid("bad_arguments", "An artifact has one file. Give content or a picture.")
    if args.picture:
        return own_upload(tx, actor, args.picture)
    name = f"{args.title}.{_ENDINGS[args.kind]}" if args.kind in _ENDINGS else args.title
    return store_text(tx, actor, name, args.content) if args.content else None


class AnnounceArgs(OnTask, NewAnnouncement):
    pass


def announce(tx: Transaction, actor: Actor, args: AnnounceArgs) -> str:
    """Tell a task's source thread or channel. An answer to a decision_request wakes you."""
    announcing.announce(tx, actor, access_task_ref(tx, actor, args.task).id, args)
    return with_active_task(tx, actor, "Announced.")
