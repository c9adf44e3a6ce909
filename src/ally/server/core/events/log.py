"""Appending to the event log and reading it back, and sending signals, which are not logged."""

import json
from dataclasses import dataclass
from types import SimpleNamespace

from sqlalchemy import bindparam, func, select

from ally.protocol.base import Resource
from ally.protocol.events import Event, Signal
from ally.server.core.events.tables import events
from ally.server.core.hints import Hint
from ally.server.core.prepared import Prepared
from ally.server.core.transaction import Transaction

_AFTER = Prepared(
    select(events)
    .where(
        events.c.workspace_id == bindparam("workspace_id"), events.c.position > bindparam("after")
    )
    .order_by(events.c.position)
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class Audience:
    """Who gets a frame: the readers of a channel or DM *when it is sent*, and some named people.

    With neither, it is the whole workspace.
    """

    home_id: str | None = None
    member_ids: tuple[str, ...] = ()
    within_id: str | None = None  # A channel or DM that the named must still be able to read.


EVERYONE = Audience()


def only(*member_ids: str, within_id: str | None = None) -> Audience:
    return Audience(member_ids=member_ids, within_id=within_id)


@dataclass(frozen=True)
class LogEntry:
    """A frame, encoded once for all who receive it. A signal has no position."""

    position: int | None
    frame: str
    audience: Audience


@dataclass(frozen=True)
class Signalled(Hint):
    entry: LogEntry

    @classmethod
    def of(cls, workspace_id: str, signal: Signal, audience: Audience) -> "Signalled":
        return cls(workspace_id, LogEntry(None, signal.model_dump_json(), audience))


def append_event(
    tx: Transaction, event: Event, audience: Audience, subject_id: str | None = None
) -> None:
    tx.position += 1
    tx.insert(
        events,
        {
            "workspace_id": tx.workspace_id,
            "position": tx.position,
            "type": event.type,
            "data": event.data.model_dump_json(),
            "home_id": audience.home_id,
            "member_ids": audience.member_ids,
            "within_id": audience.within_id,
            "subject_id": subject_id,
            "created_at": tx.now,
        },
    )


def rewrite_events(tx: Transaction, subject_id: str, data: Resource) -> None:
    tx.execute(
        events.update().where(events.c.subject_id == subject_id), data=data.model_dump_json()
    )


def amend_events(tx: Transaction, subject_id: str, **fields: str) -> None:
    """Replace some fields in a subject's events, and leave the rest as it was at the time."""
    own = {"workspace_id": tx.workspace_id, "subject_id": subject_id}
    for position, data in tx.rows(select(events.c.position, events.c.data).filter_by(**own)):
        amended = json.dumps(json.loads(data) | fields, ensure_ascii=False)
        tx.execute(events.update().filter_by(**own, position=position).values(data=amended))


def send_signal(tx: Transaction, signal: Signal, audience: Audience) -> None:
    tx.hints.append(Signalled.of(tx.workspace_id, signal, audience))


def replays_from(tx: Transaction) -> int:
    """The earliest position that a client can resume after."""
    kept = tx.scalar(select(func.min(events.c.position)).filter_by(workspace_id=tx.workspace_id))
    return int(max(tx.position - tx.settings.max_replay, kept - 1 if kept else tx.position))


def read_log(tx: Transaction, after: int, limit: int) -> list[LogEntry]:
    rows = tx.all(SimpleNamespace, _AFTER, workspace_id=tx.workspace_id, after=after, most=limit)
    return [
        LogEntry(
            row.position,
            f'{{"position":{row.position},"type":"{row.type}","data":{row.data}}}',
            Audience(row.home_id, row.member_ids, row.within_id),
        )
        for row in rows
    ]
