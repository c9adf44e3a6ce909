"""Reading a run's stored steps, a page at a time, with no access check."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import ColumnElement, Select, func, select

from ally.protocol.runs import Step, StepKind, StepState
from ally.server.core.transaction import Transaction
from ally.server.runs.tables import attempts, steps

T = TypeVar("T")

_ATTEMPTS_IN_ORDER = (attempts.c.started_at, attempts.c.id)
_STEPS_IN_ORDER = (steps.c.number, steps.c.key)


def step_key(attempt_id: str, own_key: str) -> str:
    """The key that readers get for a step. The engine's own is unique only in its attempt."""
    return f"{attempt_id}/{own_key}"[:200]


@dataclass(frozen=True)
class StoredSteps:
    """The steps of an agent or of one subagent, oldest first."""

    tx: Transaction
    subagent_id: str | None
    in_attempts: ColumnElement[bool]
    hidden: tuple[StepKind, ...] = ()

    def read(self, offset: int, most: int | None) -> tuple[list[Step], int]:
        """Read some steps, and count all. Each attempt's are in order in the index."""
        found, total = list[Step](), 0
        for attempt_id, going, count in self._attempts():
            wanted = count if most is None else most - len(found)
            if wanted and offset < total + count:
                query = self._select(steps.c.step, attempt_id).order_by(*_STEPS_IN_ORDER)
                page = self.tx.scalars(query.offset(max(offset - total, 0)).limit(wanted))
                found += [_settled(step, attempt_id, going) for step in page]
            total += count
        return found, total

    def is_empty(self) -> bool:
        return not self._attempts()

    def keys(self) -> Iterator[str]:
        for attempt_id, _, _ in self._attempts():
            query = self._select(steps.c.key, attempt_id).order_by(*_STEPS_IN_ORDER)
            for stored in self.tx.scalars(query):
                yield step_key(attempt_id, stored.partition("/")[2])

    def last_message(self) -> str:
        for attempt_id, _, _ in reversed(self._attempts()):
            said = self._select(steps.c.step, attempt_id).where(steps.c.kind == StepKind.MESSAGE)
            newest = said.order_by(*(each.desc() for each in _STEPS_IN_ORDER)).limit(1)
            if step := self.tx.scalar(newest):
                return str(step.output)
        return ""

    def _attempts(self) -> list[tuple[str, bool, int]]:
        """Each attempt's id, whether it is still going, and how many of the steps it has."""
        count = self._select(func.count(), attempts.c.id).scalar_subquery()
        query = select(attempts.c.id, attempts.c.open, count).where(self.in_attempts)
        return [row for row in self.tx.rows(query.order_by(*_ATTEMPTS_IN_ORDER)) if row[2]]

    def _select(self, column: ColumnElement[T], attempt_id: str | ColumnElement[str]) -> Select[T]:
        query = select(column).where(
            steps.c.subagent_id == self.subagent_id, steps.c.attempt_id == attempt_id
        )
        # Named, so that a step whose kind was not stored is hidden too.
        shown = [kind for kind in StepKind if kind not in self.hidden]
        return query.where(steps.c.kind.in_(shown)) if self.hidden else query


def latest_of_session(
    tx: Transaction, session_id: str, kind: StepKind, most: int | None = None
) -> list[Step]:
    """The last steps of one kind that a session's agent and subagents took, oldest first."""
    query = (
        select(steps.c.step)
        .join_from(steps, attempts)
        .where(attempts.c.session_id == session_id, steps.c.kind == kind)
        .order_by(*(each.desc() for each in (*_ATTEMPTS_IN_ORDER, *_STEPS_IN_ORDER)))
    )
    return tx.scalars(query.limit(most))[::-1]


def _settled(step: Step, attempt_id: str, going: bool) -> Step:
    """Give a step its key in the run, and fail it if its attempt ended first."""
    cut_short = step.state is StepState.RUNNING and not going
    state = StepState.FAILED if cut_short else step.state
    return step.model_copy(update={"key": step_key(attempt_id, step.key), "state": state})
