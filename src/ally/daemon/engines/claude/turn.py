"""What Claude Code adds to a turn: steering, token use as it goes, and quotas."""

from __future__ import annotations

import asyncio
import re
import time
from pathlib import Path
from typing import Any

from ally.concurrency import until_first_ends
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.actions import ToolAction
from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.acp.connection import LOGIN_REQUIRED, NOT_FOUND, Connection, RequestRefused
from ally.daemon.engines.acp.failures import failure_of
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.acp.turn import AcpTurn
from ally.daemon.engines.claude.actions import refine_action
from ally.daemon.engines.claude.notices import notices_in
from ally.daemon.engines.claude.tokens import TokenCounter
from ally.daemon.engines.interface import Listener, Steering, Turn, as_typed
from ally.protocol.runs import Failure

_STATUS = re.compile(r"API Error: \D{0,30}(\d{3})\b")
_NOT_FOR_LACK_OF_A_LOGIN = (Failure.KEY_REFUSED, Failure.REGION_BLOCKED, Failure.MODEL_UNREACHABLE)


class ClaudeTurn(AcpTurn):
    keeps_thoughts = True

    def __init__(
        self,
        engine: Connection,
        turn: Turn,
        listener: Listener,
        program: Path,
        options: dict[str, Any],
    ) -> None:
        super().__init__(engine, turn, listener)
        self._program = program
        self._options = options
        self._tokens = TokenCounter()
        self._resets_at: float | None = None
        self._idle = asyncio.Event()
        self._steers: list[str] = []

    def session_settings(self) -> dict[str, Any]:
        return self._options

    def action_of(self, call: Call, subagent: str) -> ToolAction:
        return refine_action(super().action_of(call, subagent), call, self.turn, self.session.id)

    def is_lost(self, refusal: RequestRefused) -> bool:
        return refusal.code == NOT_FOUND

    async def configure(self) -> None:
        await super().configure()
        # In its other modes, Claude Code answers some requests itself.
        await self.session.choose("mode", "default")

    async def converse(self) -> acp.PromptResponse:
        """Run the turn and, if it had subagents, wait until the session is idle.

        If a subagent ends while the agent speaks, the adapter answers before the follow-up.
        """
        response = await super().converse()
        if self.transcript.subagents:
            await until_first_ends(self._idle.wait(), self.engine.gone.wait())
        return response

    async def steer(self, steering: Steering) -> bool:
        self._steers.append(steering.prompt)
        blocks = self.blocks(steering.prompt, steering.pictures)
        params = {
            "sessionId": self.session.id,
            "prompt": [block.model_dump(by_alias=True, exclude_none=True) for block in blocks],
            "_meta": {"steering": {"idleBehavior": "promptRequired"}},
        }
        try:
            answer = await self.engine.request(
                self.engine.agent.ext_method("session/steering", params)
            )
        except RequestRefused:
            return False
        return answer.get("outcome") == "injected"

    def handle_extension(self, method: str, params: dict[str, Any]) -> None:
        message = params.get("message") or {}
        for step in notices_in(message):
            self.listener.step_taken(step)
        self._follow_steering(message)
        match message:
            case {"type": "user"}:
                self.begin()
            case {"type": "assistant", "message": {"id": str(), "usage": dict()} as said}:
                self.listener.tokens_used(self._tokens.read_message(said))
            case {"subtype": "session_state_changed", "state": "idle"}:
                self._idle.set()
            case {"subtype": "session_state_changed"}:
                self._idle.clear()
            case {"rate_limit_info": {"status": "rejected", "resetsAt": int(moment)}}:
                self._resets_at = moment

    def count_tokens(self, response: acp.PromptResponse) -> None:
        models = ((response.field_meta or {}).get("quota") or {}).get("model_usage") or []
        self.listener.tokens_used(self._tokens.read_totals(models))

    def failure(self, refusal: RequestRefused) -> AttemptFailed:
        """Classify an error. A refused key and a missing login differ only in the last message."""
        words = self.transcript.finish() if refusal.code == LOGIN_REQUIRED else str(refusal)
        status = _STATUS.search(words)
        failure = failure_of(words, int(status[1]) if status else None)
        if refusal.code == LOGIN_REQUIRED and failure not in _NOT_FOR_LACK_OF_A_LOGIN:
            return AttemptFailed(Failure.LOGIN_MISSING, how_to_log_in(self._program))
        waits = failure is Failure.QUOTA_EXHAUSTED and self._resets_at
        seconds = waits - time.time() if waits else None
        return AttemptFailed(failure or Failure.ENGINE_ERROR, words, resets_in_seconds=seconds)

    def _follow_steering(self, message: dict[str, Any]) -> None:
        """A steer cuts off the message in progress, and is echoed when the model gets it."""
        match message:
            case {"type": "assistant", "aborted": True, "parent_tool_use_id": None}:
                self.transcript.abandon_message()
            case {"isReplay": True, "message": {"content": [{"text": text}, *_] | str(text)}}:
                if text in self._steers:
                    self.transcript.steering_read()


def how_to_log_in(program: Path) -> str:
    return f"Run `{as_typed(program)} --cli auth login`, or set ANTHROPIC_API_KEY for the daemon."
