"""Ending an attempt's processes, and no others."""

import asyncio
import os
import subprocess
from pathlib import Path

import psutil
import pytest

from ally.daemon.hosting.processes import ProcessGroup, engine_environment
from ally.daemon.runs.attempt import processes_of
from ally.daemon.runs.outbox import open_outbox
from ally.home import Home, make_private_folder
from ally.protocol.link.frames import Ready
from ally.protocol.link.updates import Completed, Interrupted, RunUpdate
from tests.kit.daemon import processes_in, sleepers_in
from tests.kit.waiting import until

ELUSIVE = """
(setsid sleep 300 &)          # Detached: it keeps only the mark.
(env -i sleep 300 &)          # An orphan with no mark: it keeps only the session.
env -i setsid sleep 300 &     # It keeps only its parent.
cat
"""


@pytest.fixture
def leave_running(tmp_path):
    """Starts a marked process, as a daemon that has since died did."""
    started = []

    def start(processes):
        options = {"env": {"PATH": os.defpath, processes.mark: "1"}, "start_new_session": True}
        started.append(subprocess.Popen(["sleep", "300"], **options))
        until(lambda: processes.mark in psutil.Process(started[-1].pid).environ(), "its mark")
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.mark.slow
def test_a_family_ends_whole_and_alone(tmp_path, leave_running):
    neighbour = leave_running(ProcessGroup(f"{tmp_path} neighbour"))

    async def story():
        processes = ProcessGroup(str(tmp_path))
        script = f"exec >/dev/null 2>&1; {ELUSIVE}"
        await processes.start(Path("/bin/sh"), "-c", script, folder=tmp_path)
        until(lambda: len(sleepers_in(tmp_path)) == 3, "the children")
        await processes.end()

    asyncio.run(story())

    assert processes_in(tmp_path) == []
    assert neighbour.poll() is None


@pytest.mark.slow
def test_a_daemon_reaps_and_reports_before_it_is_ready(daemon, server, home, leave_running):
    with open_outbox(make_private_folder(home.daemon) / "outbox.sqlite") as outbox:
        outbox.begin("laptop", "finished")
        outbox.append("finished", Completed(text="done"))
        outbox.begin("laptop", "cut off")
    orphan = leave_running(processes_of(home, "cut off"))
    of_the_original_home = leave_running(processes_of(Home(home.path / "original"), "cut off"))

    daemon.start()

    assert orphan.poll() is not None
    assert of_the_original_home.poll() is None
    _, finished, cut_off, *_, ready = server.frames
    assert finished == RunUpdate(attempt_id="finished", number=1, news=Completed(text="done"))
    assert (type(cut_off.news), cut_off.news.cause) == (Interrupted, "crash")
    assert isinstance(ready, Ready)


@pytest.mark.parametrize(
    ("inherited", "exempt"),
    [
        ({}, "127.0.0.1,localhost,::1"),
        ({"NO_PROXY": ".corp"}, ".corp,127.0.0.1,localhost,::1"),
        ({"no_proxy": "*"}, "*"),
    ],
)
def test_an_engine_inherits_all_but_allys_variables_and_exempts_loopback(inherited, exempt):
    environment = engine_environment({"EDITOR": "vi", "ALLY_HOME": "/srv/ally", **inherited})

    assert environment == {"EDITOR": "vi", "no_proxy": exempt, "NO_PROXY": exempt}
