"""The app server's protocol: requests, replies and notifications, one JSON object to a line."""

import asyncio
import itertools
from asyncio.subprocess import Process
from collections.abc import Awaitable, Mapping
from typing import Any, NoReturn, TypeVar

from pydantic import BaseModel

from ally.concurrency import cancel_all, until_first_ends
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.json_lines import JsonLines
from ally.protocol.runs import Failure

REQUEST_SECONDS = 60

RequestId = int | str
Result = TypeVar("Result")


class _Problem(BaseModel):
    message: str = ""


class Message(BaseModel):
    """One line from Codex.

    A request has a method and an id, a notification only a method, and a reply only an id.
    """

    id: RequestId | None = None
    method: str | None = None
    params: Any = None
    result: Any = None
    error: _Problem | None = None


class RequestRefused(AttemptFailed):
    def __init__(self, sentence: str) -> None:
        super().__init__(Failure.ENGINE_ERROR, sentence)


class Rpc:
    """A JSON-RPC connection to one Codex.

    It listens until it is closed. All messages but replies wait in `inbox`.
    """

    def __init__(self, process: Process) -> None:
        self.pid = process.pid
        self.version = ""  # Once it has been greeted.
        self.inbox: asyncio.Queue[Message] = asyncio.Queue()
        self._lines = JsonLines("Codex", process)
        self._ids = itertools.count(1)
        self._replies: dict[RequestId | None, asyncio.Future[Message]] = {}
        self._has_answered = False
        self._listening = asyncio.create_task(self._listen())

    async def request(
        self, method: str, params: Mapping[str, object], seconds: float | None = None
    ) -> Any:
        request_id = next(self._ids)
        self._replies[request_id] = asyncio.get_running_loop().create_future()
        self._lines.write({"id": request_id, "method": method, "params": params})
        try:
            async with asyncio.timeout(seconds or REQUEST_SECONDS):
                reply = await self._replies[request_id]
        except TimeoutError:
            raise AttemptFailed(Failure.ENGINE_ERROR, f"Codex did not answer {method}.") from None
        finally:
            del self._replies[request_id]
        if reply.error:
            raise RequestRefused(reply.error.message)
        return reply.result

    async def during(self, job: Awaitable[Result]) -> Result:
        """Run a job, but raise if Codex ends first."""
        return await until_first_ends(job, asyncio.shield(self._listening))

    def notify(self, method: str) -> None:
        self._lines.write({"method": method})

    def reply(self, request: Message, result: Mapping[str, object]) -> None:
        self._lines.write({"id": request.id, "result": result})

    def reply_with_error(self, request: Message, code: int, message: str) -> None:
        self._lines.write({"id": request.id, "error": {"code": code, "message": message}})

    async def aclose(self) -> None:
        """Stop listening. Whoever started Codex ends it."""
        await cancel_all(self._listening)

    async def _listen(self) -> NoReturn:
        """Receive and dispatch messages, and raise when Codex ends."""
        try:
            while message := await self._lines.read(Message.model_validate_json):
                self._dispatch(message)
            raise await self._lines.why_ended(had_begun=self._has_answered)
        finally:
            self._lines.stop_listening()

    def _dispatch(self, message: Message) -> None:
        if message.method:
            self.inbox.put_nowait(message)
        elif (reply := self._replies.get(message.id)) and not reply.done():
            self._has_answered = True
            reply.set_result(message)
