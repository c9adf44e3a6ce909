"""What an engine is started with, and telling whether a start now would be the same as before."""

import os
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Generic, TypeVar

from ally.daemon.core.folders import file_version
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.processes import engine_environment

Connection = TypeVar("Connection")

MOST_FILES = 2000

# On Linux this opens even what cannot be read, and gives no access to it.
_TO_HOLD = getattr(os, "O_PATH", os.O_RDONLY)
# What an engine installs there follows from the `package.json` beside it.
_PASSED_OVER = {"node_modules", ".git"}


@dataclass(frozen=True)
class Fingerprint:
    """All that tells one start of an engine from another.

    A sandbox's mounts follow files and not names, so `inodes` has the file behind each path.
    """

    connect: object
    command: Sequence[str]
    environment: Mapping[str, str] = field(repr=False)
    inodes: Mapping[str, tuple[int, int]]
    versions: Mapping[Path, tuple[int, ...]]


@dataclass(frozen=True)
class Startup(Generic[Connection]):
    """How an engine is started for a turn, up to where it would be told of a session.

    `connect` launches and greets it. `files` are the files and folders that it reads only as it
    starts. `before_waiting` is done to one that is started ahead.
    """

    connect: Callable[[Launcher, Path], AbstractAsyncContextManager[Connection]]
    launcher: Launcher
    folder: Path
    files: Sequence[Path] = ()
    before_waiting: Callable[[Connection], Awaitable[None]] | None = None

    def started(self) -> AbstractAsyncContextManager[Connection]:
        return self.connect(self.launcher, self.folder)

    def fingerprint(self) -> Fingerprint | None:
        """The fingerprint of a start at this moment. None if it has too many files. It blocks."""
        launcher = self.launcher
        files = list(islice(_paths_in([launcher.program, *self.files]), MOST_FILES + 1))
        if len(files) > MOST_FILES:
            return None
        command = launcher.isolation.around([str(launcher.program)])
        inherited = engine_environment(launcher.isolation.environment or os.environ)
        paths = {str(self.folder), *(word for word in command if word.startswith("/"))}
        return Fingerprint(
            self.connect,
            command,
            {**inherited, **launcher.environment},
            dict(_inodes_of(paths)),
            {path: file_version(path) for path in files if os.path.isfile(path)},  # noqa: PTH113
        )


@contextmanager
def holding_inodes(fingerprint: Fingerprint) -> Iterator[None]:
    """Keep these files open, so that one which replaces a deleted one cannot get its number."""
    held = []
    try:
        for path in fingerprint.inodes:
            with suppress(OSError):  # It has just gone, which the next fingerprint shows.
                held.append(os.open(path, _TO_HOLD))
        yield
    finally:
        for descriptor in held:
            os.close(descriptor)


def _inodes_of(paths: Iterable[str]) -> Iterator[tuple[str, tuple[int, int]]]:
    for path in paths:
        with suppress(OSError):
            status = Path(path).stat()
            yield path, (status.st_dev, status.st_ino)


def _paths_in(paths: Iterable[Path]) -> Iterator[Path]:
    """These paths, and all below them. A dot file manager makes symlinks of some folders."""
    for path in paths:
        yield path
        for folder, inner, names in os.walk(path, followlinks=True):
            inner[:] = set(inner) - _PASSED_OVER
            yield from (Path(folder, name) for name in [*inner, *names])
