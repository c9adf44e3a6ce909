"""Codex's subagents, each a thread of its own, and what they do during a turn."""

from collections.abc import Callable
from datetime import UTC, datetime

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.records import read_thread
from ally.daemon.engines.codex.rpc import RequestRefused, Rpc
from ally.daemon.engines.codex.steps import error_step
from ally.daemon.engines.interface import Listener
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.runs import Step
from ally.protocol.subagents import SubagentState

UNNAMED = "subagent"

_AFTER_TURN = {
    "inProgress": SubagentState.RUNNING,
    "completed": SubagentState.COMPLETE,
    "failed": SubagentState.FAILED,
}


def subagent_of(thread: wire.Thread, spawn: wire.Spawn, state: SubagentState) -> FoundSubagent:
    return FoundSubagent(
        engine_id=thread.id,
        parent_engine_id=spawn.parent_thread_id,
        name=name_in(spawn.agent_path) or spawn.agent_nickname or UNNAMED,
        state=state,
        archived=thread.archived,
        updated_at=thread.used_at,
    )


def name_in(agent_path: str | None) -> str:
    """A subagent's name: the last part of its path, such as `/root/tests/flaky`."""
    return (agent_path or "").rpartition("/")[2]


def state_after(turn: wire.TurnResult | None) -> SubagentState:
    """A subagent's state, from its last turn. Codex itself calls every thread at rest idle."""
    return _AFTER_TURN.get(turn.status, SubagentState.IDLE) if turn else SubagentState.IDLE


class LiveSubagents:
    """Tracks the subagents of a running turn.

    Codex does not announce one: events simply come under a new thread id.
    """

    def __init__(
        self, rpc: Rpc, listener: Listener, on_thread: Callable[[wire.Thread], None]
    ) -> None:
        self._rpc = rpc
        self._on_thread = on_thread
        self._listener = listener
        # None for a thread that Codex runs for purposes of its own.
        self._seen: dict[str, FoundSubagent | None] = {}

    async def register(self, thread_id: str) -> None:
        if thread_id not in self._seen:
            self._seen[thread_id] = await self._look_up(thread_id)
            self._set_state(thread_id, SubagentState.RUNNING)

    def name_of(self, thread_id: str | None) -> str:
        subagent = self._seen.get(thread_id or "")
        return subagent.name if subagent else ""

    def step_taken(self, thread_id: str, step: Step) -> None:
        if self._seen.get(thread_id):
            self._listener.step_taken(step, thread_id)

    def status_changed(self, thread_id: str, status: wire.Status) -> None:
        if status.type == "active":
            waits = bool(status.active_flags)
            state = SubagentState.WAITING_FOR_APPROVAL if waits else SubagentState.RUNNING
            self._set_state(thread_id, state)

    def turn_ended(self, thread_id: str, turn: wire.TurnResult) -> None:
        if turn.error:
            self.step_taken(thread_id, error_step(turn.id, turn.error))
        self._set_state(thread_id, state_after(turn))

    def _set_state(self, thread_id: str, state: SubagentState) -> None:
        if (subagent := self._seen.get(thread_id)) and subagent.state is not state:
            now = subagent.model_copy(update={"state": state, "updated_at": datetime.now(UTC)})
            self._seen[thread_id] = now
            self._listener.subagent_seen(now)

    async def _look_up(self, thread_id: str) -> FoundSubagent | None:
        try:
            thread = await read_thread(self._rpc, thread_id)
        except RequestRefused:
            return FoundSubagent(
                engine_id=thread_id, parent_engine_id=None, name=UNNAMED, state=SubagentState.IDLE
            )
        self._on_thread(thread)
        return subagent_of(thread, thread.spawn, SubagentState.IDLE) if thread.spawn else None
