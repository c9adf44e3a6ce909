"""One end of an HTTP/1.1 connection, over any stream of bytes."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import h11

MOST_HEAD_BYTES = 2**17


@dataclass(frozen=True)
class Peer:
    http: h11.Connection
    read: Callable[[], Awaitable[bytes]]
    write: Callable[[bytes], Awaitable[None]]

    async def receive(self) -> object:
        while (event := self.http.next_event()) is h11.NEED_DATA:
            self.http.receive_data(await self.read())
        return event

    async def send(self, event: h11.Event) -> None:
        if data := self.http.send(event):
            await self.write(data)

    async def pass_body(self, to: "Peer") -> None:
        """Pass on a message's body piece by piece, less any trailers."""
        while isinstance(event := await self.receive(), h11.Data):
            await to.send(event)
        await to.send(h11.EndOfMessage())

    async def pass_bytes(self, to: "Peer") -> None:
        """Pass on all that follows a switch of protocols."""
        await to.write(self.http.trailing_data[0])
        while data := await self.read():
            await to.write(data)

    async def wait_for_hang_up(self) -> None:
        """Return if the peer leaves. What it sends instead is kept for its next request."""
        if data := await self.read():
            self.http.receive_data(data)
            await asyncio.Future()

    def start_next(self) -> bool:
        """Get ready for another request, if the connection can carry one."""
        if reusable := self.http.our_state is self.http.their_state is h11.DONE:
            self.http.start_next_cycle()
        return reusable
