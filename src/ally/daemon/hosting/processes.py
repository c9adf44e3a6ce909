"""Starting an engine's process, and ending it with all that it started in turn."""

import asyncio
import os
import shutil
import time
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import psutil
import structlog

log = structlog.get_logger()

MAX_LINE_BYTES = 64 * 2**20
EXIT_SECONDS = 2
TERMINATE_SECONDS = 2
KILL_SECONDS = 10
LOOPBACK = "127.0.0.1,localhost,::1"


class ProcessGroup:
    """The processes of one engine, errand or command.

    Each inherits a mark in its environment, which outlasts detaching and a crash of the daemon.
    One that drops the mark is still found by its parent or its Unix session.
    """

    def __init__(self, name: str) -> None:
        # The mark is a variable's name, so that a daemon run by an agent adds to it.
        self.mark = f"ATTEMPT_MARK_{sha256(name.encode()).hexdigest()[:24].upper()}"
        self._children: list[Process] = []
        self._sessions: set[int] = set()
        self._has_hung_up = False

    @property
    def has_begun(self) -> bool:
        """Whether this daemon has started a process in the group, since it last ended them."""
        return bool(self._children)

    @property
    def is_running(self) -> bool:
        """Whether the process that was started last is still there."""
        return self.has_begun and self._children[-1].returncode is None

    async def start(
        self,
        program: Path,
        *arguments: str,
        folder: Path,
        more: Mapping[str, str] | None = None,
        instead: Mapping[str, str] | None = None,
    ) -> Process:
        """Start a program in the group.

        Its environment is the daemon's, or `instead`, plus `more`.
        """
        child = await asyncio.create_subprocess_exec(
            program,
            *arguments,
            cwd=folder,
            env={**engine_environment(instead or os.environ), **(more or {}), self.mark: "1"},
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            limit=MAX_LINE_BYTES,
            start_new_session=True,
        )
        self._has_hung_up = False
        self._children.append(child)
        self._sessions.add(child.pid)
        return child

    def hang_up(self) -> None:
        """Close the input of what was started here, at which an engine exits."""
        self._has_hung_up = True
        for child in self._children:
            assert child.stdin
            child.stdin.close()

    async def end(self, *, at_once: bool = False) -> None:
        """End all processes of the group, and wait until they are gone.

        An engine gets a moment to save its session first, unless it is to end `at_once`.
        """
        if not self._has_hung_up:  # This look notes the sessions of children whose parents will go.
            await asyncio.to_thread(self.members)
        if not at_once:
            self.hang_up()
            with suppress(TimeoutError):
                async with asyncio.timeout(EXIT_SECONDS):
                    await asyncio.gather(*(child.wait() for child in self._children))
        await asyncio.to_thread(self._sweep)
        # The group may start again, by when other processes could have these numbers.
        self._sessions.clear()
        self._children.clear()

    def _sweep(self) -> None:
        started = time.monotonic()
        warned: set[psutil.Process] = set()
        while members := self.members():
            waited = time.monotonic() - started
            if waited > KILL_SECONDS:
                log.error("processes cannot be ended", pids=[member.pid for member in members])
                return
            for member in members:
                with suppress(psutil.NoSuchProcess, psutil.AccessDenied):
                    if waited > TERMINATE_SECONDS:
                        member.kill()
                    elif member not in warned:
                        member.terminate()
            warned.update(members)
            time.sleep(0.02)

    def members(self) -> list[psutil.Process]:
        """Find the group's live processes, by their mark, their parent or their Unix session.

        A whole session belongs to the group, since the engine began with a new one.
        """
        others = _other_processes()
        members: dict[int, psutil.Process] = {}
        marked = {process.pid for process in others if self._is_marked(process)}
        while joining := [
            (process, session)
            for process, (parent, session) in others.items()
            if process.pid not in members
            and (process.pid in marked or parent in members or session in self._sessions)
        ]:
            members |= {process.pid: process for process, _ in joining}
            self._sessions |= {session for _, session in joining}
        return list(members.values())

    def _is_marked(self, process: psutil.Process) -> bool:
        try:
            return self.mark in process.environ()
        except (psutil.Error, OSError):
            return False  # It has just ended, or it is another user's.


def engine_environment(inherited: Mapping[str, str]) -> dict[str, str]:
    """The environment for an engine: the inherited one, less Ally's variables.

    Loopback is exempt from any proxy, so that the engine reaches the relay.
    """
    environment = {name: inherited[name] for name in inherited if not name.startswith("ALLY_")}
    if "PATH" in environment:
        environment["PATH"] = safe_path(environment["PATH"])
    for name, other in [("no_proxy", "NO_PROXY"), ("NO_PROXY", "no_proxy")]:
        exempt = inherited.get(name) or inherited.get(other)
        environment[name] = "*" if exempt == "*" else ",".join(filter(None, [exempt, LOOPBACK]))
    return environment


def safe_path(path: str | None = None) -> str:
    """PATH without its folders that lie in a project, such as an active `.venv`.

    An agent's commands can write there.
    """
    folders = (os.environ.get("PATH", os.defpath) if path is None else path).split(os.pathsep)
    return os.pathsep.join(each for each in folders if _is_outside_projects(Path(each)))


def find_on_path(name: str) -> str | None:
    return shutil.which(name, path=safe_path())


def _is_outside_projects(folder: Path) -> bool:
    """Whether a folder lies outside all projects.

    A project that is the owner's home directory does not count, since the sandbox protects its
    programs.
    """
    user_folder, real = Path.home(), Path(os.path.realpath(folder))
    levels = [each for each in (real, *real.parents) if not user_folder.is_relative_to(each)]
    marks = (each / ".ally" / ".gitignore" for each in levels)
    return folder.is_absolute() and not any(map(os.path.lexists, marks))


def _other_processes() -> dict[psutil.Process, tuple[int, int]]:
    """Every live process outside the daemon's own session, with its parent and its session."""
    found, unrelated = {}, (0, os.getsid(0))  # The kernel's threads are in session 0.
    for pid in psutil.pids():
        with suppress(psutil.Error, OSError):
            if (session := os.getsid(pid)) in unrelated:
                continue
            process = psutil.Process(pid)
            with process.oneshot():
                if process.status() != psutil.STATUS_ZOMBIE:
                    found[process] = (process.ppid(), session)
    return found
