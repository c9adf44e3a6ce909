"""Telling a conversation that work which an agent left running was ended with its turn."""

from ally.protocol.runs import Notice
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.store import post_notice
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs.tables import RunRecord

_ENDED = Phrase(
    "What @{agent} left running in the background was ended with its turn, and will not report. "
    "If you need it, ask again.",
    "@{agent} 留在后台运行的工作已随本轮结束而终止，不会再有结果。如仍需要，请再问一次。",
)


def post_left_running(tx: Transaction, run: RunRecord) -> None:
    """Post the notice under the run's reply, which may have promised more."""
    language = access_member(tx, run.originator_id).language
    text = _ENDED.say(language, agent=access_agent(tx, run.agent_id).handle)
    conversation = load_conversation(tx, run.task_id or run.conversation_id)
    post_notice(tx, conversation, Notice.LEFT_RUNNING, text, run_id=run.id)
