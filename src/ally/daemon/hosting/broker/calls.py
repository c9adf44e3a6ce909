"""The daemon's end of a stub: taking its call, and sending back output with no secret in it."""

import asyncio
import json
import os
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from ally.concurrency import cancel_all, until_first_ends
from ally.daemon.core.redaction import Redactor, spellings_of
from ally.daemon.hosting.broker import stub
from ally.daemon.hosting.processes import MAX_LINE_BYTES

CALL_SECONDS = 10
MOST_CALL_BYTES = 4 * 2**20
MOST_CALLS = 100
MOST_HELD_BYTES = 2**17  # Longer than any spelling of a secret.

# It runs a program on these three standard streams, and returns its exit status.
Program = Callable[[Sequence[int]], Awaitable[int]]


@dataclass(frozen=True)
class Call:
    name: str
    arguments: list[str]
    folder: Path
    stdin: int
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def send(self, kind: int, content: bytes) -> None:
        if not self.writer.is_closing():
            self.writer.write(stub.HEAD.pack(kind, len(content)) + content)
            await self.writer.drain()

    async def refuse(self, sentence: str) -> None:
        await self.send(stub.STDERR, f"{sentence}\n".encode(errors="replace"))
        await self.send(stub.STATUS, bytes([126]))

    async def run(self, program: Program, secrets: Iterable[str], *, in_json: bool = False) -> None:
        """Run a program for the stub, until either ends. With `in_json`, it prints JSON lines."""
        hidden = spellings_of(secrets)

        async def to_its_end() -> None:
            async with (
                self._passing_on(stub.STDOUT, hidden, _json_lines if in_json else _lines) as out,
                self._passing_on(stub.STDERR, hidden, _lines) as errors,
            ):
                status = await program([self.stdin, out, errors])
            await self.send(stub.STATUS, bytes([status if status >= 0 else 128 - status]))

        hung_up: Awaitable[object] = self.reader.read(1)
        await until_first_ends(to_its_end(), hung_up)

    @asynccontextmanager
    async def _passing_on(
        self,
        kind: int,
        secrets: list[str],
        cleaned: Callable[[asyncio.StreamReader, list[str]], AsyncIterator[bytes]],
    ) -> AsyncIterator[int]:
        """Yield a pipe to write to. After the block, wait until all of it has been passed on."""
        source, target = os.pipe()
        reader = asyncio.StreamReader(MAX_LINE_BYTES)

        async def pass_on() -> None:
            with open(source, "rb", buffering=0) as file:  # noqa: ASYNC230, PTH123 - a pipe
                pipe, _ = await asyncio.get_running_loop().connect_read_pipe(
                    lambda: asyncio.StreamReaderProtocol(reader), file
                )
                with closing(pipe):
                    async for content in cleaned(reader, secrets):
                        await self.send(kind, content)

        passing = asyncio.create_task(pass_on())
        try:
            with open(target, "wb"):  # noqa: ASYNC230, PTH123 - a pipe
                yield target
            await passing
        finally:
            await cancel_all(passing)


async def take_calls(
    listener: socket.socket, answer: Callable[[Call], Awaitable[None]]
) -> NoReturn:
    """Answer stubs side by side. Cancelling ends the programs that they wait for."""
    loop, calls = asyncio.get_running_loop(), set[asyncio.Task[None]]()
    try:
        while True:
            if len(calls) >= MOST_CALLS:
                await asyncio.wait(calls, return_when=asyncio.FIRST_COMPLETED)
            caller, _ = await loop.sock_accept(listener)
            calls.add(call := asyncio.create_task(_take_call(caller, answer)))
            call.add_done_callback(calls.discard)
    finally:
        await cancel_all(*calls)


async def _take_call(caller: socket.socket, answer: Callable[[Call], Awaitable[None]]) -> None:
    with ExitStack() as stack, suppress(OSError):  # A stub that has been ended needs no answer.
        stack.enter_context(caller).settimeout(CALL_SECONDS)
        head, given, _, _ = await asyncio.to_thread(socket.recv_fds, caller, stub.HEAD.size, 1)
        for descriptor in given:
            os.set_inheritable(descriptor, False)
            stack.callback(os.close, descriptor)
        if not given or len(head) != stub.HEAD.size:
            return
        reader, writer = await asyncio.open_unix_connection(sock=caller.dup())
        stack.callback(writer.close)
        with suppress(EOFError, ValueError):
            length = min(stub.HEAD.unpack(head)[1], MOST_CALL_BYTES)
            match json.loads(await reader.readexactly(length)):
                case {"name": str(name), "arguments": list(words), "folder": str(folder)}:
                    arguments = list(map(str, words))
                    await answer(Call(name, arguments, Path(folder), given[0], reader, writer))


async def _lines(reader: asyncio.StreamReader, secrets: list[str]) -> AsyncIterator[bytes]:
    """Any output, in whole lines. Latin-1 makes each byte a character, and loses none.

    If only what may begin a secret were held back, a run could guess one letter by letter.
    """
    redactor, held = Redactor(each.encode().decode("latin-1") for each in secrets), ""
    while data := await reader.read(2**16):
        text = redactor.text(held + data.decode("latin-1"))
        whole_lines = redactor.unfinished(text[: text.rfind("\n") + 1])
        shown = max(whole_lines, text[:-MOST_HELD_BYTES], key=len)
        held = text[len(shown) :]
        yield shown.encode("latin-1")
    yield held.encode("latin-1")


async def _json_lines(reader: asyncio.StreamReader, secrets: list[str]) -> AsyncIterator[bytes]:
    """Lines of JSON, which has many ways to escape a character."""
    redactor = Redactor(secrets)
    async for line in reader:
        text = redactor.json(line.rstrip()).decode(errors="replace")
        yield f"{redactor.text(text)}\n".encode()
