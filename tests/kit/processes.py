"""Real `ally` commands, each installation in a throwaway home with a clean environment."""

import itertools
import os
import re
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import psutil
import pytest

from ally.cli.background import stop_background_process
from ally.client import Client, find_login
from ally.client.logins import store_login
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.machines import Machine
from ally.protocol.members import Login
from tests.kit.forking import Fork, run_forked
from tests.kit.waiting import PATIENCE_SECONDS, until

ALLY = (sys.executable, "-m", "ally")
SIGN_IN_LINK = r"https?://\S+/welcome#\S+"


class Process:
    """A command in the background. Both its output streams go to one file."""

    def __init__(self, command, log, **options):
        self._log = log
        log.write_bytes(b"")
        self._popen = self._open(command, **options)
        self.pid = self._popen.pid

    def _open(self, command, **options):
        with self._log.open("ab") as file:
            streams = {"stdin": subprocess.DEVNULL, "stdout": file, "stderr": file}
            return subprocess.Popen(command, start_new_session=True, **streams | options)

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    @property
    def running(self):
        return self._popen.poll() is None

    @property
    def link(self):
        """The sign-in link that it printed."""
        return self.expect(SIGN_IN_LINK)[0]

    def expect(self, pattern):
        """Wait for output that matches, and return the match."""
        return self.until(lambda: re.search(pattern, self.output), f"output like {pattern!r}")

    def until(self, predicate, what):
        """Wait on a condition, but no longer than this process lives."""

        def holds():
            running = self.running
            value = predicate()
            assert value or running, f"The process ended before {what}:\n{self.output}"
            return value

        return until(holds, what)

    def wait(self):
        return self._popen.wait(PATIENCE_SECONDS)

    def stop(self, number=signal.SIGTERM):
        """Signal it, and return its exit code."""
        self._popen.send_signal(number)
        return self.wait()

    def kill(self):
        """`kill -9` of this process alone: its children are left, as after a crash."""
        self.stop(signal.SIGKILL)

    def close(self):
        """End it and its children, and show its output if the test fails."""
        if self.running:
            family = [psutil.Process(self.pid), *psutil.Process(self.pid).children(recursive=True)]
            for member in family:
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            self.wait()
        print(f"--- {self._log}\n{self.output}")


class ForkedProcess(Process):
    def _open(self, arguments, **options):
        return Fork(arguments, (os.devnull, self._log, self._log), **options)


class Installation:
    """One computer's Ally. `environment` is added to a clean one, which has no engine on PATH.

    Its servers and daemons are forks, unless `program` is given. A test of how Ally loads or exits
    gives `ALLY`.
    """

    forks_commands = True  # Also those of `run`. With --all, they start the program itself.

    def __init__(self, folder, environment=None, program=None):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.home = Home(folder / "ally")
        self.program = tuple(map(str, program or ALLY))
        self._forked = () if program else ("up", "serve", "daemon")
        self.environment = {
            "PATH": os.defpath,
            "HOME": str(folder),
            "LANG": "C.UTF-8",
            **{name: str(value) for name, value in (environment or {}).items()},
            "ALLY_HOME": str(self.home.path),
        }
        self._port = 0
        self._numbers = itertools.count(1)
        self._cleanup = ExitStack()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._cleanup.close()
        stop_background_process(self.home)

    @property
    def login(self):
        return find_login(self.home)

    @property
    def url(self):
        return self.login.url

    def client(self):
        """A client for the person who is signed in here."""
        return self._cleanup.enter_context(Client(self.login.url, self.login.token))

    def sign_in(self, url, token):
        """What `ally login` leaves behind, without the cost of a process."""
        store_login(self.home, Login(url=url, token=token))

    def run(self, *arguments, stdin="", cwd=None):
        """Run a command to its end."""
        if self._forked and self.forks_commands:
            place = (self.environment, cwd or self.folder)
            return run_forked(list(map(str, arguments)), stdin, *place, PATIENCE_SECONDS)
        return subprocess.run(
            [*self.program, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=self.environment,
            cwd=cwd or self.folder,
            timeout=PATIENCE_SECONDS,
            start_new_session=True,
        )

    def start(self, *arguments):
        """Start a command. It is ended with the installation, at the latest."""
        log = self.folder / f"{next(self._numbers)}-{arguments[0]}.log"
        words, place = list(map(str, arguments)), {"env": self.environment, "cwd": self.folder}
        if words[0] in self._forked:
            process = ForkedProcess(words, log, **place)
        else:
            process = Process([*self.program, *words], log, **place)
        self._cleanup.callback(process.close)
        return process

    def serve(self):
        """`ally serve`, once it answers. A restart takes the same port."""
        return self._start_server("serve")

    def up(self):
        """`ally up`, once its machine is online. A restart takes the same port."""
        return self._once_online(self._start_server("up", "--no-browser"))

    def daemon(self):
        """`ally daemon`, once a machine of the person signed in here is online."""
        return self._once_online(self.start("daemon"))

    def _start_server(self, *arguments):
        process = self.start(*arguments, "--port", self._port)
        process.expect(r"Ally is running at")
        self._port = urlsplit(self.url).port
        return process

    def _once_online(self, process):
        client = self.client()

        def online():
            machines = client.request("GET", "/machines", returns=Page[Machine]).items
            return any(machine.online for machine in machines)

        process.until(online, "the machine to come online")
        return process


def pytest_configure(config):
    Installation.forks_commands = not config.getoption("all")


@pytest.fixture
def install(tmp_path):
    """Makes installations: `install("laptop", environment)`."""
    with ExitStack() as cleanup:
        yield lambda name="laptop", environment=None, program=None: cleanup.enter_context(
            Installation(tmp_path / name, environment, program)
        )
