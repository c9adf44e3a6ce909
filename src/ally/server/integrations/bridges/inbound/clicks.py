"""Clicks on cards. Each calls the verb that the web app's button would, as whoever clicked."""

from ally.protocol.inbox import InboxKind
from ally.protocol.messages import NewMessage
from ally.protocol.reviews import ReviewVerdict
from ally.protocol.runs import Answer, Continuation, Decision
from ally.protocol.tasks import NewReview
from ally.server.chat.inbox.entries import mark_entry
from ally.server.chat.inbox.queries import access_entry
from ally.server.chat.inbox.tables import InboxRecord
from ally.server.chat.messages.access import access_message
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.errors import NotFound, Refused
from ally.server.core.limits import RateLimits
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.dispatch.continuing import continue_run
from ally.server.integrations.bridges import wording
from ally.server.integrations.bridges.accounts import linked_actor, private_chat_of
from ally.server.integrations.bridges.inbound.commands import caller_for
from ally.server.integrations.bridges.lease import Lease
from ally.server.integrations.bridges.outbound.cards import DONE, approval_of, entry_card
from ally.server.integrations.bridges.outbox import say
from ally.server.integrations.bridges.outgoing import ButtonAction, OnEntry, Resume
from ally.server.integrations.bridges.refusals import WordedRefusal, word_refusal
from ally.server.integrations.bridges.service import Click, ClickAnswer
from ally.server.integrations.bridges.tables import BridgeRecord
from ally.server.integrations.commands.catalogue import run_command
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.answering import answer_approval
from ally.server.runs.posting.release import continue_chain, run_by_hand
from ally.server.runs.posting.send import send_message
from ally.server.runs.routing.delivery import inspect_delivery
from ally.server.runs.tables import ApprovalRecord
from ally.server.tasks.reviews.verdict import review_task

_NOT_YOURS = Phrase("This card is for someone else.", "这张卡片是给别人的。")
_ALREADY = Phrase("This has been dealt with already.", "这件事已经处理过了。")
_TYPE_FIRST = Phrase("Fill in the form first.", "请先填写内容。")
_VERDICTS = {
    ButtonAction.APPROVE: ReviewVerdict.APPROVE,
    ButtonAction.REQUEST_CHANGES: ReviewVerdict.REQUEST_CHANGES,
}


async def answer_click(lease: Lease, limits: RateLimits, click: Click) -> ClickAnswer:
    try:
        if isinstance(click.action, OnEntry):
            return await lease.write(_on_entry, click, click.action)
        return await _resume(lease, limits, click, click.action)
    except Refused as refused:
        person = await lease.read(linked_actor, click.user_id)
        return ClickAnswer(word_refusal(refused, person), refused=True)


async def _resume(lease: Lease, limits: RateLimits, click: Click, action: Resume) -> ClickAnswer:
    def command(tx: Transaction, bridge: BridgeRecord) -> str:
        if (actor := _clicker(tx, bridge, click)).member_id != action.person_id:
            raise WordedRefusal("not_your_card", _NOT_YOURS.say(actor.language))
        return f"/resume @{access_member(tx, action.agent_id).handle} {action.number}"

    def pass_on(tx: Transaction, bridge: BridgeRecord, text: str) -> ClickAnswer:
        if to := private_chat_of(tx, bridge, action.person_id):
            say(tx, bridge, to, text)
        return ClickAnswer(DONE.say(_clicker(tx, bridge, click).language))

    caller = caller_for(lease, limits, click.user_id)
    answer = await run_command(caller, action.conversation_id, await lease.read(command))
    return await lease.write(pass_on, answer.text)


def _on_entry(tx: Transaction, bridge: BridgeRecord, click: Click, action: OnEntry) -> ClickAnswer:
    actor = _clicker(tx, bridge, click)
    try:
        entry = access_entry(tx, actor, action.entry_id)
    except NotFound:
        raise WordedRefusal("not_your_card", _NOT_YOURS.say(actor.language)) from None
    approval = approval_of(tx, entry)
    if not approval.pending if approval else entry.done:
        return ClickAnswer(_ALREADY.say(actor.language), card=entry_card(tx, actor, entry))
    if approval:
        answer_approval(tx, actor, approval.id, _answer(actor, approval, action, click.typed))
    else:
        _act(tx, actor, entry, action.deed, "".join(click.typed).strip())
        mark_entry(tx, actor, entry.id, True)
    card = entry_card(tx, actor, access_entry(tx, actor, entry.id))
    return ClickAnswer(DONE.say(actor.language), card=card)


def _clicker(tx: Transaction, bridge: BridgeRecord, click: Click) -> Actor:
    if (actor := linked_actor(tx, bridge, click.user_id)) is None:
        raise WordedRefusal("not_your_card", wording.bilingually(_NOT_YOURS))
    return actor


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


def _act(tx: Transaction, actor: Actor, entry: InboxRecord, deed: ButtonAction, text: str) -> None:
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
        review_task(tx, actor, entry.conversation_id, NewReview(verdict=_VERDICTS[deed], text=text))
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
