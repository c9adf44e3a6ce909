"""Giving a thread its instructions once, and again only when they change.

Codex puts `developerInstructions` into a thread's history when it starts and when it compacts. On a
resume it ignores them, so changed ones are added to the history by hand.
"""

import asyncio
import json
import re
import sys
from collections.abc import Iterable
from itertools import takewhile
from pathlib import Path
from typing import Any

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.records import read_thread
from ally.daemon.engines.codex.rpc import RequestRefused, Rpc
from ally.daemon.engines.interface import Turn
from ally.daemon.engines.sandbox_prompt import instructions_for

_OPEN, _CLOSE = "<ally>", "</ally>"
_REPLACING = "These replace the instructions that Ally gave you earlier."
_OF_INTEREST = re.compile(rf'{_OPEN}|"type":"(session_meta|compacted|turn_context)"'.encode())


def instructions(turn: Turn) -> str:
    """The run's instructions, which tell the model to avoid `rm -f`.

    Codex asks about that in the same words as about leaving the sandbox, so Ally cannot answer for
    it.
    """
    text = instructions_for(turn, "use `require_escalated`. `rm -f` asks too, so use `rm -r`")
    return f"{_OPEN}\n{text}\n{_CLOSE}"


async def renew_instructions(rpc: Rpc, thread: wire.Thread, turn: Turn) -> None:
    """Add the run's instructions to a resumed thread, unless they are the last that it has."""
    text = instructions(turn)
    if not await _will_have(rpc, thread, text):
        await tell_thread(rpc, thread.id, f"{_REPLACING}\n{text}")


async def tell_thread(rpc: Rpc, thread_id: str, text: str) -> None:
    """Add a developer's message to a thread's history, for its next request."""
    content = [{"type": "input_text", "text": text}]
    items = [{"type": "message", "role": "developer", "content": content}]
    await rpc.request("thread/inject_items", {"threadId": thread_id, "items": items})


async def _will_have(rpc: Rpc, thread: wire.Thread, text: str) -> bool:
    """Whether a thread's next request will hold these instructions. In doubt, it will not.

    Only Codex's record can tell, since the owner may have compacted the thread in the terminal.
    """
    try:
        entries = await _entries(rpc, thread, sys.maxsize)
    except (OSError, ValueError, KeyError, RequestRefused):
        return False
    given: list[str] = []
    starts_anew = False
    for entry in entries:
        match entry:
            case {"type": "compacted", "payload": dict(payload)}:
                given, starts_anew = _ours(payload.get("replacement_history") or []), True
            case {"type": "turn_context"}:
                starts_anew = False
            case {"type": "response_item", "payload": dict(item)}:
                given += _ours([item])
    return starts_anew or (bool(given) and text in given[-1])


async def _entries(rpc: Rpc, thread: wire.Thread, end: int) -> list[Any]:
    """The entries of interest in a record's first bytes. A fork's begin with its original's."""
    entries = await asyncio.to_thread(_read, Path(thread.path or ""), end)
    match entries:
        case [{"type": "session_meta", "payload": {"history_base": dict(base)}}, *_]:
            original = await read_thread(rpc, base["thread_id"])
            return await _entries(rpc, original, base["end_byte_offset"]) + entries
    return entries


def _read(record: Path, end: int) -> list[Any]:
    with record.open("rb") as file:
        lines = takewhile(lambda _: file.tell() <= end, file)
        return [json.loads(line) for line in lines if _OF_INTEREST.search(line)]


def _ours(items: Iterable[dict[str, Any]]) -> list[str]:
    messages = (item.get("content") or [] for item in items if item.get("role") == "developer")
    return [part["text"] for parts in messages for part in parts if _OPEN in part.get("text", "")]
