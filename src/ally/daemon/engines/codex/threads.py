"""Starting a thread, which is Codex's word for a session, or resuming one by its stored id."""

from dataclasses import dataclass
from pathlib import Path

from ally.daemon.core.errors import AttemptEnded, AttemptFailed, AttemptInterrupted
from ally.daemon.engines.codex import background, wire
from ally.daemon.engines.codex.instructions import renew_instructions
from ally.daemon.engines.codex.permissions import Settings, profile_for
from ally.daemon.engines.codex.rpc import REQUEST_SECONDS, RequestRefused, Rpc
from ally.daemon.engines.codex.settings import thread_settings
from ally.daemon.engines.interface import Turn
from ally.protocol.link.updates import Interruption
from ally.protocol.runs import Failure

DEFAULT_PROVIDER = "openai"

# A new session would meet the same refusal, so the old one is not given up for these.
_NOT_THE_SESSIONS_FAULT = ("failed to load configuration", "MCP server")
_BUSY = "active writer"


@dataclass(frozen=True)
class Ready:
    """A Codex that can take a turn, with the owner's configuration and the place where it lies."""

    rpc: Rpc
    config: wire.Config
    installation: Path


async def open_thread(codex: Ready, turn: Turn) -> wire.Thread:
    rpc, config, mark = codex.rpc, codex.config, turn.slot.processes.mark
    skills = await _skills(rpc, turn) if turn.rights.guest else []
    settings = thread_settings(turn, config, skills, mark, codex.installation)
    opened = await _start_or_resume(rpc, turn, settings, config.model_provider or DEFAULT_PROVIDER)
    if (profile := profile_for(turn)) and opened.active_permission_profile != wire.Named(
        id=profile
    ):
        detail = "This Codex does not apply the permission profile that holds this run. Upgrade it."
        raise AttemptFailed(Failure.ENGINE_UNSUPPORTED, detail)
    if turn.engine_session_id:
        await renew_instructions(rpc, opened.thread, turn)
    return opened.thread.model_copy(update={"model": opened.model})


async def _skills(rpc: Rpc, turn: Turn) -> list[wire.Skill]:
    answer = await rpc.request("skills/list", {"cwds": [str(turn.workdir.folder)]})
    return [
        skill for each in wire.SkillsListed.model_validate(answer).data for skill in each.skills
    ]


async def _start_or_resume(
    rpc: Rpc, turn: Turn, settings: Settings, provider: str
) -> wire.ThreadOpened:
    # Codex lists Ally's tools before it answers, and that may have to wait out an outage.
    seconds = REQUEST_SECONDS + turn.tools.patience_seconds
    if turn.engine_session_id is None:
        # Given a `cwd` here, Codex would mark the folder as trusted in the owner's config.toml.
        return wire.ThreadOpened.model_validate(
            await rpc.request("thread/start", settings, seconds)
        )
    await background.wait_for_release(turn.engine_session_id)
    # Unless the provider is named, a thread keeps the model and the effort of its last turn.
    anew = {"modelProvider": provider, "cwd": str(turn.workdir.folder)}
    return await resume(rpc, turn.engine_session_id, settings | anew, seconds)


async def resume(
    rpc: Rpc, thread_id: str, settings: Settings, seconds: float | None = None
) -> wire.ThreadOpened:
    params = settings | {"threadId": thread_id, "excludeTurns": True}
    try:
        answer = await _restore_and_resume(rpc, thread_id, params, seconds)
    except RequestRefused as refusal:
        raise _why_refused(refusal) from refusal
    return wire.ThreadOpened.model_validate(answer)


async def _restore_and_resume(
    rpc: Rpc, thread_id: str, params: Settings, seconds: float | None
) -> object:
    """Resume a thread. One that was archived from elsewhere is restored first."""
    try:
        return await rpc.request("thread/resume", params, seconds)
    except RequestRefused as refusal:
        if "is archived" not in str(refusal):
            raise
    await set_archived(rpc, thread_id, archived=False)
    return await rpc.request("thread/resume", params, seconds)


async def set_archived(rpc: Rpc, thread_id: str, *, archived: bool) -> None:
    """Archive or restore a thread, and its subagents with it."""
    method = "thread/archive" if archived else "thread/unarchive"
    try:
        await rpc.request(method, {"threadId": thread_id})
    except RequestRefused as refusal:
        if _BUSY in str(refusal):
            raise _why_refused(refusal) from refusal
        raise


def _why_refused(refusal: RequestRefused) -> AttemptEnded:
    """Classify a refusal by its words, since all of Codex's refusals have one code."""
    words = str(refusal)
    if _BUSY in words:
        return AttemptFailed(Failure.SESSION_BUSY, "Another Codex has this session open.")
    if any(phrase in words for phrase in _NOT_THE_SESSIONS_FAULT):
        return AttemptFailed(Failure.ENGINE_ERROR, words)
    return AttemptInterrupted(Interruption.SESSION_LOST, words)
