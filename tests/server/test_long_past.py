"""Lists cost the database no more for all the work that is finished, read and long ago."""

import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from ally.server.core.settings import DAY
from tests.kit.server import Server
from tests.kit.team import Team

LOOK_UPS = {
    "list_tasks": lambda team, attempt: attempt.call("list_tasks"),
    "report": lambda team, _: team.lin.get(f"/projects/{team.scout.project_id}/report"),
    "threads": lambda team, _: team.lin.get("/threads", limit=2),
    "inbox": lambda team, _: team.lin.get("/inbox"),
    "today": lambda team, _: team.lin.get("/today"),
    "sidebar": lambda team, _: team.lin.get("/conversations"),
}


def work(team, *, finish):
    lin = team.lin
    task = lin.task("#general", assignee=team.scout)
    attempt = lin.machine.next_attempt()
    attempt.call("request_review")
    attempt.use(100)
    attempt.finish()
    thread = team.omar.thread(lin.send("#general", "a question"))
    team.omar.send(thread, "@lin an answer")
    if finish:
        lin.change(task, status="done")
        lin.send(thread, "thanks")
        lin.post("/inbox/done")


def instructions(server, look_up):
    """How many of SQLite's instructions the queries of a request take."""
    queries, counted = [], []

    def note(connection, cursor, statement, parameters, context, many):
        if statement.startswith("SELECT"):
            queries.append((statement, parameters))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        look_up()
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    with closing(sqlite3.connect(server.settings.home / "server" / "ally.db")) as database:
        database.execute("SELECT 1 FROM workspaces").fetchall()  # It reads the schema.
        database.set_progress_handler(lambda: counted.append(1), 1)
        for query in queries:
            database.execute(*query).fetchall()
    return len(counted)


def costs(folder, finished):
    with Server(folder) as server, closing(Team(server)) as team:
        for _ in range(finished):
            work(team, finish=True)
        team.lin.machine.go_offline()
        server.clock.advance(8 * DAY)
        for finish in (True, False, False):
            work(team, finish=finish)
        attempt = team.lin.wake("#general", "@scout go")
        return {
            name: instructions(server, lambda look_up=look_up: look_up(team, attempt))
            for name, look_up in LOOK_UPS.items()
        }


@pytest.fixture(scope="module")
def short_and_long(tmp_path_factory):
    return [costs(tmp_path_factory.mktemp("home"), finished) for finished in (2, 20)]


@pytest.mark.parametrize("name", LOOK_UPS)
def test_ten_times_the_past_costs_no_more(short_and_long, name):
    short, long = short_and_long

    assert 0 < long[name] <= 1.1 * short[name]


def test_the_tasks_that_a_list_has_no_room_for_are_counted(team, scout):
    for number in range(1, 54):
        team.lin.task("#general", f"Task {number}")
    attempt = team.lin.wake("#general", "@scout go")

    first, *_, last, rest = attempt.call("list_tasks").splitlines()

    assert '"Task 53"' in first
    assert '"Task 4"' in last
    assert rest == "And 3 more."
