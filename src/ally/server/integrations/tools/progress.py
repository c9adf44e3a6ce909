"""The tools for saying something in a task, or from it."""

import re

from pydantic.json_schema import SkipJsonSchema

from ally.protocol.base import Url
from ally.protocol.entries import AnnouncementKind, ArtifactKind
from ally.protocol.messages import NewMessage
from ally.protocol.silence import SILENCE, without_silence
from ally.protocol.tasks import NewAnnouncement, NewArtifact, NewCheckpoint, Title
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.files.store import store_text
from ally.server.chat.messages.access import files_to_attach, load_message
from ally.server.chat.messages.addresses import name_target
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.reached import who_is_reached
from ally.server.integrations.tools.tasks import OnTask, access_task_ref
from ally.server.integrations.tools.tool import Files, run_scope_of
from ally.server.people.actors import Actor
from ally.server.runs.posting import send
from ally.server.runs.routing.delivery import inspect_delivery
from ally.server.runs.routing.plan import find_mentions
from ally.server.tasks import announce as announcing
from ally.server.tasks import progress
from ally.server.tasks.access import check_may_write
from ally.server.tasks.tables import TaskRecord, tasks

_ENDINGS = {ArtifactKind.DIFF: ".diff", ArtifactKind.LOG: ".log", ArtifactKind.REPORT: ".md"}


def say(tx: Transaction, actor: Actor, conversation_id: str, new: NewMessage) -> str:
    """Send, and tell the agent whom that woke."""
    if SILENCE in new.text.lower():
        new = new.model_copy(update={"text": without_silence(new.text)})
        if not (new.text or new.file_ids):
            return "Nothing was sent."
    message = send.send_message(tx, actor, conversation_id, new)
    place = name_target(tx, actor, load_conversation(tx, conversation_id))
    agents = inspect_delivery(tx, actor, message.id).agents if message.verdicts else []
    outcomes = (f"{each.outcome}: {each.explanation}" for each in agents[: len(message.verdicts)])
    lines = [f"Sent to {place} as seq {message.seq}.", *outcomes]
    task = tx.lookup(TaskRecord, tasks, id=conversation_id)
    if task and task.id != run_scope_of(actor).task_id and not message.verdicts:
        lines.append(who_is_reached(tx, actor, task, load_message(tx, message.id)))
    return "\n".join(filter(None, lines))


def say_in_task(tx: Transaction, actor: Actor, task: TaskRecord, new: NewMessage) -> str:
    """Send to a task's discussion.

    With no role there, an agent can still answer if it is woken to the task, or address its agent.
    """
    if not (task.id == run_scope_of(actor).task_id or _addresses_its_agent(tx, actor, task, new)):
        check_may_write(tx, actor, task)
    return say(tx, actor, task.id, new)


def _addresses_its_agent(tx: Transaction, actor: Actor, task: TaskRecord, new: NewMessage) -> bool:
    named = [each.id for each in find_mentions(tx, new.text).members if each.owner_id]
    scope = run_scope_of(actor)
    return task.assignee_id in named and not (scope.sealed or scope.lineage.has_untrusted_outsider)


class DiscussionArgs(OnTask):
    text: str


def add_discussion_entry(tx: Transaction, actor: Actor, args: DiscussionArgs) -> str:
    """Write in a task."""
    return say_in_task(tx, actor, access_task_ref(tx, actor, args.task), NewMessage(text=args.text))


class CheckpointArgs(OnTask, NewCheckpoint):
    pass


def add_checkpoint(tx: Transaction, actor: Actor, args: CheckpointArgs) -> str:
    """Sum up a long task so far."""
    progress.add_checkpoint(tx, actor, access_task_ref(tx, actor, args.task).id, args)
    return "Recorded."


class ArtifactArgs(OnTask):
    kind: ArtifactKind
    title: Title
    url: Url | None = None
    content: str = ""
    files: Files = ()
    picture: SkipJsonSchema[str] = ""  # As one of `files`.


def add_artifact(tx: Transaction, actor: Actor, args: ArtifactArgs) -> str:
    """Record a task's result."""
    task = access_task_ref(tx, actor, args.task)
    check_may_write(tx, actor, task)
    files = files_to_attach(tx, actor, [*args.files, *filter(None, [args.picture])])
    if args.content:
        files += (store_text(tx, actor, _name_for_content(args), args.content),)
    new = NewArtifact(kind=args.kind, title=args.title, url=args.url)
    progress.add_artifact(tx, actor, task.id, new, files)
    return "Recorded."


def _name_for_content(args: ArtifactArgs) -> str:
    """The title, with an ending for its kind unless it is a file's name already."""
    is_file_name = re.search(r"\.[A-Za-z]\w{0,7}$", args.title)
    return args.title if is_file_name else args.title + _ENDINGS.get(args.kind, "")


class AnnounceArgs(OnTask):
    kind: AnnouncementKind
    text: str = ""
    files: Files = ()


def announce(tx: Transaction, actor: Actor, args: AnnounceArgs) -> str:
    """Post from a task to its source chat."""
    new = NewAnnouncement(kind=args.kind, text=args.text, file_ids=list(args.files))
    announcing.announce(tx, actor, access_task_ref(tx, actor, args.task).id, new)
    return "Announced."
