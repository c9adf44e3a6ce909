"""What OpenCode adds to a turn."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from ally.concurrency import until_first_ends
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.connection import Connection, RequestRefused
from ally.daemon.engines.acp.failures import failure_of
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.acp.turn import AcpTurn
from ally.daemon.engines.interface import Listener, Steering, Turn
from ally.daemon.engines.notices import mcp_failed
from ally.daemon.engines.opencode.api import Api
from ally.daemon.engines.opencode.approvals import Approvals
from ally.daemon.engines.opencode.events import Events
from ally.protocol.runs import Failure

LAST_EVENTS_SECONDS = 5


class OpenCodeTurn(AcpTurn):
    _events: Events

    def __init__(
        self, engine: Connection, turn: Turn, listener: Listener, api: Api, approvals: Approvals
    ) -> None:
        super().__init__(engine, turn, listener)
        self._api = api
        self._approvals = approvals

    def first_prompt(self) -> str:
        """The prompt alone, since the instructions are in OpenCode's configuration."""
        return self.turn.prompt

    def is_lost(self, refusal: RequestRefused) -> bool:
        """Never: the driver has checked by now that the session exists."""
        return False

    async def configure(self) -> None:
        await super().configure()
        # Left alone, it takes the lowest effort, or the one of the turn before.
        if not self.turn.effort and "default" in self.session.choices("thought_level"):
            await self.session.choose("thought_level", "default")

    async def converse(self) -> acp.PromptResponse:
        self._events = Events(self, self._approvals)
        await self._show_broken_servers()
        async with self._api.events() as stream:
            return await until_first_ends(self._to_last_event(), self._events.follow(stream))

    async def steer(self, steering: Steering) -> bool:
        """Send a second prompt, which joins the running loop at its next step and ends with it."""
        if self._events.has_been_idle:
            return False  # OpenCode may never answer a prompt that overlaps an earlier one's end.
        self._events.prompted.clear()
        self._events.expects_steer = True
        self.prompt(steering.prompt, steering.pictures)
        await self._events.prompted.wait()
        return True

    async def allows(self, session_id: str, call: acp.schema.ToolCallUpdate) -> bool:
        """Never answer over ACP. The same request is answered over HTTP, and the two would race."""
        return await asyncio.Future[bool]()

    def count_tokens(self, response: acp.PromptResponse) -> None:
        """Ignore ACP's figure, which covers only the last call. The events have counted all."""

    def failure(self, refusal: RequestRefused) -> AttemptFailed:
        if not (problem := self._events.problem) or problem.name == "ProviderAuthError":
            return super().failure(refusal)
        words = f"{problem.name}: {problem.data.get('message', '')}"
        failure = failure_of(words, problem.data.get("statusCode"))
        return AttemptFailed(failure or Failure.ENGINE_ERROR, words)

    async def _show_broken_servers(self) -> None:
        for name, server in (await self._api.call("GET", "mcp")).items():
            if server["status"] not in ("connected", "disabled"):
                self.listener.step_taken(mcp_failed(name, server.get("error") or server["status"]))

    async def _to_last_event(self) -> acp.PromptResponse:
        """Run the turn, and wait for its last events, which the prompt's answer can overtake."""
        try:
            response = await super().converse()
        except RequestRefused:
            await self._until_idle()
            raise
        await self._until_idle()
        return response

    async def _until_idle(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_EVENTS_SECONDS):
                await self._events.idle.wait()
