"""A real daemon on a thread of the test's own process, linked to a scripted server."""

import asyncio
import threading
from contextlib import suppress

import psutil
import uvloop

from ally.daemon.core.clock import Clock
from ally.daemon.engines.session_bindings import SessionBindings
from ally.daemon.main import run_daemon
from ally.errors import DaemonError
from ally.protocol.link.frames import Ready
from ally.protocol.members import Login
from tests.kit.link import PROJECT
from tests.kit.waiting import until

PERSON_TOKEN = "person-token-0123456789"
MACHINE_TOKEN = "machine-token-0123456789"


class MovableClock(Clock):
    def __init__(self):
        self._slept = 0
        self._passed = 0
        self.date = None  # Once set, the time of day stands still there.

    def sleep(self, seconds):
        """The laptop's lid is shut for this long."""
        self._slept += seconds

    def advance(self, seconds):
        """Working time passes, in which the server goes on renewing leases."""
        self._passed += seconds

    def elapsed(self):
        return super().elapsed() + self._slept

    def awake(self):
        return super().awake() + self._passed

    def now(self):
        return self.date or super().now()


class Daemon:
    def __init__(self, home, server):
        self.home = home
        self.clock = MovableClock()
        self.error = None
        self._server = server
        self._thread = None

    @property
    def running(self):
        return self._thread is not None and self._thread.is_alive()

    def knows(self, session_id, engine="codex"):
        """As if the session had begun in the usual workdir."""
        SessionBindings(self.home, engine, PROJECT).add(session_id)
        return session_id

    def launch(self):
        self._thread = threading.Thread(target=uvloop.run, args=[self._run()])
        self._thread.start()

    def start(self):
        """Launch it, and wait until it is ready."""
        before = len(self._server.heard(Ready))
        self.launch()
        until(lambda: self._server.heard(Ready)[before:] or not self.running, "the daemon")
        assert self.running, self.error
        return self

    def stop(self):
        if self.running:
            with suppress(RuntimeError):  # It is ending by itself, and its loop has closed.
                self._task.get_loop().call_soon_threadsafe(self._task.cancel)
            self._thread.join()

    async def _run(self):
        self._task = asyncio.current_task()
        try:
            with suppress(asyncio.CancelledError):
                login = Login(url=self._server.url, token=PERSON_TOKEN)
                await run_daemon(self.home, login, self.clock)
        except DaemonError as error:
            self.error = str(error)


def processes_in(folder, fits=lambda command: True):
    """The live processes that work in a folder, as an engine and all its children do."""
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error):  # It has just ended, or it is another user's.
            if process.cwd() == str(folder) and fits(process.cmdline()):
                found.append(process)
    return found


def until_exited(folder):
    """Wait for the engine, which may write to its own files between its reply and its exit."""
    until(lambda: not processes_in(folder), "the engine to exit")


def sleepers_in(folder):
    return processes_in(folder, lambda command: command[:1] == ["sleep"])
