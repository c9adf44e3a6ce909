"""Giving a thread its instructions once, and again only when they change.

Codex puts `developerInstructions` into a thread's history when it starts and when it compacts. On a
resume it ignores them, so changed ones are added to the history by hand.
"""

import asyncio
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.rpc import Rpc
from ally.daemon.engines.interface import Turn
from ally.daemon.engines.sandbox_prompt import instructions_for

_OPEN, _CLOSE = "<ally>", "</ally>"
_REPLACING = "These replace the instructions that Ally gave you earlier."
_OF_INTEREST = re.compile(rf'{_OPEN}|"type":"(compacted|turn_context)"'.encode())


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
    if not await asyncio.to_thread(_will_have, Path(thread.path or ""), text):
        content = [{"type": "input_text", "text": f"{_REPLACING}\n{text}"}]
        items = [{"type": "message", "role": "developer", "content": content}]
        await rpc.request("thread/inject_items", {"threadId": thread.id, "items": items})


def _will_have(record: Path, text: str) -> bool:
    """Whether a thread's next request will hold these instructions. In doubt, it will not.

    Only Codex's record can tell, since the owner may have compacted the thread in the terminal.
    """
    has, starts_anew = False, False
    try:
        with record.open("rb") as lines:
            for line in filter(_OF_INTEREST.search, lines):
                match json.loads(line):
                    case {"type": "compacted", "payload": dict(payload)}:
                        kept = _ours(payload.get("replacement_history") or [])
                        has, starts_anew = bool(kept) and text in kept[-1], True
                    case {"type": "turn_context"}:
                        starts_anew = False
                    case {"type": "response_item", "payload": item} if given := _ours([item]):
                        has = text in given[-1]
    except (OSError, ValueError):
        return False
    return has or starts_anew


def _ours(items: Iterable[dict[str, Any]]) -> list[str]:
    messages = (item.get("content") or [] for item in items if item.get("role") == "developer")
    return [part["text"] for parts in messages for part in parts if _OPEN in part.get("text", "")]
