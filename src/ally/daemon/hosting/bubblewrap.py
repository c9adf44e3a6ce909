"""Building the bubblewrap command line that limits a process to a `FileView`."""

import asyncio
import os
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ally.daemon.hosting.file_view import ROOT, Access, FileView, real
from ally.daemon.hosting.processes import find_on_path
from ally.text import decode

PROGRAM = "bwrap"
SYSTEM = [Path("/", name) for name in ("usr", "bin", "sbin", "lib", "lib32", "lib64")]

# The process keeps the network and the devices. Root loses only what would undo the view.
SHARED_NAMESPACES = [
    *("--die-with-parent", "--unshare-pid"),
    *(() if os.getuid() else ("--cap-drop", "CAP_SYS_ADMIN", "--cap-drop", "CAP_SYS_PTRACE")),
]
OWN_NAMESPACES = [
    *("--die-with-parent", "--new-session", "--cap-drop", "ALL"),
    *("--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts"),
]
NO_NETWORK = "--unshare-net"
# Codex's own sandbox, which is nested in a sealed run's, does not work for root.
NOT_ROOT = ["--uid", str(os.getuid() or 1000), "--gid", str(os.getgid() or 1000)]

_EMPTY = Path(__file__).with_name("empty")
_BINDS = {Access.READ: "--ro-bind-try", Access.WRITE: "--bind-try"}

_working: set[str] = set()


def program() -> str:
    return find_on_path(PROGRAM) or PROGRAM


async def sandbox_fault() -> str | None:
    """Say why bubblewrap does not work here, or return None if it does.

    One that has worked is not tried again. Should it stop working, runs fail, and none goes free.
    """
    if (found := find_on_path(PROGRAM)) is None:
        return "bubblewrap is not installed."
    if found not in _working:
        if fault := await _fault_of(SHARED_NAMESPACES) or await _fault_of(
            [*OWN_NAMESPACES, NO_NETWORK]
        ):
            return fault
        _working.add(found)
    return None


async def nesting_fault() -> str | None:
    """Say why sandboxes cannot be nested here, or return None if they can.

    Codex nests its own in a sealed run's.
    """
    return await _fault_of(
        [*OWN_NAMESPACES, *NOT_ROOT], program(), *OWN_NAMESPACES, NO_NETWORK, "--ro-bind", "/", "/"
    )


async def _fault_of(options: list[str], *inner: str) -> str | None:
    isolation = [*command_line(FileView({ROOT: Access.READ}), options), *inner]
    process = await asyncio.create_subprocess_exec(
        *isolation, "/bin/sh", "-c", ":", stdin=DEVNULL, stderr=PIPE, env={}
    )
    _, stderr = await process.communicate()
    words = decode(stderr).strip()
    return f"bubblewrap does not work. {words}" if process.returncode else None


def command_line(view: FileView, options: list[str]) -> list[str]:
    """The bubblewrap arguments to put before a command. Paths are the same inside as outside."""
    mounts = _Mounts(view)
    return [program(), *options, *mounts.words(), "--"]


class _Mounts:
    """Turns a view into bubblewrap's mount options.

    Each path is mounted after those above it. An emptied folder is made read-only last.
    """

    def __init__(self, view: FileView) -> None:
        self._view = view
        self._blank: list[Path] = []
        self._rebuilt = self._folders_to_rebuild()

    def words(self) -> list[str]:
        paths = {*self._view.rules, *self._view.swaps, *self._rebuilt, *self._pinned()} - {ROOT}
        words = self._root()
        for path in sorted(paths):
            words += self._mount(path)
        return [*words, *(word for path in self._blank for word in ("--remount-ro", str(path)))]

    def _root(self) -> list[str]:
        match self._view.access(ROOT):
            case Access.WRITE:
                return ["--dev-bind", "/", "/", "--proc", "/proc"]
            case Access.READ:
                return ["--ro-bind", "/", "/", "--proc", "/proc", "--dev", "/dev"]
        self._blank.append(ROOT)
        symlinks = [word for path in SYSTEM if path.is_symlink() for word in _symlink(path)]
        return [*symlinks, "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"]

    def _mount(self, path: Path) -> list[str]:
        access = self._view.access(path)
        if source := self._view.swaps.get(path):
            return [_BINDS[max(self._view.access(source), Access.READ)], str(source), str(path)]
        if path in self._rebuilt:
            self._blank.append(path)
            return ["--tmpfs", str(path), *self._entries(path)]
        if access >= Access.READ:
            return [_BINDS[access], str(path), str(path)] if os.path.lexists(path) else []
        if self._view.access(path.parent) < Access.READ or path.parent in self._rebuilt:
            return []
        if os.path.isdir(path):  # noqa: PTH112 - `is_dir` raises where it may not look
            self._blank.append(path)
            return ["--tmpfs", str(path)]
        return ["--ro-bind", str(_EMPTY), str(path)] if os.path.lexists(path) else []

    def _folders_to_rebuild(self) -> set[Path]:
        """The read-only folders that hold a hidden file, to be rebuilt from their other entries.

        A mount over the file alone would fall off when the file is replaced, as a login is when
        renewed.
        """
        files = filter(os.path.isfile, self._view.paths(Access.HIDDEN))
        masked = [path for path in files if path not in self._view.swaps]
        folders = {real(Path.home()), *(path.parent for path in masked)} - {ROOT}
        return {each for each in folders if self._view.access(each) is Access.READ}

    def _entries(self, folder: Path) -> Iterator[str]:
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                if path.is_symlink():
                    yield from _symlink(path)
                elif path not in self._view.rules and path not in self._view.swaps:
                    yield from (_BINDS[Access.READ], str(path), str(path))

    def _pinned(self) -> Iterator[Path]:
        """The writable folders above a protected path, which get mounts of their own.

        Otherwise a command could rename one, and take the path out from under its rule.
        """
        for path, access in self._view.rules.items():
            for above in path.parents if access < Access.WRITE else ():
                top = next(each for each in (above, *above.parents) if each in self._view.rules)
                if top != ROOT and self._view.rules[top] is Access.WRITE:
                    yield above


def _symlink(path: Path) -> list[str]:
    return ["--symlink", str(path.readlink()), str(path)]
