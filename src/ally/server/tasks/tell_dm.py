"""Telling a person in their DM what comes of a task that they steer from there.

These are plain messages, not announcements. An answer to an announcement is repeated in its task,
and what someone says in a DM must stay there until their agent passes it on.
"""

from dataclasses import replace

from ally.protocol.entries import Status
from ally.protocol.messages import Attachment
from ally.server.chat.conversations.access import is_member, load_conversation, top_level_of
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post
from ally.server.runs.posting.reply import written_by
from ally.server.runs.routing.plan import Plan
from ally.server.tasks.access import name_task
from ally.server.tasks.askers import dm_that_follows
from ally.server.tasks.tables import TaskRecord

_FROM = Phrase("From {task}:", "来自 {task}：")
_OUTCOMES = {
    Status.DONE: Phrase("From {task}, which is done:", "来自 {task}（已完成）："),
    Status.BLOCKED: Phrase("From {task}, which is blocked:", "来自 {task}（受阻）："),
    Status.IN_REVIEW: Phrase("From {task}, which is ready for review:", "来自 {task}（待评审）："),
}
_POINTER = Phrase("There is news in {task}.", "{task} 有新消息。")


def repeat_in_dm(tx: Transaction, actor: Actor, task: TaskRecord, announced: MessageRecord) -> None:
    """Repeat a run's announcement to the person whom it works for, if they follow it from a DM."""
    if actor.run_scope and (dm := dm_that_follows(tx, actor.principal_id, task)):
        tell_dm(tx, actor, task, dm, announced.text, announced.attachments)


def tell_dm(
    tx: Transaction,
    actor: Actor,
    task: TaskRecord,
    dm: ConversationRecord,
    text: str,
    files: tuple[Attachment, ...],
) -> None:
    """Post a run's words once, under the task's name.

    The DM's agent reads them. So there is no title, which may be withheld from it, and a mere
    pointer from a sealed run, or from a board that it has left.
    """
    scope = actor.run_scope
    if scope is None or scope.home_id == dm.home_id:  # A turn in the DM speaks for itself.
        return
    [agent_id] = set(top_level_of(tx, dm).member_ids) - {actor.principal_id}
    name = name_task(tx, replace(actor, member_id=agent_id), task)
    if scope.sealed or not is_member(tx, load_conversation(tx, task.id), agent_id):
        text, files = _POINTER.say(actor.language, task=name), ()
    else:
        heading = _heading(tx, task, scope.run_id).say(actor.language, task=name)
        text = f"{heading}\n\n{text}".strip()
    said = [each.text for each in written_by(tx, scope.run_id) if each.conversation_id == dm.id]
    if files or text not in said:
        post(tx, actor, dm, Plan(), text, attachments=files)


def _heading(tx: Transaction, task: TaskRecord, run_id: str) -> Phrase:
    """Name the task's status if it is this run's outcome."""
    moved = task.status_message_id and load_message(tx, task.status_message_id).run_id == run_id
    return _OUTCOMES.get(task.status, _FROM) if moved else _FROM
