"""Telling a person in their DM what comes of a task that they steer from there.

These are plain messages, not announcements. An answer to an announcement is repeated in its task,
and what someone says in a DM must stay there until their agent passes it on.
"""

from ally.protocol.entries import AnnouncementKind
from ally.protocol.messages import Attachment
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post
from ally.server.runs.routing.plan import Plan
from ally.server.tasks.access import name_task
from ally.server.tasks.askers import dm_that_follows
from ally.server.tasks.tables import TaskRecord

_FROM = Phrase("From {task}:", "来自 {task}：")
_OUTCOMES: dict[AnnouncementKind | None, Phrase] = {
    AnnouncementKind.COMPLETION: Phrase("From {task}, which is done:", "来自 {task}（已完成）："),
    AnnouncementKind.BLOCKER: Phrase("From {task}, which is blocked:", "来自 {task}（受阻）："),
    AnnouncementKind.REVIEW_REQUEST: Phrase(
        "From {task}, which is ready for review:", "来自 {task}（待评审）："
    ),
}
_SEALED = Phrase("A sealed run has written in {task}.", "密封运行在 {task} 中有新消息。")


def repeat_in_dm(tx: Transaction, actor: Actor, task: TaskRecord, announced: MessageRecord) -> None:
    """Repeat a run's announcement to the person whom it works for, if they follow it from a DM."""
    if actor.run_scope and (dm := dm_that_follows(tx, actor.principal_id, task)):
        kind = announced.entry.announcement if announced.entry else None
        tell_dm(tx, actor, task, dm, announced.text, announced.attachments, kind)


def tell_dm(
    tx: Transaction,
    actor: Actor,
    task: TaskRecord,
    dm: ConversationRecord,
    text: str,
    files: tuple[Attachment, ...],
    kind: AnnouncementKind | None = None,
) -> None:
    """Post a run's words under the task's name. Its title may be withheld from the DM's agent."""
    name = name_task(tx, actor, task)
    if actor.run_scope and actor.run_scope.sealed:  # The DM's agent reads it with all its rights.
        post(tx, actor, dm, Plan(), _SEALED.say(actor.language, task=name))
    else:
        heading = _OUTCOMES.get(kind, _FROM).say(actor.language, task=name)
        post(tx, actor, dm, Plan(), f"{heading}\n\n{text}".strip(), attachments=files)
