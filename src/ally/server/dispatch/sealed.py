"""What goes into a sealed workdir, and what comes out of it."""

import json

from sqlalchemy import select

from ally.protocol.entries import ArtifactKind
from ally.protocol.link import MAX_RESULT_BYTES
from ally.protocol.link.orders import SealedInput
from ally.protocol.link.updates import Results
from ally.protocol.runs import Step, StepKind, StepState
from ally.protocol.tasks import NewArtifact
from ally.protocol.workdirs import Provider
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.files.store import store_text
from ally.server.chat.messages.access import select_anywhere
from ally.server.chat.messages.tables import MessageRecord, attachments, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import members_by_id
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.permissions import can_still_reply
from ally.server.runs.posting.post import post
from ally.server.runs.routing.plan import Plan
from ally.server.runs.tables import LIVE, AttemptRecord, RunRecord
from ally.server.runs.transcript import record_step
from ally.server.runs.workdirs import task_of
from ally.server.tasks.access import load_task
from ally.server.tasks.progress import record_artifact

MOST_INPUTS = 100


def inputs_for(tx: Transaction, actor: Actor, run: RunRecord) -> list[SealedInput]:
    """List the newest files that a sealed run may read, from its conversation and its task.

    Files of the messages that the task refers to count too.
    """
    task_id, root_id = task_of(run), load_conversation(tx, run.conversation_id).root_id
    referred = [root_id, *(load_task(tx, task_id).message_ids if task_id else ())]
    placed = messages.c.conversation_id.in_([run.conversation_id, task_id])
    query = select_anywhere(tx, actor).where(
        placed | messages.c.id.in_(referred),
        messages.c.author_id != actor.member_id,
        select(attachments.c.file_id).where(attachments.c.message_id == messages.c.id).exists(),
    )
    found = tx.all(MessageRecord, query.order_by(messages.c.created_at.desc()).limit(MOST_INPUTS))
    authors = members_by_id(tx, (message.author_id for message in found))
    inputs = {
        file.id: SealedInput(
            **file.model_dump(include={"name", "size", "media_type"}),
            file_id=file.id,
            author=message.outsider.label
            if message.outsider
            else authors[message.author_id or ""].handle,
            at=message.created_at,
        )
        for message in reversed(found)
        for file in message.attachments
    }
    return list(inputs.values())[-MOST_INPUTS:]


def attach_results(tx: Transaction, run: RunRecord, attempt: AttemptRecord, made: Results) -> None:
    """Attach a sealed run's result files to its task or conversation.

    The daemon's checks are made again, and the transcript names any file that fails them.
    """
    if run.provider is not Provider.SEALED or run.state not in LIVE or not can_still_reply(tx, run):
        return
    actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
    for name, text in (("draft.json", made.draft), ("result.json", made.result)):
        if text is None:
            continue
        if fault := _fault_in(text):
            step = Step(
                key=name, kind=StepKind.ERROR, state=StepState.FAILED, output=f"{name} {fault}."
            )
            record_step(tx, run, attempt, step)
            continue
        file = store_text(tx, actor, name, text)
        if run.task_id:
            new = NewArtifact(kind=ArtifactKind.FILE, title=name)
            record_artifact(tx, actor, load_task(tx, run.task_id), new, (file,))
        else:
            place = load_conversation(tx, run.conversation_id)
            post(tx, actor, place, Plan(), "", attachments=(file,))


def _fault_in(text: str) -> str | None:
    if len(text.encode()) > MAX_RESULT_BYTES:
        return f"holds more than {MAX_RESULT_BYTES} bytes"
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return "is not JSON"
    return None
