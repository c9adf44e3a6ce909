"""Buffering the text that engines are writing, for the link. Only the newest of it is sent."""

import asyncio
from collections.abc import AsyncIterator

from ally.protocol.link.frames import StreamedText

THROTTLE_SECONDS = 0.1


class TextStreams:
    def __init__(self) -> None:
        self._newest: dict[str, StreamedText] = {}
        self._written = asyncio.Event()

    def write(self, frame: StreamedText) -> None:
        self._newest[frame.attempt_id] = frame
        self._written.set()

    def drop(self, attempt_id: str) -> None:
        self._newest.pop(attempt_id, None)

    async def throttled(self) -> AsyncIterator[StreamedText]:
        """Yield new text from now on, at most ten times a second for each attempt."""
        self._newest.clear()
        while await self._written.wait():
            self._written.clear()
            for attempt_id in list(self._newest):
                if frame := self._newest.pop(attempt_id, None):
                    yield frame
            await asyncio.sleep(THROTTLE_SECONDS)
