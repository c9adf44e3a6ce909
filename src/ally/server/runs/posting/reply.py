"""What an agent says at the end of its run."""

from sqlalchemy import select

from ally.protocol.messages import MessageKind
from ally.protocol.reviews import Review
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.files.store import store_text
from ally.server.chat.messages.access import is_speech
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.posting.post import post
from ally.server.runs.routing.plan import Plan, plan_message, too_many_agents

SILENCE = "[silent]"
EXCERPT_BYTES = 1000
OVERFLOW_NAME = "reply.md"


def post_reply(
    tx: Transaction,
    actor: Actor,
    run_id: str,
    conversation: ConversationRecord,
    text: str,
    review: Review | None = None,
) -> MessageRecord | None:
    """Post a run's final text, unless it chose silence or has sent that already.

    Nobody is there to hear a refusal, so a text that is too long goes as a file.
    """
    text = text.strip()
    if text.strip("`").lower() in ("", SILENCE):
        return None
    for sent in written_by(tx, run_id):
        if sent.conversation_id == conversation.id and sent.text.strip() == text:
            return sent
    attachments = []
    if len(text.encode()) > tx.settings.max_message_bytes:
        attachments.append(store_text(tx, actor, OVERFLOW_NAME, text))
        text = text.encode()[:EXCERPT_BYTES].decode(errors="ignore") + " …"
    plan = plan_message(tx, actor, conversation, text)
    if too_many_agents(tx, plan.verdicts):
        plan = Plan(mentioned=plan.mentioned)
    return post(tx, actor, conversation, plan, text, attachments=tuple(attachments), review=review)


def written_by(tx: Transaction, run_id: str) -> list[MessageRecord]:
    said = messages.c.kind.in_((MessageKind.TEXT, MessageKind.ANNOUNCEMENT))
    query = select(messages).where(messages.c.run_id == run_id, said, is_speech())
    return tx.all(MessageRecord, query.order_by(messages.c.created_at, messages.c.seq))
