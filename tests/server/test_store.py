"""The database: its schema, its transactions, and what stops a server from starting."""

import threading
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import bindparam, select, text
from sqlalchemy.exc import IntegrityError, OperationalError

from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.errors import StartError
from ally.server.core.ids import Secret
from ally.server.core.prepared import Prepared
from ally.server.core.schema import metadata
from ally.server.core.settings import DAY, load_settings
from ally.server.core.sqlite import SqliteStore
from tests.kit.api import refused
from tests.kit.postgres import Cluster
from tests.kit.server import Server
from tests.kit.team import Team
from tests.kit.waiting import PATIENCE_SECONDS


def execute(team, statement):
    workspace_id = Secret.parse(team.lin.token).workspace_id
    write = team.server.database.write(workspace_id, lambda tx: tx.execute(text(statement)))
    team.server.wait_for(write)


def test_the_migrations_build_exactly_the_schema_that_the_code_uses(server):
    def differences(connection):
        # The search index has no portable description; the search tests cover it.
        portable = {"include_name": lambda name, *_: not str(name).startswith("search_index")}
        return compare_metadata(MigrationContext.configure(connection, opts=portable), metadata)

    assert server.wait_for(server.database.read_all_workspaces(differences)) == []


def test_a_prepared_statement_answers_and_fails_as_an_ordinary_one(team):
    ids = [team.lin.send("#general", text).id for text in ("one", "@lin two", "三")]
    among = select(messages).where(messages.c.id.in_(bindparam("ids")), ~messages.c.deleted)
    newest = among.where(messages.c.kind.in_(["text"])).order_by(messages.c.seq.desc()).limit(2)
    prepared = Prepared(newest)

    def compare(tx):
        for wanted in ([], ids[:1], ids, ids[1:]):
            found = tx.all(MessageRecord, prepared, ids=wanted)
            assert [each.id for each in found] == wanted[::-1][:2]
            assert found == [MessageRecord(**row._asdict()) for row in tx.rows(newest, ids=wanted)]
        assert tx.lookup(MessageRecord, messages, id=ids[2], run_id=None) == found[0]
        assert tx.lookup(MessageRecord, messages, id=ids[2], author_id=None) is None
        tx.add(messages, found[0])

    workspace_id = Secret.parse(team.lin.token).workspace_id
    with pytest.raises(IntegrityError):
        team.server.wait_for(team.server.database.write(workspace_id, compare))


@pytest.mark.postgres
def test_a_connection_lost_within_a_savepoint_is_an_outage_and_no_fault_of_ours(tmp_path):
    def lose_it(tx):
        with tx.savepoint():
            tx.execute(text("SELECT pg_terminate_backend(pg_backend_pid())"))

    with Cluster() as cluster, Server(tmp_path, database_url=cluster.new_database()) as server:
        workspace_id = Secret.parse(server.login.token).workspace_id
        with pytest.raises(OperationalError):
            server.wait_for(server.database.write(workspace_id, lose_it))


def test_everything_survives_a_restart(team_with):
    team = team_with()
    file = team.lin.upload("a.txt", b"kept")
    sent, admin = team.lin.send("#general", "kept", file_ids=[file.id]), team.server.login

    team.server.restart()

    assert team.lin.messages("#general") == [sent]
    assert team.lin.raw("GET", f"/files/{file.id}").content == b"kept"
    assert team.server.login == admin


def test_older_code_refuses_a_newer_database(team_with):
    team = team_with()
    execute(team, "UPDATE alembic_version SET version_num = '9999'")

    with pytest.raises(StartError, match="newer Ally"):
        team.server.restart()


def test_two_servers_cannot_open_one_sqlite_file(tmp_path):
    with Server(tmp_path), pytest.raises(StartError, match="Another Ally server"), Server(tmp_path):
        pass


def test_a_write_whose_caller_gives_up_leaves_the_writer_alive(tmp_path):
    with closing(SqliteStore(tmp_path / "ally.db")) as store:
        given_up = threading.Event()
        store.write(lambda _: given_up.wait(PATIENCE_SECONDS)).cancel()
        following = store.write(lambda _: "written")
        given_up.set()

        assert following.result(PATIENCE_SECONDS) == "written"


def test_a_full_database_gives_an_error_and_stays_sound(tmp_path):
    with Server(tmp_path) as server:
        team = Team(server)
        team.lin.send("#general", "before")
        execute(team, "PRAGMA max_page_count = 1")

        with refused("store_unavailable", 503):
            team.lin.send("#general", "x" * 60_000)

        execute(team, "PRAGMA max_page_count = 100000")
        team.lin.send("#general", "after")
        assert [(m.seq, m.text) for m in team.lin.messages("#general")] == [
            (1, "before"),
            (2, "after"),
        ]


@pytest.mark.parametrize(
    ("settings", "sentence"),
    [
        ({"database_url": "mysql://x"}, "ALLY_DATABASE_URL must be"),
        ({"database_url": "postgresql://ally:hunter2@/x?host=/nonexistent"}, "Cannot open the"),
    ],
)
def test_a_bad_database_is_explained(tmp_path, settings, sentence):
    with pytest.raises(StartError, match=sentence) as caught, Server(tmp_path, **settings):
        pass

    assert "hunter2" not in str(caught.value)


def test_a_file_that_is_no_database_is_explained_and_left_alone(tmp_path):
    (tmp_path / "server").mkdir()
    (tmp_path / "server" / "ally.db").write_text("not a database " * 100)

    with pytest.raises(StartError, match="not a database"), Server(tmp_path):
        pass

    assert (tmp_path / "server" / "ally.db").read_text() == "not a database " * 100


def test_a_bad_setting_is_named(monkeypatch):
    monkeypatch.setenv("ALLY_LEASE_SECONDS", "soon")

    with pytest.raises(StartError, match="ALLY_LEASE_SECONDS cannot be 'soon'"):
        load_settings()


def test_a_time_that_is_set_to_mean_never_breaks_nothing(team_with):
    team = team_with(invite_seconds=999_999_999_999, wake_seconds="inf", run_timeout_seconds="inf")

    assert team.omar
    assert team.scout
    assert team.lin.wake("#general", "@scout go").start.timeout_seconds == 36_500 * DAY
