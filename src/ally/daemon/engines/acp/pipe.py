"""An engine's standard streams as a transport for the SDK, whose own has no limit on a line."""

import asyncio
import json
from asyncio.subprocess import Process
from typing import Any

from ally.daemon.core.errors import AttemptEnded
from ally.daemon.engines.json_lines import JsonLines


class Pipe:
    def __init__(self, name: str, process: Process) -> None:
        self.ended = asyncio.Event()
        self._lines = JsonLines(name, process)
        self._has_spoken = False

    async def send(self, message: dict[str, Any]) -> None:
        self._lines.write(message)

    async def receive(self) -> dict[str, Any] | None:
        message = await self._lines.read(_parse)
        if message is None:
            self.ended.set()
        else:
            self._has_spoken = True
        return message

    async def close(self) -> None:
        self._lines.stop_listening()
        self._lines.hang_up()

    async def why_ended(self) -> AttemptEnded:
        return await self._lines.why_ended(had_begun=self._has_spoken)


def _parse(line: bytes) -> dict[str, Any]:
    if isinstance(message := json.loads(line), dict) and "jsonrpc" in message:
        return message
    raise ValueError("It is not JSON-RPC.")
