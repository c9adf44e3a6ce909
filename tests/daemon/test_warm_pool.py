"""The bounds on warm engines, and a reply that does not wait for its engine's exit."""

import os
import subprocess
from threading import Event
from unittest.mock import AsyncMock, Mock

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from ally.daemon.engines.slot import EngineSlot
from ally.daemon.hosting import sandbox
from ally.protocol.errands.engines import ListSessions
from ally.protocol.link.frames import Hello
from ally.protocol.link.updates import Completed, TurnStarted
from tests.kit.daemon import processes_in
from tests.kit.link import PROJECT
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.usefixtures("fake_codex", "unprobed")


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr("ally.daemon.runs.warm_pool.LOOK_SECONDS", 0.02)


@pytest.fixture
def starts(fake_codex, folder):
    """How many engines have been started."""
    (log := fake_codex.with_name("starts")).touch()
    return lambda: len(log.read_text())


def run(server, session_id, prompt="hello"):
    return server.start(prompt, session_id=session_id, agent_id="scout")


def test_only_the_latest_are_kept(daemon, server, starts, home):
    daemon.start()
    for number, session_id in enumerate(["one", "two"], 1):
        server.warm(session_id)
        until(lambda number=number: starts() == number, "its engine")
    server.warm("one")
    server.warm("three")
    until(lambda: starts() == 3, "the third engine")

    assert len(list(home.runs.iterdir())) == 2
    assert all(run(server, each).ending for each in ("one", "three"))
    assert starts() == 3
    assert run(server, "two").ending
    assert starts() == 4


def test_an_idle_agent_has_no_process_and_writing_to_it_keeps_one(daemon, server, starts, folder):
    daemon.start()
    server.warm("lins")
    until(starts, "the engine")

    daemon.clock.sleep(170)
    server.warm("lins")
    assert run(server, "omars").ending  # By now the daemon has had the order.
    daemon.clock.sleep(100)
    assert run(server, "lins").ending
    assert starts() == 2

    server.warm("lins")
    until(lambda: starts() == 3, "the next engine")
    daemon.clock.sleep(181)
    until(lambda: not processes_in(folder), "it to end")
    until(lambda: not any(daemon.home.runs.iterdir()), "its folder to go")


def test_one_that_takes_too_much_memory_is_ended(daemon, server, starts, folder, environment):
    environment["ALLY_WARM_MIB"] = "1"
    daemon.start()

    server.warm("lins")

    until(starts, "the engine")
    until(lambda: not processes_in(folder), "it to end")


def test_one_whose_program_has_changed_is_ended(daemon, server, starts, folder, fake_codex):
    daemon.start()
    server.warm("lins")
    until(starts, "the engine")

    os.utime(fake_codex, (0, 0))

    until(lambda: not processes_in(folder), "it to end")


def test_none_is_started_if_they_are_switched_off(daemon, server, starts, environment):
    environment["ALLY_WARM_ENGINES"] = "0"
    daemon.start()

    server.warm("lins")

    assert run(server, "omars").ending
    assert starts() == 1
    assert not server.heard(Hello)[0].warms_engines


def test_none_is_started_on_a_forged_order_or_for_a_session_at_work(daemon, server, starts):
    daemon.start()
    assert run(server, "lins", "silence").session_id

    server.warm("lins")
    server.warm("meis", key=Ed25519PrivateKey.generate())

    assert run(server, "omars").ending
    assert starts() == 2


def test_it_keeps_only_the_folders_that_it_hides_and_ends_with_the_daemon(
    daemon, server, starts, folder, home, environment
):
    environment["PATH"] += f":{os.defpath}"  # For bubblewrap.
    daemon.start()
    server.warm("lins")
    until(starts, "the engine")
    assert {each.name for each in folder.iterdir()} == {".ally", "memory"}

    daemon.stop()

    assert processes_in(folder) == []
    assert [*folder.iterdir(), *home.runs.iterdir()] == []


def test_one_that_is_dropped_as_it_starts_leaves_no_folder(daemon, server, starts, monkeypatch):
    make_folders, reached, release = sandbox._make_folders, Event(), Event()

    def slowly(*arguments):
        if not reached.is_set():
            reached.set()
            release.wait(PATIENCE_SECONDS)
        return make_folders(*arguments)

    monkeypatch.setattr(sandbox, "_make_folders", slowly)
    daemon.start()
    server.warm("lins")
    until(reached.is_set, "its start")
    server.warm("omars")
    server.warm("meis")
    assert run(server, "other").ending

    release.set()

    until(lambda: starts() == 3, "the other two")
    until(lambda: len(list(daemon.home.runs.iterdir())) == 2, "only their folders to be left")


def test_none_is_started_with_more_settings_than_can_be_watched(
    daemon, server, starts, monkeypatch
):
    monkeypatch.setattr("ally.daemon.engines.startup.MOST_FILES", 3)
    daemon.start()

    server.warm("lins")

    assert run(server, "omars").ending
    until(lambda: not any(daemon.home.runs.iterdir()), "its slot to close")
    assert starts() == 1


def test_one_that_cannot_be_looked_at_is_ended(daemon, server, starts, folder, monkeypatch):
    monkeypatch.setattr(EngineSlot, "resident_bytes", Mock(side_effect=OSError("No descriptor")))
    daemon.start()

    server.warm("lins")

    until(starts, "the engine")
    until(lambda: not processes_in(folder), "it to end")
    assert run(server, "lins").ending == Completed(text="hello")


def test_a_fault_in_winding_down_costs_no_reply(daemon, server, folder, monkeypatch):
    monkeypatch.setattr(sandbox.Sandbox, "wind_down", AsyncMock(side_effect=OSError("It broke")))
    daemon.start()

    assert run(server, "lins").ending == Completed(text="hello")
    assert processes_in(folder) == []


def test_the_next_daemon_ends_an_engine_that_no_attempt_accounts_for(daemon, home):
    marked = {"PATH": os.defpath, EngineSlot(home, "lins").processes.mark: "1"}
    with subprocess.Popen(["sleep", "60"], env=marked, start_new_session=True) as left:
        daemon.start()

        assert left.poll() is not None


def test_the_reply_does_not_wait_for_the_exit_but_the_workdirs_next_work_does(
    daemon, server, starts, folder, monkeypatch
):
    monkeypatch.setattr("ally.daemon.hosting.processes.EXIT_SECONDS", 600)
    (folder / "title").write_text("Fruit")
    (held := folder / "held").touch()
    daemon.start()

    assert run(server, "lins", "linger held").ending == Completed(text="done, but not gone")

    assert processes_in(folder)
    following = run(server, "lins")
    errand_id = server.send_errand(ListSessions(engine="codex", workdir=PROJECT))
    (folder.with_name("other")).mkdir()
    assert server.start(project_id="other").ending
    assert (starts(), following.news(TurnStarted)) == (2, [])
    held.unlink()
    assert following.ending == Completed(text="hello")
    assert server.answer_to(errand_id, ListSessions.reply_type()).items
