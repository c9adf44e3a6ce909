"""An engine's standard streams, as one JSON message to a line."""

import asyncio
import json
import re
from asyncio.subprocess import Process
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ally.daemon.core.errors import AttemptEnded, AttemptFailed, AttemptInterrupted
from ally.daemon.core.redaction import TAIL_BYTES, output_tail
from ally.daemon.hosting.processes import MAX_LINE_BYTES
from ally.protocol.link.updates import Interruption
from ally.protocol.runs import Failure

T = TypeVar("T")

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class JsonLines:
    def __init__(self, name: str, process: Process) -> None:
        assert process.stdin and process.stdout and process.stderr  # noqa: PT018
        self._name = name
        self._stdin, self._stdout, self._stderr = process.stdin, process.stdout, process.stderr
        self._stderr_task = asyncio.create_task(self._collect_stderr())
        self._tail = b""
        self._overflowed = False

    def write(self, message: object) -> None:
        """Send a message, without waiting for the engine to read it.

        If the engine is gone, `read` says so.
        """
        if not self._stdin.is_closing():
            self._stdin.write(json.dumps(message).encode() + b"\n")

    async def read(self, parse: Callable[[bytes], T]) -> T | None:
        """The next line for which `parse` raises no `ValueError`. None once there are no more."""
        while line := await self._read_line():
            # A flood of lines must leave heartbeats their turn.
            await asyncio.sleep(0)
            with suppress(ValueError, RecursionError):
                return parse(line)
            self._remember(line)  # A wrapper script's chatter, which may explain a failure.
        return None

    async def why_ended(self, *, had_begun: bool) -> AttemptEnded:
        if self._overflowed:
            detail = f"{self._name} wrote a line of more than {MAX_LINE_BYTES // 2**20} MB."
            return AttemptFailed(Failure.ENGINE_ERROR, detail)
        await asyncio.wait([self._stderr_task], timeout=1)
        words = plain(output_tail(self._tail))
        if had_begun:
            detail = f"{self._name} ended unexpectedly. {words}"
            return AttemptInterrupted(Interruption.CRASH, detail)
        return AttemptFailed(Failure.ENGINE_ERROR, f"{self._name} did not start. {words}")

    def stop_listening(self) -> None:
        self._stderr_task.cancel()

    def hang_up(self) -> None:
        self._stdin.close()

    async def _read_line(self) -> bytes:
        try:
            return await self._stdout.readline()
        except ConnectionError:
            return b""
        except ValueError:
            self._overflowed = True
            return b""

    async def _collect_stderr(self) -> None:
        with suppress(ConnectionError):
            while chunk := await self._stderr.read(2**16):
                self._remember(chunk)

    def _remember(self, words: bytes) -> None:
        # The byte to spare shows `output_tail` where it cuts.
        self._tail = (self._tail + words)[-TAIL_BYTES - 1 :]


def plain(output: str) -> str:
    return _COLOUR.sub("", output).strip()
