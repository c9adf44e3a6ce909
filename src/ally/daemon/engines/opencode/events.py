"""Following OpenCode's events for what ACP leaves out: subagents, approvals, tokens and errors."""

import asyncio
import time
from collections.abc import AsyncIterator, Coroutine
from typing import Any

from ally.concurrency import cancel_all
from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.calls import Call
from ally.daemon.engines.acp.turn import AcpTurn
from ally.daemon.engines.notices import notice
from ally.daemon.engines.opencode import wire
from ally.daemon.engines.opencode.approvals import Approvals
from ally.daemon.engines.opencode.parts import (
    call_of,
    state_after,
    step_of,
    subagent_of,
    summary_of,
)
from ally.daemon.engines.tokens import add_up, model_name
from ally.daemon.hosting.unanswered import Unanswered
from ally.protocol.link.updates import ModelTokens
from ally.protocol.runs import Failure, Notice, Step, StepState
from ally.protocol.subagents import SubagentState

INPUT_SECONDS = 5
# If OpenCode means to wait longer than this before it tries again, it has met a quota.
LONGEST_RETRY_SECONDS = 60


class Events:
    """Handles the events of one turn.

    The process serves one turn, so every session in its events is the root or below it.
    """

    def __init__(self, turn: AcpTurn, approvals: Approvals) -> None:
        self.idle = asyncio.Event()
        self.has_been_idle = False
        self.prompted = asyncio.Event()  # Set whenever the root has stored a new prompt.
        self.expects_steer = False
        self.problem: wire.Problem | None = None
        self._turn = turn
        self._root = turn.session.id
        self._listener = turn.listener
        self._approvals = approvals
        self._sessions: dict[str, wire.Session] = {}
        self._states: dict[str, SubagentState] = {}
        self._last_messages: dict[str, wire.Message] = {}
        self._prompt_ids: set[str] = set()
        self._last_steer = ""
        self._calls: dict[tuple[str, str], asyncio.Future[Call]] = {}
        self._emitted: dict[str, Step] = {}
        self._models: dict[str, str] = {}  # By message.
        self._tokens: dict[str, ModelTokens] = {}
        self._waits: dict[str, tuple[str, asyncio.Task[None]]] = {}

    async def follow(self, events: AsyncIterator[wire.Event]) -> Any:
        """Handle events until this is cancelled, or OpenCode ends."""
        try:
            async for event in events:
                self._handle(event.type, event.properties)
        finally:
            await cancel_all(*(wait for _, wait in self._waits.values()))

    def _handle(self, kind: str, given: dict[str, Any]) -> None:
        at_root = given.get("sessionID") == self._root
        match kind:
            case "session.created" | "session.updated":
                self._sessions[given["info"]["id"]] = wire.Session.model_validate(given["info"])
                self._set_state(given["info"]["id"], None)
            case "session.status":
                self._status(given["sessionID"], given["status"])
            case "session.error" if at_root and given.get("error"):
                self.problem = wire.Problem.model_validate(given["error"])
            case "session.compacted" if at_root:
                self._listener.compacted()
            case "message.updated":
                self._message(wire.Message.model_validate(given["info"]))
            case "message.part.updated":
                self._part(wire.Part.model_validate(given["part"]))
            case _:
                self._handle_request(kind, given)

    def _handle_request(self, kind: str, given: dict[str, Any]) -> None:
        match kind:
            case "permission.asked":
                self._wait(given, self._decide(wire.PermissionAsked.model_validate(given)))
            case "question.asked":
                asked = wire.QuestionAsked.model_validate(given)
                self._wait(given, self._approvals.answer(asked, self._name(asked.session_id)))
            # One denial also rejects the session's other open requests.
            case "permission.replied" | "question.replied" | "question.rejected":
                if found := self._waits.pop(given["requestID"], None):
                    session_id, wait = found
                    wait.cancel()
                    if all(session_id != other for other, _ in self._waits.values()):
                        self._set_state(session_id, SubagentState.RUNNING)

    def _status(self, session_id: str, status: dict[str, Any]) -> None:
        if status["type"] == "retry":
            if (seconds := status["next"] / 1000 - time.time()) > LONGEST_RETRY_SECONDS:
                words = status["message"]
                raise AttemptFailed(Failure.QUOTA_EXHAUSTED, words, resets_in_seconds=seconds)
            self._show(session_id, notice(Notice.RETRYING, status["message"]))
        elif session_id != self._root:
            ended = state_after(self._last_messages.get(session_id))
            self._set_state(
                session_id, ended if status["type"] == "idle" else SubagentState.RUNNING
            )
        elif status["type"] == "idle":
            self.has_been_idle = True
            self.idle.set()
        else:
            self.idle.clear()
            self._turn.begin()

    def _message(self, message: wire.Message) -> None:
        if message.role == "assistant":
            self._last_messages[message.session_id] = message
            self._models[message.id] = f"{message.provider_id}/{message.model_id}"
            if self._last_steer and (message.parent_id or "") >= self._last_steer:  # Ids rise.
                self._turn.transcript.steers_behind.setdefault(message.id, self._last_steer)
        elif message.session_id == self._root and message.id not in self._prompt_ids:
            self._prompt_ids.add(message.id)
            if self.expects_steer:
                self._last_steer, self.expects_steer = message.id, False
            self.prompted.set()
        if message.summary is True:
            self._turn.transcript.internal_message_ids.add(message.id)
        if message.error:
            self._set_state(message.session_id, state_after(message))

    def _part(self, part: wire.Part) -> None:
        if part.tokens:
            self._tokens[part.id] = _request(self._models.get(part.message_id), part.tokens)
            self._listener.tokens_used(add_up(self._tokens.values()))
        if part.type == "tool" and part.state.status != "pending":
            known = self._call(part.message_id, part.call_id)
            if not known.done():
                known.set_result(call_of(part, self._turn.folder))
        if summary := summary_of(part, self._last_messages.get(part.session_id)):
            self._show(part.session_id, summary)
        if part.session_id in self._states and (step := step_of(part, self._turn.folder)):
            if exact := self._turn.transcript.call(part.session_id, part.call_id).proposed:
                step = step.model_copy(update={"changes": exact})
            if step != self._emitted.get(part.id):
                self._listener.step_taken(step, part.session_id)
            if step.state is StepState.RUNNING:
                self._emitted[part.id] = step

    def _show(self, session_id: str, step: Step) -> None:
        self._listener.step_taken(step, session_id if session_id in self._states else None)

    async def _decide(self, asked: wire.PermissionAsked) -> None:
        call = await self._call_behind(asked)
        agent = self._sessions[asked.session_id].agent if asked.session_id in self._sessions else ""
        action = self._approvals.action_of(asked, call, agent, self._name(asked.session_id))
        shown = self._turn.transcript.call(asked.session_id, call.id)
        shown.proposed = action.request.changes
        try:
            shown.declined = not await self._approvals.allows(asked, call, agent, action)
        except Unanswered as unanswered:
            shown.declined = True
            await self._approvals.report_unanswered(asked.session_id, unanswered)
        await self._approvals.reply(asked, allowed=not shown.declined)

    async def _call_behind(self, asked: wire.PermissionAsked) -> Call:
        """The tool call that a permission request is about.

        The request can overtake the event that holds the call's arguments, so this waits a moment
        for that.
        """
        if asked.tool:
            known = self._call(asked.tool.message_id, asked.tool.call_id)
            if (await asyncio.wait([known], timeout=INPUT_SECONDS))[0]:
                return known.result()
        kind = "execute" if asked.permission == "bash" else "other"
        return Call(asked.id, name=asked.permission, kind=kind, input=asked.metadata)

    def _call(self, message_id: str, call_id: str) -> asyncio.Future[Call]:
        """The future for one tool call.

        It is keyed by message too, since some providers use a call's id again in the next one.
        """
        return self._calls.setdefault((message_id, call_id), asyncio.Future())

    def _wait(self, asked: dict[str, Any], answering: Coroutine[None, None, None]) -> None:
        async def answer() -> None:
            with self._turn.engine.noting_faults():
                await answering

        self._waits[asked["id"]] = (asked["sessionID"], asyncio.create_task(answer()))
        self._set_state(asked["sessionID"], SubagentState.WAITING_FOR_APPROVAL)

    def _set_state(self, session_id: str, state: SubagentState | None) -> None:
        """Tell the listener a subagent's state. With None, it only makes a new subagent known."""
        session, before = self._sessions.get(session_id), self._states.get(session_id)
        state = state or before or SubagentState.RUNNING
        if session and session_id != self._root and state is not before:
            self._states[session_id] = state
            self._listener.subagent_seen(subagent_of(session, state))

    def _name(self, session_id: str) -> str:
        if session_id not in self._states:
            return ""
        return subagent_of(self._sessions[session_id], self._states[session_id]).name


def _request(model: str | None, tokens: wire.Tokens) -> ModelTokens:
    return ModelTokens(
        model=model_name(model),
        requests=1,
        input=tokens.input + tokens.cache.read + tokens.cache.write,
        cached=tokens.cache.read,
        cache_write=tokens.cache.write,
        output=tokens.output + tokens.reasoning,
    )
