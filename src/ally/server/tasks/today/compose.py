"""Today. It takes the same number of queries however much there is, and changes nothing."""

from ally.protocol.today import Today
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.today.concern import concern_of
from ally.server.tasks.today.costs import with_costs
from ally.server.tasks.today.needs import count_mentions, list_needs
from ally.server.tasks.today.visits import last_looked
from ally.server.tasks.today.work import has_ever_run, list_finished, list_running


def get_today(tx: Transaction, actor: Actor) -> Today:
    concern, since = concern_of(tx, actor), last_looked(tx, actor)
    needs, more_needs = list_needs(tx, actor, concern)
    running, more_running = list_running(tx, actor, concern)
    finished, more_finished = list_finished(tx, actor, concern, since)
    has_run = has_ever_run(tx, concern)
    today = Today(
        needs_you=needs,
        running=running,
        finished=finished,
        has_more=more_needs or more_running or more_finished,
        mentions=count_mentions(tx, actor),
        since=since,
        as_of=tx.now,
        is_new=not (has_run or needs or finished),
    )
    return with_costs(tx, actor, today)
