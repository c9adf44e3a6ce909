"""A connection to one ACP engine's process, through the SDK."""

from __future__ import annotations

import asyncio
import json
from asyncio.subprocess import Process
from collections.abc import AsyncIterator, Awaitable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeVar, cast

from ally import __version__
from ally.concurrency import until_first_ends
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.pipe import Pipe
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.hosting.unanswered import Unanswered
from ally.protocol.runs import Failure

REQUEST_SECONDS = 60
UNANSWERED = -32001
LOGIN_REQUIRED = -32000
NOT_FOUND = -32002

Result = TypeVar("Result")

# The engine reads files and runs commands itself, so Ally offers neither.
_CAPABILITIES: dict[str, Any] = {
    "subagents": {},
    "session": {"compaction": {}, "notices": {}},
    "elicitation": {"form": {}},
}


class RequestRefused(AttemptFailed):
    """The engine answered a request with an error."""

    def __init__(self, error: acp.RequestError) -> None:
        self.code = error.code
        self.data: dict[str, Any] = error.data if isinstance(error.data, dict) else {}
        words = str(error).removeprefix("Internal error: ")
        more = json.dumps(error.data, ensure_ascii=False) if error.data else ""
        failure = Failure.LOGIN_MISSING if self.code == LOGIN_REQUIRED else Failure.ENGINE_ERROR
        super().__init__(failure, f"{words} {more}".strip())


class UpdateHandler:
    """Handles the updates and requests that an engine sends.

    This base class ignores all updates, and allows nothing.
    """

    def handle_update(self, session_id: str, update: object) -> None: ...

    def handle_extension(self, method: str, params: dict[str, Any]) -> None: ...

    async def allows(self, session_id: str, call: acp.schema.ToolCallUpdate) -> bool:
        return False

    async def fill_in(self, message: str, form: acp.ElicitationMode) -> dict[str, Any] | None:
        return None


class Connection:
    def __init__(self, name: str, pipe: Pipe) -> None:
        self.name = name
        self.version = ""
        self.can = acp.schema.AgentCapabilities()
        self.handler = UpdateHandler()
        self.gone = pipe.ended
        self._pipe = pipe
        self._faults: asyncio.Queue[Exception] = asyncio.Queue()
        client = cast("acp.Client", _Client(self))
        self.agent = acp.connect_to_agent(client, pipe, use_unstable_protocol=True)

    @property
    def session_capabilities(self) -> acp.schema.SessionCapabilities:
        return self.can.session_capabilities or acp.schema.SessionCapabilities()

    async def initialize(self) -> None:
        capabilities = acp.schema.ClientCapabilities.model_validate(_CAPABILITIES)
        ally = acp.schema.Implementation(name="ally", version=__version__)
        answer = await self.request(self.agent.initialize(acp.PROTOCOL_VERSION, capabilities, ally))
        if answer.protocol_version != acp.PROTOCOL_VERSION:
            detail = f"{self.name} speaks version {answer.protocol_version} of ACP, and Ally 1."
            raise AttemptFailed(Failure.ENGINE_UNSUPPORTED, detail)
        self.can = answer.agent_capabilities or self.can
        self.version = answer.agent_info.version if answer.agent_info else ""

    async def request(self, call: Awaitable[Result], more_seconds: float | None = 0) -> Result:
        """Wait for a request's answer, and turn its errors into Ally's.

        With None for `more_seconds`, only the run's own time-out applies.
        """
        try:
            async with asyncio.timeout(
                None if more_seconds is None else REQUEST_SECONDS + more_seconds
            ):
                return await call
        except TimeoutError:
            raise AttemptFailed(Failure.ENGINE_ERROR, f"{self.name} does not answer.") from None
        except ConnectionError:
            raise await self._pipe.why_ended() from None
        except acp.RequestError as error:
            raise RequestRefused(error) from None

    async def during(self, job: Coroutine[None, None, Result]) -> Result:
        """Run a job, but raise if the handler fails first. The SDK would only log that error."""
        return await until_first_ends(job, self._first_fault())

    @contextmanager
    def noting_faults(self) -> Iterator[None]:
        try:
            yield
        except Unanswered as unanswered:
            # It goes back as an error, since an engine takes any outcome for a person's choice.
            raise acp.RequestError(UNANSWERED, str(unanswered)) from None
        except Exception as error:  # noqa: BLE001 - `during` raises it
            self._faults.put_nowait(error)

    async def _first_fault(self) -> Any:
        raise await self._faults.get()


@asynccontextmanager
async def connected(name: str, process: Process) -> AsyncIterator[Connection]:
    connection = Connection(name, Pipe(name, process))
    try:
        await connection.initialize()
        yield connection
    finally:
        await connection.agent.close()


class _Client:
    """The methods that the SDK calls."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def session_update(self, session_id: str, update: object, **_: object) -> None:
        with self._connection.noting_faults():
            self._connection.handler.handle_update(session_id, update)

    async def ext_notification(self, method: str, params: dict[str, Any]) -> None:
        with self._connection.noting_faults():
            self._connection.handler.handle_extension(method, params)

    async def request_permission(
        self,
        session_id: str,
        tool_call: acp.schema.ToolCallUpdate,
        options: list[acp.schema.PermissionOption],
        **_: object,
    ) -> acp.RequestPermissionResponse:
        outcome = {"outcome": "cancelled"}
        with self._connection.noting_faults():
            allowed = await self._connection.handler.allows(session_id, tool_call)
            kind = "allow_once" if allowed else "reject_once"
            if chosen := next((option for option in options if option.kind == kind), None):
                outcome = {"outcome": "selected", "optionId": chosen.option_id}
        return acp.RequestPermissionResponse.model_validate({"outcome": outcome})

    async def create_elicitation(
        self, message: str, mode: acp.ElicitationMode, **_: object
    ) -> acp.CreateElicitationResponse:
        with self._connection.noting_faults():
            if content := await self._connection.handler.fill_in(message, mode):
                return acp.AcceptElicitationResponse(action="accept", content=content)
        return acp.DeclineElicitationResponse(action="decline")
