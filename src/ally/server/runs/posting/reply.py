"""What an agent says at the end of its run."""

from collections.abc import Sequence

from sqlalchemy import bindparam, select

from ally.protocol.messages import Attachment, MessageKind
from ally.protocol.reviews import Review
from ally.protocol.silence import without_silence
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.files.store import store_text
from ally.server.chat.files.tables import files
from ally.server.chat.messages.access import files_to_attach, is_speech
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post
from ally.server.runs.routing.plan import Plan, plan_message, too_many_agents

EXCERPT_BYTES = 1000
OVERFLOW_NAME = "reply.md"

_WRITTEN_BY = Prepared(
    select(messages)
    .filter_by(run_id=bindparam("run_id"))
    .where(messages.c.kind.in_((MessageKind.TEXT, MessageKind.ANNOUNCEMENT)), is_speech())
    .order_by(messages.c.created_at, messages.c.seq)
)


def post_reply(
    tx: Transaction,
    actor: Actor,
    run_id: str,
    conversation: ConversationRecord,
    text: str,
    review: Review | None = None,
    file_ids: Sequence[str] = (),
) -> MessageRecord | None:
    """Post a run's files and its final text, unless that is silence or was sent already.

    Nobody is there to hear a refusal, so a text that is too long goes as a file.
    """
    text = without_silence(text)
    said = [each for each in written_by(tx, run_id) if each.conversation_id == conversation.id]
    attachments = _not_among(tx, files_to_attach(tx, actor, file_ids), said)
    if sent := next((each for each in said if text and each.text.strip() == text), None):
        text = ""
    if not (text or attachments):
        return sent
    if len(text.encode()) > tx.settings.max_message_bytes:
        attachments.append(store_text(tx, actor, OVERFLOW_NAME, text))
        text = text.encode()[:EXCERPT_BYTES].decode(errors="ignore") + " …"
    plan = plan_message(tx, actor, conversation, text)
    if too_many_agents(tx, plan.verdicts):
        plan = Plan(mentioned=plan.mentioned)
    return post(tx, actor, conversation, plan, text, attachments=tuple(attachments), review=review)


def _not_among(
    tx: Transaction, new: Sequence[Attachment], said: Sequence[MessageRecord]
) -> list[Attachment]:
    """Leave out a generated image that the model has sent itself, under whatever name."""
    sent = [file.id for each in said for file in each.attachments]
    if not (new and sent):
        return list(new)
    digests = select(files.c.digest).where(files.c.id.in_(sent)).correlate(None)
    twins = files.c.id.in_([each.id for each in new]) & files.c.digest.in_(digests)
    repeated = tx.scalars(select(files.c.id).where(twins))
    return [each for each in new if each.id not in repeated]


def written_by(tx: Transaction, run_id: str) -> list[MessageRecord]:
    return tx.all(MessageRecord, _WRITTEN_BY, run_id=run_id)
