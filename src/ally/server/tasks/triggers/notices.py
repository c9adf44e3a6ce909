"""What a trigger's conversation is told about it."""

from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.store import post_notice
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.tasks.triggers.tables import TriggerRecord


def post_trigger_notice(
    tx: Transaction, trigger: TriggerRecord, news: str, phrase: Phrase, **blanks: object
) -> MessageRecord:
    """Post a notice in its author's language, with a code such as `hook_paused`."""
    text = phrase.say(
        access_member(tx, trigger.author_id).language,
        title=as_text(trigger.brief.title),
        agent=access_member(tx, trigger.agent_id).handle,
        **blanks,
    )
    conversation = load_conversation(tx, trigger.conversation_id)
    return post_notice(tx, conversation, f"{trigger.kind}_{news}", text, schedule=trigger.label)
