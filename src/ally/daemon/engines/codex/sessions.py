"""Listing, forking, renaming and archiving sessions, and handing one over to the terminal."""

from pathlib import Path

from ally.daemon.core.errors import AttemptFailed, AttemptInterrupted
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.records import newest_threads, read_thread
from ally.daemon.engines.codex.rpc import RequestRefused, Rpc
from ally.daemon.engines.codex.threads import resume, set_archived
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.errands.engines import ChangeSession, FoundSession
from ally.protocol.link.updates import Interruption

# Codex records it as the originator of each thread that Ally starts.
CLIENT_NAME = "ally"
MAX_LISTED = 200
MAX_LOOKED_AT = 2000

_TERMINAL = ["cli", "exec"]
SOURCES = [*_TERMINAL, "vscode", "appServer"]
_GONE = ("thread not loaded", "no rollout found", "invalid thread id")
# A thread remembers the name of its permission profile, but only Ally's turns define that.
_NEEDS_PROFILE = "saved permission profile"


async def list_sessions(rpc: Rpc, folder: Path) -> list[FoundSession]:
    found = []
    looked_at = 0
    async for thread in newest_threads(rpc, folder, SOURCES):
        if not await _is_allys(rpc, thread):
            title = thread.name or thread.preview
            found.append(
                FoundSession(engine_session_id=thread.id, title=title, used_at=thread.used_at)
            )
        looked_at += 1
        if len(found) == MAX_LISTED or looked_at == MAX_LOOKED_AT:
            break
    return found


async def fork_session(rpc: Rpc, thread_id: str, workdir: Workdir) -> str:
    """Fork a thread, and return the new id. The fork's own turns set its permissions."""
    if (thread := await find_thread(rpc, thread_id)) is None:
        raise AttemptInterrupted(Interruption.SESSION_LOST)
    # Naming a sandbox would discard the profile of a sealed workdir.
    settings = {"threadSource": CLIENT_NAME} | ({} if workdir.sealed else {"sandbox": "read-only"})
    params = {"threadId": thread_id, "excludeTurns": True, **settings}
    if thread.archived:
        await set_archived(rpc, thread_id, archived=False)
    try:
        return wire.ThreadOpened.model_validate(await rpc.request("thread/fork", params)).thread.id
    finally:
        if thread.archived:
            await set_archived(rpc, thread_id, archived=True)


async def change_session(rpc: Rpc, change: ChangeSession) -> None:
    """Rename, archive or restore a thread.

    If Codex has lost it, nothing is done, since Ally's own record is then all there is to change.
    """
    if (thread := await find_thread(rpc, change.engine_session_id)) is None:
        return
    archived = thread.archived
    wanted = archived if change.archived is None else change.archived
    if change.title is not None:
        if archived:  # Codex renames no archived thread.
            await set_archived(rpc, thread.id, archived=(archived := False))
        await rpc.request("thread/name/set", {"threadId": thread.id, "name": change.title})
    if archived != wanted:
        await set_archived(rpc, thread.id, archived=wanted)


async def terminal_options(rpc: Rpc, thread_id: str) -> list[str]:
    """The options that continue a thread in Codex's terminal UI.

    It is resumed here first, to find what would stop the terminal from doing so.
    """
    try:
        await resume(rpc, thread_id, {})
    except AttemptFailed as failed:
        if _NEEDS_PROFILE not in str(failed):
            raise
        await resume(rpc, thread_id, {"sandbox": "read-only"})
        return ["--sandbox", "read-only"]
    return []


async def _is_allys(rpc: Rpc, thread: wire.Thread) -> bool:
    """Whether Ally started a thread.

    A fork has its original's originator, and a list leaves out the mark that Ally gives it, so it
    may have to be read in full.
    """
    if thread.source in _TERMINAL:
        return False
    if thread.originator == CLIENT_NAME:
        return True
    in_full = await find_thread(rpc, thread.id)
    return in_full is not None and in_full.thread_source == CLIENT_NAME


async def find_thread(rpc: Rpc, thread_id: str) -> wire.Thread | None:
    try:
        return await read_thread(rpc, thread_id)
    except RequestRefused as refusal:
        if any(words in str(refusal) for words in _GONE):
            return None
        raise
