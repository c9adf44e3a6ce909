"""Verbs that can take access away. The runs and schedules that relied on it end with it."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from ally.server.core.transaction import Transaction
from ally.server.dispatch.endings import withdraw_run
from ally.server.people.actors import Actor
from ally.server.runs.permissions import has_standing
from ally.server.runs.queries import runs_where
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.schedules.fire import keeps_standing
from ally.server.tasks.schedules.queries import schedules_where
from ally.server.tasks.schedules.tables import schedules

P = ParamSpec("P")
T = TypeVar("T")


def narrowing(
    verb: Callable[Concatenate[Transaction, Actor, P], T],
) -> Callable[Concatenate[Transaction, Actor, P], T]:
    def then_withdraw(tx: Transaction, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
        result = verb(tx, actor, *args, **kwargs)
        for run in runs_where(tx, runs.c.state.in_(LIVE)):
            if not has_standing(tx, run):
                withdraw_run(tx, run)
        for schedule in schedules_where(tx, schedules.c.next_run_at.is_not(None)):
            keeps_standing(tx, schedule)
        return result

    return then_withdraw
