"""What "since I last looked" means.

Looks that follow each other closely are one visit, and the list keeps its start for all of it. So
neither a reload nor a second device takes away what one is reading.
"""

from datetime import datetime

from ally.protocol.today import Seen
from ally.server.core.settings import DAY, MINUTE
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.today.tables import VisitRecord, visits

VISIT_GAP_SECONDS = 30 * MINUTE
FIRST_VISIT_SECONDS = 7 * DAY


def last_looked(tx: Transaction, actor: Actor) -> datetime:
    return _start_of_list(tx, _last_visit(tx, actor))


def mark_seen(tx: Transaction, actor: Actor, seen: Seen) -> None:
    """Note that the actor has seen Today as it stood at some time. An older view undoes nothing."""
    visit = _last_visit(tx, actor)
    since = _start_of_list(tx, visit)
    through = max(min(seen.as_of, tx.now), visit.seen_through if visit else since)
    tx.execute(visits.delete().filter_by(id=actor.member_id))
    tx.add(visits, VisitRecord(actor.member_id, through if seen.clear else since, through, tx.now))


def _last_visit(tx: Transaction, actor: Actor) -> VisitRecord | None:
    """One that lies far ahead was made under a wrong clock, and would hide all until then."""
    visit = tx.lookup(VisitRecord, visits, id=actor.member_id)
    return visit if visit and visit.looked_at < tx.later(MINUTE) else None


def _start_of_list(tx: Transaction, visit: VisitRecord | None) -> datetime:
    if visit is None:
        return tx.later(-FIRST_VISIT_SECONDS)
    return visit.since if visit.looked_at > tx.later(-VISIT_GAP_SECONDS) else visit.seen_through
