import sqlite3
import stat
from contextlib import closing

import pytest

from ally.daemon.runs.outbox import open_outbox
from ally.errors import DaemonError
from ally.protocol.link.updates import Completed, RunUpdate, TurnStarted

STARTED = TurnStarted(engine_session_id="session")
DONE = Completed(text="done")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "outbox.sqlite"


def pending(outbox, machine_id="laptop"):
    position, found = 0, []
    while row := outbox.next_after(machine_id, position):
        position, report = row.position, RunUpdate.model_validate_json(row.frame)
        found.append((report.attempt_id, report.number, report.news))
    return found


def test_reports_outlast_a_restart_in_order(path):
    with open_outbox(path) as outbox:
        outbox.begin("laptop", "a")
        outbox.begin("laptop", "b")
        outbox.append("a", STARTED)
        outbox.append("b", STARTED)
        outbox.append("a", DONE)

    with open_outbox(path) as outbox:
        assert pending(outbox) == [("a", 1, STARTED), ("b", 1, STARTED), ("a", 2, DONE)]
        assert outbox.unended() == ["b"]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_an_attempt_is_kept_until_its_ending_is_acknowledged(path):
    with open_outbox(path) as outbox:
        outbox.begin("laptop", "a")
        outbox.append("a", STARTED)
        sent = outbox.next_after("laptop", 0).position
        outbox.acknowledge("a", 1)
        outbox.append("a", DONE)
        outbox.acknowledge("a", 1)

        assert outbox.next_after("laptop", sent)
        assert (pending(outbox), outbox.attempt_ids("laptop")) == ([("a", 2, DONE)], ["a"])
        outbox.acknowledge("a", 2)
        assert (pending(outbox), outbox.attempt_ids("laptop")) == ([], [])


def test_one_servers_reports_wait_while_the_home_is_signed_in_to_another(path):
    with open_outbox(path) as outbox:
        outbox.begin("at work", "a")
        outbox.append("a", DONE)

        assert (pending(outbox, "at home"), outbox.attempt_ids("at home")) == ([], [])
        assert pending(outbox, "at work") == [("a", 1, DONE)]


def test_a_newer_outbox_is_refused(path):
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")

    with pytest.raises(DaemonError, match="newer Ally"), open_outbox(path):
        pass


def test_a_damaged_outbox_is_named_and_left_as_it_is(path):
    path.write_text("not a database" * 100)

    with pytest.raises(DaemonError, match=r"outbox\.sqlite is damaged"), open_outbox(path):
        pass
    assert path.read_text() == "not a database" * 100
