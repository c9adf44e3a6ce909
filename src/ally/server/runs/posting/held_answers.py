"""The trace that an answer leaves on its task while it waits for the agent's owner.

It is a notice, which no agent reads, and it holds none of the answer's words.
"""

from ally.protocol.messages import MessageKind
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.store import store_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.queries import access_member
from ally.server.runs.routing.tables import DecisionRecord

ANSWER_HELD = "answer_held"
ANSWER_RELEASED = "answer_released"

_NOTICES = {
    ANSWER_HELD: Phrase(
        "@{person} has answered @{agent}'s decision request. The answer waits in @{owner}'s Inbox, "
        "and reaches @{agent} once they approve it.",
        "@{person} 已答复 @{agent} 的决策请求。"
        "答复在 @{owner} 的收件箱中，批准后才会交给 @{agent}。",
    ),
    ANSWER_RELEASED: Phrase(
        "@{owner} passed @{person}'s answer on to @{agent}.",
        "@{owner} 已把 @{person} 的答复交给 @{agent}。",
    ),
}


def note_answer(tx: Transaction, request: DecisionRecord, answer: MessageRecord, code: str) -> None:
    agent = access_agent(tx, request.agent_id)
    owner, person = access_member(tx, agent.owner_id), access_member(tx, answer.author_id or "")
    names = {"agent": agent.handle, "owner": owner.handle, "person": person.handle}
    text = _NOTICES[code].say(owner.language, **names)
    discussion = load_conversation(tx, request.task_id)
    store_message(tx, discussion, MessageKind.SYSTEM, text, notice=code, refers_to_id=answer.id)
