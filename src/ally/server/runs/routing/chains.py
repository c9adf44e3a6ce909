"""The limit on a chain, which keeps agents from waking each other without end."""

from sqlalchemy import func, select

from ally.protocol.events import ChainEvent
from ally.protocol.inbox import InboxKind
from ally.protocol.runs import Chain
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.inbox.entries import mark_entries_done, notify
from ally.server.chat.inbox.tables import inbox_entries
from ally.server.chat.messages.store import post_notice
from ally.server.core.events.log import append_event, only
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.runs.queries import access_run
from ally.server.runs.routing.tables import ChainRecord, chains
from ally.server.runs.tables import RunRecord, runs

_PAUSED = Phrase(
    "Agents have woken each other many times since @{person} asked, so they are paused here. "
    "@{person} can let them continue.",
    "自 @{person} 提问以来，智能体已多次相互唤醒，因此在这里暂停。@{person} 可以让它们继续。",
)


def wakes_left(tx: Transaction, chain_id: str, *, by_mention: bool) -> int:
    """How many more agents a chain may wake."""
    chain, settings = _find(tx, chain_id) or ChainRecord(chain_id), tx.settings
    mentions_left = settings.max_chain_mentions - chain.mention_wakes
    runs_left = settings.max_chain_runs - (_count_runs(tx, chain_id) - chain.earlier_runs)
    return 0 if chain.paused else max(0, min(mentions_left, runs_left) if by_mention else runs_left)


def count_mention_wake(tx: Transaction, chain_id: str) -> None:
    chain = _stored(tx, chain_id)
    tx.change(chains, chain, mention_wakes=chain.mention_wakes + 1)


def pause_chain(tx: Transaction, run: RunRecord, conversation: ConversationRecord) -> None:
    """Pause a chain, and tell whoever started it.

    One notice says so, however many wakes are then held back.
    """
    chain = _stored(tx, run.chain_id)
    if chain.paused:
        return
    person = access_member(tx, run.originator_id)
    text = _PAUSED.say(person.language, person=person.handle)
    notice = post_notice(tx, conversation, InboxKind.CHAIN_PAUSED, text, run_id=run.id)
    notify(
        tx,
        [person.id],
        InboxKind.CHAIN_PAUSED,
        conversation,
        run.agent_id,
        message_id=notice.id,
        run_id=run.id,
    )
    _announce(tx, run, tx.change(chains, chain, paused=True))


def restart_chain(tx: Transaction, run: RunRecord) -> None:
    fresh = {"paused": False, "mention_wakes": 0, "earlier_runs": _count_runs(tx, run.chain_id)}
    _announce(tx, run, tx.change(chains, _stored(tx, run.chain_id), **fresh))
    in_chain = inbox_entries.c.run_id.in_(select(runs.c.id).where(runs.c.chain_id == run.chain_id))
    mark_entries_done(tx, in_chain, inbox_entries.c.kind == InboxKind.CHAIN_PAUSED)


def get_chain(tx: Transaction, actor: Actor, run_id: str) -> Chain:
    run = access_run(tx, actor, run_id)
    return _show(run, _find(tx, run.chain_id) or ChainRecord(run.chain_id))


def _announce(tx: Transaction, run: RunRecord, chain: ChainRecord) -> None:
    append_event(tx, ChainEvent(data=_show(run, chain)), only(run.originator_id))


def _show(run: RunRecord, chain: ChainRecord) -> Chain:
    return Chain(id=chain.id, originator_id=run.originator_id, paused=chain.paused)


def _stored(tx: Transaction, chain_id: str) -> ChainRecord:
    return _find(tx, chain_id) or tx.add(chains, ChainRecord(chain_id))


def _find(tx: Transaction, chain_id: str) -> ChainRecord | None:
    return tx.lookup(ChainRecord, chains, id=chain_id)


def _count_runs(tx: Transaction, chain_id: str) -> int:
    return int(tx.scalar(select(func.count()).where(runs.c.chain_id == chain_id)))
