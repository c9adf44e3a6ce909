"""What each button on an inbox entry's card does. It calls the verb that the web app's would."""

from ally.protocol.entries import Status
from ally.protocol.inbox import InboxKind
from ally.protocol.messages import NewMessage
from ally.protocol.reviews import ReviewVerdict
from ally.protocol.runs import Answer, Continuation, Decision
from ally.protocol.tasks import NewCommentedReview
from ally.protocol.workdirs import NewMerge
from ally.server.chat.inbox.entries import mark_entry
from ally.server.chat.inbox.tables import InboxRecord
from ally.server.chat.messages.access import access_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.dispatch.continuing import continue_run
from ally.server.integrations.bridges.accounts import private_chat_of
from ally.server.integrations.bridges.outbound.cards import approval_of
from ally.server.integrations.bridges.outbound.work_rows import describe_changes
from ally.server.integrations.bridges.outbox import say
from ally.server.integrations.bridges.outgoing import ButtonAction, OnEntry
from ally.server.integrations.bridges.refusals import WordedRefusal
from ally.server.integrations.bridges.tables import BridgeRecord
from ally.server.people.actors import Actor
from ally.server.runs.answering import answer_approval
from ally.server.runs.posting.release import continue_chain, run_by_hand
from ally.server.runs.posting.send import send_message
from ally.server.runs.routing.delivery import inspect_delivery
from ally.server.runs.tables import ApprovalRecord
from ally.server.tasks.access import load_task, task_url
from ally.server.tasks.delivery.access import get_branch, get_diff
from ally.server.tasks.delivery.merge import queue_merge
from ally.server.tasks.reviews.findings import review_with_comments

_TYPE_FIRST = Phrase("Fill in the form first.", "请先填写内容。")
_VERDICTS = {
    ButtonAction.APPROVE: ReviewVerdict.APPROVE,
    ButtonAction.REQUEST_CHANGES: ReviewVerdict.REQUEST_CHANGES,
}


def press(
    tx: Transaction,
    bridge: BridgeRecord,
    actor: Actor,
    entry: InboxRecord,
    action: OnEntry,
    typed: list[str],
) -> None:
    if approval := approval_of(tx, entry):
        answer_approval(tx, actor, approval.id, _answer(actor, approval, action, typed))
    elif action.deed is ButtonAction.SHOW_CHANGES:
        _show_changes(tx, bridge, actor, action.branch_id or "")
    elif action.deed is ButtonAction.MERGE:
        approves = load_task(tx, entry.conversation_id).status is Status.IN_REVIEW
        new = NewMerge(head=action.head, approve=action.approve, approve_task=approves)
        queue_merge(tx, actor, action.branch_id or "", new, "".join(typed).strip())
    else:
        _act(tx, actor, entry, action, "".join(typed).strip())
        mark_entry(tx, actor, entry.id, True)


def _show_changes(tx: Transaction, bridge: BridgeRecord, actor: Actor, branch_id: str) -> None:
    branch, diff = get_branch(tx, actor, branch_id), get_diff(tx, actor, branch_id)
    if to := private_chat_of(tx, bridge, actor.member_id):
        url = task_url(tx, branch.task_id)
        say(tx, bridge, to, describe_changes(actor.language, branch, diff, url))


def _answer(actor: Actor, approval: ApprovalRecord, action: OnEntry, typed: list[str]) -> Answer:
    questions = approval.request.questions
    if action.deed in (
        ButtonAction.ALLOW_ONCE,
        ButtonAction.ALLOW_SESSION,
        ButtonAction.ALLOW_PROJECT,
        ButtonAction.DENY,
    ):
        return Answer(decision=Decision(action.deed))
    if action.option is not None and questions:
        typed = questions[0].options[action.option :][:1]
    if not typed or len(typed) != len(questions) or not all(map(str.strip, typed)):
        raise WordedRefusal("bad_answers", _TYPE_FIRST.say(actor.language))
    answers = {question.id: text for question, text in zip(questions, typed, strict=True)}
    return Answer(decision=Decision.ALLOW_ONCE, answers=answers)


def _act(tx: Transaction, actor: Actor, entry: InboxRecord, action: OnEntry, text: str) -> None:
    deed = action.deed
    if deed in (ButtonAction.REPLY, ButtonAction.REQUEST_CHANGES) and not text:
        raise WordedRefusal("empty_message", _TYPE_FIRST.say(actor.language))
    if deed is ButtonAction.CONTINUE and entry.kind is InboxKind.FAILED_RUN:
        continue_run(tx, actor, entry.run_id or "", Continuation())
    elif deed is ButtonAction.CONTINUE:
        continue_chain(tx, actor, entry.run_id or "")
    elif deed is ButtonAction.RUN:
        for held in inspect_delivery(tx, actor, entry.message_id or "").agents:
            if held.can_run_by_hand:
                run_by_hand(tx, actor, entry.message_id or "", held.agent_id)
    elif deed in _VERDICTS:
        head = action.head if deed is ButtonAction.APPROVE else None
        review = NewCommentedReview(verdict=_VERDICTS[deed], text=text, head=head)
        review_with_comments(tx, actor, entry.conversation_id, review)
    elif deed is ButtonAction.REPLY:
        _reply(tx, actor, entry, access_message(tx, actor, entry.message_id or ""), text)


def _reply(tx: Transaction, actor: Actor, entry: InboxRecord, to: MessageRecord, text: str) -> None:
    """Send a reply that was typed on a card to where whoever is waiting will hear it."""
    if to.entry and entry.kind is not InboxKind.DECISION_REQUEST:
        send_message(tx, actor, to.entry.task_id, NewMessage(text=text))
        return
    asked = [to.author_id] if to.run_id and to.author_id and not to.entry else []
    new = NewMessage(text=text, refers_to_id=to.id, ask_agent_ids=asked)
    send_message(tx, actor, to.conversation_id, new)
