"""Claude Code's stored transcripts as a `SessionStore`.

The files are read directly. The adapter can show a session only by starting Claude Code on it, and
gives neither times nor what came before a compaction.
"""

import asyncio
import json
import os
import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from ally.daemon.engines.claude.files import claude_folder, read_object
from ally.daemon.engines.claude.transcripts import lines_in, steps_in
from ally.daemon.engines.stored import StoredSession, StoredStep, StoredSubagents, is_wanted
from ally.protocol.errands.engines import FoundSubagent
from ally.protocol.subagents import SubagentState

# Claude Code writes a session's title again and again, so it is near the end.
TAIL_BYTES = 2**16
# It cuts the long names of its folders short, after more than this.
COMPARED_CHARACTERS = 80

_ID = re.compile(r"[\w-]{1,100}", re.ASCII)


def transcripts_folder() -> Path:
    return claude_folder() / "projects"


class ClaudeStore:
    async def sessions(self, below: Path, since: datetime) -> list[StoredSession]:
        return await asyncio.to_thread(_sessions, below, since)

    async def find(self, session_id: str) -> StoredSession | None:
        path = await asyncio.to_thread(_file_of, session_id)
        return await asyncio.to_thread(_session_in, path) if path else None

    async def subagents(self, session: StoredSession) -> StoredSubagents:
        return StoredSubagents(await asyncio.to_thread(_subagents, session))

    async def steps(self, session: StoredSession, subagent_id: str | None) -> list[StoredStep]:
        def read() -> list[StoredStep]:
            path = (
                _subagent_files(session).get(subagent_id) if subagent_id else _file_of(session.id)
            )
            return steps_in(path, session.folder) if path else []

        return await asyncio.to_thread(read)


def _sessions(below: Path, since: datetime) -> list[StoredSession]:
    """A folder's name is its path with dashes for the signs, so it only narrows the search."""
    start, found = _letters_of(str(below))[:COMPARED_CHARACTERS], []
    for path in transcripts_folder().glob("*/*.jsonl"):
        if _letters_of(path.parent.name).startswith(start) and _ID.fullmatch(path.stem):
            with suppress(OSError):  # It is gone, or a Claude Code under `sudo` wrote it.
                if _changed_at(path) >= since and (session := _session_in(path)):
                    found.append(session)
    return list(filter(is_wanted(below, since), found))


def _session_in(path: Path) -> StoredSession | None:
    """Describe a session by its first prompt. One with none is not shown in Claude Code either."""
    if first := next((line for line in lines_in(path) if line.prompt), None):
        title = _title_in(path) or first.prompt
        return StoredSession(path.stem, title, Path(first.cwd), first.timestamp, _changed_at(path))
    return None


def _title_in(path: Path) -> str:
    with path.open("rb") as file:
        file.seek(max(file.seek(0, os.SEEK_END) - TAIL_BYTES, 0))
        tail = file.read()
    for name in (b"customTitle", b"aiTitle"):
        if titles := re.findall(rb'(?m)^\{"type":"[\w-]+","%b":("(?:[^"\\\n]|\\.)*")' % name, tail):
            with suppress(ValueError):
                return str(json.loads(titles[-1])).encode(errors="replace").decode()
    return ""


def _subagents(session: StoredSession) -> list[FoundSubagent]:
    files = _subagent_files(session)
    launched_by = {
        each.step.key: agent_id
        for agent_id, path in reversed(files.items())
        for each in steps_in(path, session.folder)
    }
    found = []
    for agent_id, path in files.items():
        about = read_object(path.with_suffix(".meta.json"))
        parent = launched_by.get(str(about.get("toolUseId")), agent_id)
        found.append(
            FoundSubagent(
                engine_id=agent_id,
                parent_engine_id=session.id if parent == agent_id else parent,
                name=str(about.get("description") or about.get("agentType") or "subagent"),
                state=SubagentState.COMPLETE if about.get("finished") else SubagentState.IDLE,
                updated_at=_changed_at(path),
            )
        )
    return found


def _subagent_files(session: StoredSession) -> dict[str, Path]:
    own = _file_of(session.id)
    paths = own.with_suffix("").glob("subagents/**/agent-*.jsonl") if own else []
    return {path.stem: path for path in sorted(paths, key=_changed_at) if _ID.fullmatch(path.stem)}


def _file_of(session_id: str) -> Path | None:
    found = transcripts_folder().glob(f"*/{session_id}.jsonl") if _ID.fullmatch(session_id) else []
    return max(found, key=_changed_at, default=None)


def _changed_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def _letters_of(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "", name)
