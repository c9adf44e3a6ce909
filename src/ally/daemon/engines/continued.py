"""Finding which of the sessions that Ally works in have also been typed into at a terminal."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from pydantic import Field

from ally.daemon.core.state_files import StoredModel, editing_state, read_state
from ally.daemon.engines.stored import UNREADABLE, SessionStore, StoredSession
from ally.daemon.engines.turn_log import TurnLog
from ally.home import Home
from ally.protocol.machines import Engine
from ally.protocol.runs import StepKind

# What there is no time for is read at the next listing.
LOOK_SECONDS = 8


class _Findings(StoredModel):
    continued: set[str] = Field(default_factory=set)
    # The others, each with its last use at the time that it was read.
    untouched: dict[str, datetime] = Field(default_factory=dict)


async def continued_among(
    home: Home, engine: Engine, store: SessionStore, sessions: list[StoredSession]
) -> set[str]:
    """The ids of those with a prompt that came between Ally's turns, or after them."""
    file, log = home.daemon / "turns" / f"{engine}-continued.json", TurnLog(home, engine)
    known = await asyncio.to_thread(read_state, file, _Findings)
    found = _Findings()
    with suppress(TimeoutError):
        async with asyncio.timeout(LOOK_SECONDS):
            for each in sorted(sessions, key=lambda each: each.used_at, reverse=True):
                if each.id not in known.continued and known.untouched.get(each.id) != each.used_at:
                    with suppress(*UNREADABLE):
                        await _look_at(each, store, log, found)
    await asyncio.to_thread(_keep, file, found)
    return known.continued | found.continued


async def _look_at(
    session: StoredSession, store: SessionStore, log: TurnLog, found: _Findings
) -> None:
    if not (await asyncio.to_thread(log.read, session.id)).leaves_room(session.used_at):
        return
    steps = await store.steps(session, None)
    # After the steps, so that a turn of Ally's that has just begun is known.
    turns = await asyncio.to_thread(log.read, session.id)
    prompts = (each for each in steps if each.step.kind is StepKind.PROMPT and not each.foreign)
    if any(each.at > turns.spans[0].start and not turns.is_allys(each.at) for each in prompts):
        found.continued.add(session.id)
    # Codex gives a thread's last use in whole seconds, so this one may yet hide another.
    elif datetime.now(UTC) - session.used_at > timedelta(seconds=2):
        found.untouched[session.id] = session.used_at


def _keep(file: Path, found: _Findings) -> None:
    with editing_state(file, _Findings) as known:
        known.continued |= found.continued
        known.untouched |= found.untouched
