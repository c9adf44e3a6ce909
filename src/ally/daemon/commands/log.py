"""A command's log. Only its end is kept, in memory, however much the command prints."""

import asyncio
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ally.daemon.core.redaction import Redactor, output_tail

LOG_BYTES = 16_000
PIPE_BYTES = 2**20  # The most that a pipe holds.

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


class Log:
    def __init__(self, redactor: Redactor) -> None:
        self._redactor = redactor
        self._end = b""

    @property
    def text(self) -> str:
        """The end of the log so far, with secrets hidden."""
        printed = _COLOURS.sub("", output_tail(self._end, 2 * LOG_BYTES))
        return output_tail(self._redactor.text(printed).encode(), LOG_BYTES)

    def note(self, sentence: str) -> None:
        """Add a line of Ally's own."""
        start = "" if self._end.endswith(b"\n") else "\n"
        self._add(f"{start}{sentence}\n".encode(errors="replace"))

    @contextmanager
    def listening_at(self, path: Path) -> Iterator[None]:
        """Make a named pipe, and take in what is written to it during the block."""
        os.mkfifo(path, 0o600)
        pipe, loop = os.open(path, os.O_RDWR | os.O_NONBLOCK), asyncio.get_running_loop()
        loop.add_reader(pipe, self._read, pipe)
        try:
            yield
        finally:
            loop.remove_reader(pipe)
            self._read(pipe)
            os.close(pipe)
            path.unlink()

    def _read(self, pipe: int) -> None:
        with suppress(BlockingIOError):
            self._add(os.read(pipe, PIPE_BYTES))

    def _add(self, printed: bytes) -> None:
        # Twice the size, so that a secret at the final cut is whole when it is hidden. The byte to
        # spare shows `output_tail` where it cuts.
        self._end = (self._end + printed)[-2 * LOG_BYTES - 1 :]
