"""A workspace with a past: one day's work is done through the API, and then stored for each day."""

import re
import sqlite3
from collections.abc import Iterator
from datetime import date, timedelta
from types import SimpleNamespace
from typing import Any

import httpx

from benchmarks.seeding import database_of
from benchmarks.servers import Ally, sentence
from tests.kit.team import Team

# The tables that a day's work adds to, less the event log and the search index.
TABLES = (
    *("conversations", "source_chains", "participants", "read_cursors", "messages"),
    *("tasks", "runs", "attempts", "usage", "inbox_entries"),
)
DAY_IN_MICROSECONDS = 24 * 3600 * 10**6
ID = re.compile(r"[a-z]+_[0-9a-f]{24}")

Record = dict[str, Any]


def team_on(ally: Ally) -> Team:
    """The tests' named people, on a server in a process of its own."""
    place, http = ally.installation, httpx.Client(trust_env=False, timeout=60)
    team = Team(SimpleNamespace(url=place.url, login=place.login, http=http))
    team.closing.append(http.close)
    return team


def work_for(ally: Ally, team: Team, days: int) -> None:
    """The last of the days is today. What a day leaves open stays open."""
    general = team.lin.conversation("#general")
    team.omar.send(general, "@lin hello")
    team.lin.wake(general, f"@{team.scout.handle} hello").finish()
    with database_of(ally) as database:
        newest = {table: _last_rowid(database, table) for table in TABLES}
    _work_a_day(team)
    team.lin.machine.disconnect()
    ally.stop()
    with database_of(ally) as database:
        _repeat(database, newest, general.id, days)
    ally.start()


def _work_a_day(team: Team) -> None:
    """Ten tasks, ten threads and ten answers. Lin leaves some of each kind for later."""
    lin, omar = team.lin, team.omar
    for number in range(8):
        task = lin.task("#general", sentence()[:50], team.scout, description=sentence())
        attempt = lin.machine.next_attempt()
        attempt.call("request_review", text=sentence())
        attempt.use(20_000)
        attempt.finish(sentence())
        if number >= 2:
            lin.change(task, status="done")
    for _ in range(2):
        omar.task("#general", sentence()[:50], description=sentence())
    for number in range(10):
        thread = omar.thread(lin.send("#general", sentence()))
        reply = omar.send(thread, f"@lin {sentence()}")
        if number >= 2:
            lin.put(f"/conversations/{thread.id}/read", seq=reply.seq)
        attempt = lin.wake("#general", f"@scout {sentence()}")
        attempt.use(5_000)
        attempt.finish(sentence())


def _repeat(database: sqlite3.Connection, newest: dict[str, int], home_id: str, days: int) -> None:
    """Put a copy for each day in place of the rows that follow `newest`, oldest first."""
    day = {table: list(_take_after(database, table, rowid)) for table, rowid in newest.items()}
    ids = {row["id"] for rows in day.values() for row in rows if "id" in row}
    said = sum(row["conversation_id"] == home_id for row in day["messages"])
    [events] = database.execute("SELECT max(position) FROM workspaces").fetchone()
    counted = {"position": events, "written_position": events, "number": len(day["tasks"])}

    def copy(row: Record, before: int) -> Record:
        """A row as it would be with this many days before its own."""
        ago = days - 1 - before
        mark = f"{ago:04}" if ago else ""  # Today's rows keep their ids, which others refer to.
        by_day = dict(counted)
        if row.get("conversation_id") == home_id:
            by_day |= dict.fromkeys(("seq", "first_seq", "last_seq"), said)
        new = {name: _moved(value, ids, mark, ago) for name, value in row.items()}
        new |= {name: row[name] + before * by_day[name] for name in by_day.keys() & row.keys()}
        new |= {name: row[name] + mark for name in ("client_id", "token_digest") if row.get(name)}
        if "day" in row:
            new["day"] = str(date.fromisoformat(row["day"]) - timedelta(ago))
        if row.get("kind") == "task":
            number = int(row["name"]) + before * by_day["number"]
            new |= {"name": str(number), "key": f"{home_id}/{number}"}
        return new

    for table, rows in day.items():
        insert = f"INSERT INTO {table} VALUES ({', '.join(f':{name}' for name in rows[0])})"
        database.executemany(insert, (copy(row, each) for each in range(days) for row in rows))
    database.execute("UPDATE workspaces SET position = position + ?", (days * events,))
    grown = "UPDATE conversations SET last_seq = last_seq + ? WHERE id = ?"
    database.execute(grown, ((days - 1) * said, home_id))


def _moved(value: object, ids: set[str], mark: str, days_ago: int) -> object:
    """A time is moved back, and each of the day's ids gets the mark."""
    if isinstance(value, int) and value > 10_000 * DAY_IN_MICROSECONDS:
        return value - days_ago * DAY_IN_MICROSECONDS
    if isinstance(value, str) and "_" in value:
        return ID.sub(lambda found: found[0] + mark * (found[0] in ids), value)
    return value


def _last_rowid(database: sqlite3.Connection, table: str) -> int:
    return database.execute(f"SELECT max(rowid) FROM {table}").fetchone()[0] or 0


def _take_after(database: sqlite3.Connection, table: str, rowid: int) -> Iterator[Record]:
    return map(dict, database.execute(f"DELETE FROM {table} WHERE rowid > ? RETURNING *", (rowid,)))
