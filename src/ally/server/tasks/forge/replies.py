"""An agent's replies on a pull request. They wait here until their machine has seen them there."""

from sqlalchemy import func, select

from ally.protocol.base import Problem
from ally.protocol.entries import Action
from ally.protocol.forge_items import mark_in
from ally.protocol.link.forges import PullSeen
from ally.protocol.messages import OutsideSource
from ally.protocol.runs import RunState
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.access import select_in
from ally.server.chat.messages.store import check_text, post_notice
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.ids import new_id
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.tables import runs
from ally.server.tasks.access import load_task
from ally.server.tasks.delivery.pull_record import hold_up
from ally.server.tasks.forge.tables import ReplyRecord, TextRecord, forge_replies, forge_texts
from ally.server.tasks.pulls.queries import forge_of, pulls_where
from ally.server.tasks.pulls.tables import PullRecord, pulls
from ally.server.tasks.record import add_entry, entry_for

MOST_FOR_A_RUN = 30

_DROPPED = Phrase(
    "That run did not finish, so its replies were not posted on the forge.",
    "那次运行没有完成，因此它的回复没有发布到代码托管平台。",
)


def pull_to_answer(tx: Transaction, actor: Actor) -> PullRecord | None:
    """The pull request on which a run may write: that of its agent's task, if the forge woke it.

    Only such a run is sure to know nothing private.
    """
    scope = actor.run_scope
    if not (scope and scope.task_id and scope.lineage.comes_from(OutsideSource.FORGE)):
        return None
    agent = access_agent(tx, actor.member_id)
    found = pulls_where(tx, pulls.c.task_id == scope.task_id)
    is_assignee = load_task(tx, scope.task_id).assignee_id == agent.id and not scope.sealed
    return next((each for each in found if each.is_open and is_assignee), None)


def reply_on_pull(tx: Transaction, actor: Actor, text: str, seq: int | None) -> None:
    if not (actor.run_scope and (pull := pull_to_answer(tx, actor))):
        raise Conflict("pull_closed", "Its pull request is no longer open.")
    check_text(tx, text, may_be_empty=False)
    run_id = actor.run_scope.run_id
    if tx.scalar(select(func.count()).where(forge_replies.c.run_id == run_id)) >= MOST_FOR_A_RUN:
        raise Conflict("too_many_replies", f"A run replies at most {MOST_FOR_A_RUN} times.")
    answered = None if seq is None else _text_at(tx, actor, pull, seq)
    entry = entry_for(load_task(tx, pull.task_id), Action.FORGE_REPLIED)
    add_entry(tx, actor, entry, text, refers_to_id=answered.id if answered else None)
    handle = access_agent(tx, actor.member_id).handle
    item_id = answered.item_id if answered else None
    tx.add(forge_replies, ReplyRecord(new_id("rep"), pull.id, run_id, handle, text, item_id))


def let_replies_go(tx: Transaction, pull: PullRecord, *, is_pushed: bool) -> None:
    """Have the waiting replies posted once their work is, but none of a run that was cut short."""
    cut_short = (
        select(runs.c.id).filter_by(task_id=pull.task_id).where(runs.c.state != RunState.COMPLETED)
    )
    waiting = forge_replies.delete().filter_by(pull_id=pull.id, due=False)
    if tx.execute(waiting.where(forge_replies.c.run_id.in_(cut_short))):
        language = access_member(tx, load_machine(tx, pull.machine_id).owner_id).language
        post_notice(
            tx, load_conversation(tx, pull.task_id), "reply_dropped", _DROPPED.say(language)
        )
    going = forge_replies.update().filter_by(pull_id=pull.id, due=False).values(due=True)
    if is_pushed and tx.execute(going):
        alert_machine(tx, pull.machine_id)


def settle_replies(tx: Transaction, pull: PullRecord, news: PullSeen) -> None:
    """Forget the replies that are on the forge, and those that it has refused."""
    login, comments = forge_of(tx, pull.project_id).login, news.pull.comments if news.pull else []
    posted = [mark_in(each.text) for each in comments if each.author.login == login]
    for reply in tx.matching(ReplyRecord, forge_replies, pull_id=pull.id):
        if why := news.refused_replies.get(reply.id):
            sentence = f"A reply of its agent's was not posted. It is in the task. {why}"
            hold_up(tx, pull, Problem(code="reply_refused", message=sentence))
        if why or reply.id in posted:
            tx.execute(forge_replies.delete().filter_by(id=reply.id))
            alert_machine(tx, pull.machine_id)


def _text_at(tx: Transaction, actor: Actor, pull: PullRecord, seq: int) -> TextRecord:
    query = select_in(actor, load_conversation(tx, pull.task_id)).where(messages.c.seq == seq)
    message = tx.find(MessageRecord, query)
    if message and (found := tx.lookup(TextRecord, forge_texts, id=message.id)):
        return found
    raise Invalid("not_from_forge", "That message is not from the forge. Leave `seq` out.")
