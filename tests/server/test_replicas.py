"""Two servers on one PostgreSQL database and one S3 bucket."""

import asyncio
import copy
import hashlib
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import SimpleNamespace
from unittest.mock import AsyncMock

import psycopg
import pytest
from click.testing import CliRunner

from ally.cli import main
from ally.protocol.events import AgentSignal
from ally.protocol.link import frames
from ally.server.chat.files.blobs import _bucket, bucket_of
from ally.server.consequences import apply_consequences
from ally.server.core.database import Database
from ally.server.core.errors import StartError
from ally.server.core.events.log import EVERYONE, Signalled
from ally.server.core.replicas import CHANNEL, Relay
from ally.server.core.settings import DAY, Settings
from ally.server.core.stores import open_store
from ally.server.integrations.bridges.lease import Lease, renew
from ally.server.integrations.bridges.tables import BridgeRecord, bridges
from ally.server.ops import backups
from ally.server.ops.retention import prune
from tests.kit.api import Api, refused
from tests.kit.balancer import Balancer
from tests.kit.feishu import FakeFeishu
from tests.kit.postgres import Cluster
from tests.kit.previews import Browser, PipedServer, path_of, start, task_with_worktree
from tests.kit.s3 import s3_server
from tests.kit.server import Server
from tests.kit.team import Team
from tests.kit.waiting import until

pytestmark = pytest.mark.postgres


@pytest.fixture(scope="module")
def stores():
    with (
        Cluster() as cluster,
        s3_server("ally") as variables,
        pytest.MonkeyPatch.context() as patch,
    ):
        for name, value in variables.items():
            patch.setenv(name, value)
        yield cluster
    _bucket.cache_clear()  # A worker may come back to this module, to an S3 server on a new port.


@pytest.fixture
def pair(stores, tmp_path):
    """Lin and her machine use the first replica. `far` is Lin again, on the second."""
    shared = {"database_url": stores.new_database(), "files_url": "s3://ally/files"}
    with ExitStack() as stack:
        first, second = (
            stack.enter_context(Server(tmp_path / name, resync_seconds=3600, **shared))
            for name in "ab"
        )
        second.database.clock = first.clock
        team = stack.enter_context(closing(Team(first)))
        assert team.scout
        far = copy.copy(team.lin)
        far.server = second
        yield SimpleNamespace(team=team, lin=team.lin, far=far, first=first, second=second)


def test_each_serves_a_preview_wherever_its_daemon_dials(pair):
    lin, path = pair.lin, path_of(task_with_worktree(pair.lin, pair.team.scout)[0])
    lin.machine.go_offline()
    lin.machine.api.server = pair.second
    pair.second.settings.host = "127.0.0.2"  # For the ports that it opens from now on.
    start(lin, path, lin.machine.connect())
    url = lin.post(f"{path}/links").url
    ports = [each.settings.port for each in (pair.first, pair.second)]

    with Balancer(ports) as balancer, PipedServer(lin.machine, balancer.url):
        browser = Browser(url)
        pair.far.post(f"{path}/links")  # Its port is open by the time that it answers.
        for origin in (browser.origin, browser.origin.replace("127.0.0.1", "127.0.0.2")):
            answers = [browser.post(origin, headers={"Cookie": browser.cookie}) for _ in range(8)]
            assert {each.status_code for each in answers} == {200}


def test_what_is_sent_to_one_reaches_a_browser_and_a_daemon_on_the_other(pair):
    lin, far = pair.lin, pair.far
    lin.machine.connect()
    near_events, far_events = lin.events(), far.events(signals=True)
    far_events.through("caught_up")

    far.send("#general", "@scout go")
    near_events.through("message.created", text="@scout go")
    attempt = lin.machine.next_attempt()
    long = "流" * 30_000
    lin.machine.send(frames.StreamedText(attempt_id=attempt.id, text=long))
    far_events.through("run.text", text=long)
    attempt.api.server = pair.second
    attempt.call("send_message", text="by the other replica")
    attempt.finish("done")
    far_events.through("message.created", text="done")

    lin.machine.serving(lambda: far.command("#general", "/fork"), {"engine_session_id": "copy"})
    pair.second.restart()
    assert far.list("/machines")[0].online
    far_events = far.events()
    lin.post("/sign-out")
    assert far_events.close_code() == 4401


def test_no_address_is_remembered_that_only_one_would_know(pair):
    with refused("address_of_replicas"):
        Api(pair.first, pair.first.login.token).put("/address", url="https://ally.example.test")


def test_files_lie_in_the_bucket_and_are_backed_up_from_there(pair, tmp_path):
    content = bytes(range(256)) * 30_000
    file = pair.lin.upload("big.bin", content)
    shutil.rmtree(pair.first.settings.folder / "copies")
    assert pair.far.raw("GET", f"/files/{file.id}").content == content

    backups.back_up(pair.first.settings, tmp_path / "backup.tar")
    backups.restore(Settings(home=tmp_path / "alone"), tmp_path / "backup.tar")
    with Server(tmp_path / "alone") as pair.far.server:
        assert pair.far.raw("GET", f"/files/{file.id}").content == content
    for days in (31, 2):
        pair.first.clock.advance(days * DAY)
        pair.first.wait_for(prune(pair.first.database))
    with pytest.raises(FileNotFoundError):
        bucket_of(pair.first.settings).stored_at(hashlib.sha256(content).hexdigest())
    with pytest.raises(StartError, match="s3://absent"), Server(tmp_path, files_url="s3://absent"):
        pass


def test_when_postgres_restarts_lost_hints_are_made_up_for(pair, stores):
    lin, far = pair.lin, pair.far
    other = copy.copy(far)
    other.token = (token := lin.post("/tokens", name="other")).token
    events, others = far.events(signals=True), other.events(signals=True)
    for each in (events, others):
        each.through("caught_up")
    pair.first.database.hints.pass_on = None
    lin.send("#general", "nobody was told")
    lin.delete(f"/tokens/{token.id}")

    stores.crash()
    with refused("store_unavailable", 503):
        far.get("/health")
    assert far.raw("GET", "/health/live").status_code == 204
    stores.start()

    events.through("message.created", text="nobody was told")
    assert others.close_code() == 4401


def test_a_state_that_comes_back_within_one_batch_is_the_last_that_the_other_hears(pair):
    events, workspace_id = pair.far.events(signals=True), pair.lin.get("/workspace").id
    events.through("caught_up")

    async def one_after_another():
        for agent_id, state in (("a", "idle"), ("a", "working"), ("a", "idle"), ("end", "idle")):
            signal = AgentSignal(data={"agent_id": agent_id, "state": state})
            pair.first.database.hints.publish(Signalled.of(workspace_id, signal, EVERYONE))

    pair.first.wait_for(one_after_another())

    *_, last, _ = events.through("agent.presence", agent_id="end")
    assert last.data == {"agent_id": "a", "state": "idle"}


def test_a_hint_that_cannot_be_read_leaves_no_replica_deaf(pair):
    events = pair.far.events(signals=True)
    events.through("caught_up")
    with psycopg.connect(pair.first.settings.database_url, autocommit=True) as connection:
        connection.execute(f"NOTIFY {CHANNEL}, 'nonsense'")

    pair.lin.send("#general", "still heard")

    events.through("message.created", text="still heard")


def test_a_replica_that_freezes_in_a_write_does_not_stop_its_workspace(
    stores, tmp_path, monkeypatch
):
    holding, thawed = threading.Event(), threading.Event()

    def freeze(tx):
        holding.set()
        thawed.wait(60)

    with Server(tmp_path, database_url=stores.new_database()) as server:
        lin = Team(server).lin
        monkeypatch.setattr("ally.server.core.postgres.SILENT_WRITER_SECONDS", 0.5)
        with closing(open_store(server.settings)) as store, ThreadPoolExecutor(1) as pool:
            other = Database(store, server.settings, server.clock, apply_consequences)
            frozen = pool.submit(asyncio.run, other.write(lin.get("/workspace").id, freeze))
            try:
                assert holding.wait(30)
                assert lin.send("#general", "not held up").seq == 1
            finally:
                thawed.set()
            assert "idle-in-transaction" in str(frozen.exception())


def test_a_sqlite_workspace_moves_with_its_files_wherever_they_lie(stores, tmp_path):
    with Server(tmp_path) as server:
        lin = Team(server).lin
        files = [lin.upload("a", b"in the home")]
    with Server(tmp_path, files_url="s3://ally/moved") as lin.server:
        files.append(lin.upload("b", b"in the bucket"))
    stored = {"database_url": stores.new_database(), "files_url": "s3://ally/moved"}
    variables = {f"ALLY_{name.upper()}": value for name, value in stored.items()}

    moved = CliRunner().invoke(main, "migrate-store", env=variables | {"ALLY_HOME": str(tmp_path)})

    assert moved.exit_code == 0, moved.output
    with Server(tmp_path / "elsewhere", **stored) as lin.server:
        contents = [lin.raw("GET", f"/files/{file.id}").content for file in files]
    assert contents == [b"in the home", b"in the bucket"]


def test_one_replica_holds_a_bridge_and_the_other_takes_it_over(pair):
    with FakeFeishu(pair.first.clock) as feishu:
        pair.team.lin.put("/feishu", **feishu.credentials)
        lin, group = feishu.user("Lin"), feishu.group()
        lin.link(pair.far.post("/feishu/link-codes").code).say("{bot} /bind #general", group)
        group.shows("now mirrors")
        for number, person in enumerate((pair.team.lin, pair.far)):
            person.send("#general", f"through replica {number}")
            group.shows(f"through replica {number}")
            assert person.get("/feishu").app.health.connected
        assert len(feishu.calls["endpoint"]) == 2  # The check at set-up, and the holder.

        # Whichever holds it now, it changes hands.
        for server in (pair.first, pair.second):
            server.restart()
            pair.second.database.clock = pair.first.clock
        pair.team.lin.send("#general", "after the handover")
        group.shows("after the handover")
        until(lambda: pair.far.get("/feishu").app.health.connected, "the connection")
        assert (len(feishu.sockets), group.count("through replica")) == (1, 2)


def renew_bridge(tx):
    """As its holder does, every few seconds."""
    [bridge] = tx.matching(BridgeRecord, bridges, workspace_id=tx.workspace_id)
    renew(tx, bridge, caught_up_at=tx.now)


@pytest.mark.parametrize("ahead", [0, 30 * DAY], ids=["on_time", "clock_ahead"])
def test_the_bridge_of_a_replica_that_dies_moves_once_its_lease_is_out(
    stores, tmp_path, monkeypatch, ahead
):
    url = stores.new_database()
    heir = Server(tmp_path / "heir", database_url=url, bridge_lease_seconds=2.5)
    doomed = Server(tmp_path / "doomed", database_url=url, bridge_lease_seconds=120)
    heir.clock = doomed.clock
    with FakeFeishu(doomed.clock) as feishu, ExitStack() as life:
        person = Team(life.enter_context(doomed)).lin
        person.put("/feishu", **feishu.credentials)
        lin, group = feishu.link(person), feishu.group()
        lin.say("{bot} /bind #general", group)
        group.shows("now mirrors")

        with heir as person.server:
            if ahead:
                workspace_id = person.get("/workspace").id
                heir.clock.advance(ahead)
                heir.wait_for(heir.database.write(workspace_id, renew_bridge))
            with monkeypatch.context() as death:
                death.setattr(Lease, "release", AsyncMock())  # The dead give nothing back.
                life.close()
            heir.advance(-ahead)
            heir.clock.advance(1)
            lin.write("said to nobody", group)
            person.send("#general", "sent by nobody")
            until(lambda: not feishu.sockets, "its socket to close")
            assert len(feishu.calls["endpoint"]) == 2  # The check at set-up, and the first holder.

            heir.clock.advance(120)

            group.shows("sent by nobody")
            until(lambda: "said to nobody" in person.texts("#general"), "the gap to be filled")
            until(lambda: person.get("/feishu").app.health.connected, "the new connection")
            assert person.texts("#general")[1:] == ["sent by nobody", "said to nobody"]
            assert (group.count("now mirrors"), group.count("sent by nobody")) == (1, 1)


def test_the_clients_of_a_replica_that_cannot_listen_miss_nothing(stores, tmp_path, monkeypatch):
    url, connect = stores.new_database(), Relay._connect
    near = Server(tmp_path / "near", database_url=url)
    deaf = Server(tmp_path / "deaf", database_url=url, resync_seconds=0.1)
    deaf.clock = near.clock

    async def refuse_the_deaf(relay):
        if relay._database is deaf.database:
            raise psycopg.OperationalError("too many connections")
        return await connect(relay)

    def its_connections(doing="pid"):
        with psycopg.connect(url, autocommit=True) as connection:
            query = f"SELECT {doing} FROM pg_stat_activity WHERE application_name = %s"
            return connection.execute(query, [deaf.database.replica_id]).fetchall()

    with near, deaf, closing(Team(near)) as team:
        lin, far, other = team.lin, copy.copy(team.lin), copy.copy(team.lin)
        assert team.scout
        far.server = other.server = lin.machine.api.server = deaf
        other.token = (token := lin.post("/tokens", name="other")).token
        lin.machine.connect()
        events, others = far.events(signals=True), other.events(signals=True)
        for each in (events, others):
            each.through("caught_up")

        with monkeypatch.context() as outage:
            outage.setattr(Relay, "_connect", refuse_the_deaf)
            until(lambda: not its_connections("pg_terminate_backend(pid)"), "it to be cut off")
            lin.send("#general", "@scout go")
            lin.delete(f"/tokens/{token.id}")

            events.through("message.created", text="@scout go")
            attempt = lin.machine.next_attempt()
            assert (others.close_code(), its_connections()) == (4401, [])

        until(its_connections, "it to connect again")
        lin.post(f"/runs/{attempt.run_id}/cancel")
        lin.send("#general", "afterwards")
        assert lin.machine.expect("stop").attempt_id == attempt.id
        later = events.through("message.created", text="afterwards")
        assert "@scout go" not in [
            each.data.text for each in later if each.type == "message.created"
        ]
