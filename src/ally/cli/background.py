"""The one background process of an Ally home: its daemon, with the server if that is its own."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import psutil
from filelock import FileLock, Timeout

from ally.cli.account import signed_in_client
from ally.cli.errors import CommandError, ExitCode
from ally.client import ClientError, find_login
from ally.daemon.hosting.processes import engine_environment
from ally.daemon.machine.fault import find_fault, full_disk
from ally.daemon.machine.identity import find_machine, login_digest
from ally.daemon.machine.sign_in import last_sign_in
from ally.home import Home, make_private_folder, write_private_file
from ally.text import decode

# With -P, a folder named `ally` where a command is run is not taken for this program.
ALLY = (sys.executable, "-P", "-m", "ally")
START_SECONDS = 60
STOP_SECONDS = 30
MEND_SECONDS = 7  # Long enough for a daemon to notice that its fault has just been mended.
LOG_BYTES = 10 * 2**20


def log_path(home: Home) -> Path:
    return home.path / "logs" / "ally.log"


def background_process(home: Home) -> psutil.Process | None:
    """The background process, if it runs.

    Its start time is checked, since another process may have been given its number.
    """
    with suppress(FileNotFoundError, ValueError, psutil.Error):
        pid, began = _record(home).read_text().split()
        process = psutil.Process(int(pid))
        if abs(_began(process) - float(began)) < 2 and _lives(process):
            return process
    return None


def exec_background_process(home: Home) -> NoReturn:
    """Turn this process into the background process, so that systemd or launchd can watch it."""
    refuse_if_in_background(home)
    refuse_if_in_foreground(home)
    command = ["up", "--background"] if _lacks_own_server(home) else ["daemon"]
    with _open_log(home).open("ab") as log:
        os.dup2(log.fileno(), sys.stdout.fileno())
        os.dup2(log.fileno(), sys.stderr.fileno())
    _write_record(home, os.getpid())
    os.execve(sys.executable, [*ALLY, *command], background_environment(home, os.environ))


def background_environment(home: Home, inherited: Mapping[str, str]) -> dict[str, str]:
    """The background process's environment: all that was inherited, with no proxy for loopback."""
    return {**inherited, **engine_environment(inherited), "ALLY_HOME": str(home.path)}


def adopt_environment(home: Home) -> bool:
    """Take on the background process's variables, so as to find the programs that it finds."""
    with suppress(psutil.Error):
        if (process := background_process(home)) and (theirs := process.environ()):
            os.environ.clear()
            os.environ.update(theirs)
            return True
    return False


def bring_online(home: Home) -> None:
    """Start the background process unless it runs, and wait until this machine is connected."""

    def runs() -> bool:
        return bool(background_process(home) or _daemon_runs(home))

    def connected() -> bool:
        return not find_fault(home) and is_online(home)

    with background_lock(home):
        _wait_for(home, lambda: not runs() or connected())  # One that runs may be about to end.
        if not runs():
            _wait_for(home, connected, _start_background_process(home))


def _start_background_process(home: Home) -> "_Child":
    """Record it at once. This command may end before it has loaded, and the next must find it."""
    child = _Child(home, "service", "run")
    _write_record(home, child.process.pid)
    return child


def stop_background_process(home: Home) -> bool:
    """Stop the background process, and wait until it is gone. False if there was none."""
    if (process := background_process(home)) is None:
        return False
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        while _lives(process):
            if time.monotonic() > deadline:
                raise CommandError(f"Process {process.pid} has not ended yet. See `ally logs`.")
            time.sleep(0.05)
    return True


@contextmanager
def ensure_server(home: Home) -> Iterator[None]:
    """If the server is this home's own and is not running, run it just for the block."""
    with background_lock(home):
        if background_process(home) and not has_stale_sign_in(home):
            _wait_for(home, lambda: not background_process(home) or not _lacks_own_server(home))
        if not _lacks_own_server(home):
            yield
            return
        child = _Child(home, "serve", "--host", "127.0.0.1", "--port", "0", "--background")
        try:
            _wait_for(home, lambda: _server_responds(home), child)
            yield
        finally:
            child.process.terminate()
            child.process.wait()


class _Child:
    def __init__(self, home: Home, *arguments: str) -> None:
        if fault := full_disk(home):
            raise CommandError(fault)
        self._log = _open_log(home)
        with self._log.open("ab") as log:
            self._logged = log.tell()
            self.process = subprocess.Popen(
                [*ALLY, *arguments],
                cwd=home.path,
                env=background_environment(home, os.environ),
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    def require_running(self) -> None:
        if self.process.poll() is not None:
            said = decode(self._log.read_bytes()[self._logged :]).strip()
            cause = said.rpartition("\n")[2].removeprefix("Error: ")
            raise CommandError(f"Ally could not start. {cause}")


def _wait_for(home: Home, condition: Callable[[], bool], child: _Child | None = None) -> None:
    began = time.monotonic()
    while not condition():
        waited = time.monotonic() - began
        if fault := (find_fault(home) if waited > MEND_SECONDS else full_disk(home)):
            raise CommandError(fault)
        if child:
            child.require_running()
        if waited > START_SECONDS:
            problem = (
                "Ally is running, but is not connected. `ally logs --all` says why. "
                "To start afresh, run `ally stop --all` first."
            )
            raise CommandError(problem, ExitCode.UNREACHABLE)
        time.sleep(0.1)


def has_stale_sign_in(home: Home) -> bool:
    """Whether a daemon still runs with a sign-in that `ally login` or `ally logout` has ended."""
    last, process, login = last_sign_in(home), background_process(home), find_login(home)
    if not last.pid or (login and last.login_digest == login_digest(login)):
        return False
    return process.pid == last.pid if process else _daemon_runs(home)


def _lacks_own_server(home: Home) -> bool:
    return not home.login.exists() and not _server_responds(home)


def _server_responds(home: Home) -> bool:
    with suppress(ClientError, CommandError), signed_in_client(home) as client:
        return bool(client.me())
    return False


def is_online(home: Home) -> bool:
    with suppress(ClientError, CommandError), signed_in_client(home) as client:
        machine = find_machine(home, client)
        return bool(machine and machine.online)
    return False


def refuse_if_in_background(home: Home) -> None:
    """Refuse to start while the background process runs, unless this is that process."""
    if (process := background_process(home)) and process.pid != os.getpid():
        raise CommandError("Ally is already running in the background. `ally stop --all` ends it.")


def refuse_if_in_foreground(home: Home) -> None:
    """Refuse if a daemon runs in a terminal. Call it only when there is no background process."""
    if _daemon_runs(home):
        raise CommandError("`ally up` or `ally daemon` is running in a terminal. End it there.")


def _daemon_runs(home: Home) -> bool:
    make_private_folder(home.daemon)
    lock = FileLock(home.daemon_lock, mode=0o600)
    with suppress(Timeout), lock.acquire(blocking=False):
        return False
    return True


def background_lock(home: Home) -> FileLock:
    return FileLock(make_private_folder(home.path) / "background.lock", mode=0o600)


def _open_log(home: Home) -> Path:
    path = log_path(home)
    if path.exists() and path.stat().st_size > LOG_BYTES:
        path.replace(path.with_suffix(".old.log"))
    make_private_folder(path.parent)
    return path


def _began(process: psutil.Process) -> float:
    """When a process started.

    On Linux that is counted from boot, since both times move whenever the clock is set.
    """
    return process.create_time() - (psutil.boot_time() if psutil.LINUX else 0)


def _lives(process: psutil.Process) -> bool:
    return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def _write_record(home: Home, pid: int) -> None:
    write_private_file(_record(home), f"{pid} {_began(psutil.Process(pid))}")


def _record(home: Home) -> Path:
    return home.path / "background.pid"
