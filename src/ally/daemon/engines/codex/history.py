"""The subagents in Codex's records: a page of a session's tree, and what one of them did."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.records import (
    ANY_PROVIDER,
    PAGE_SIZE,
    items_of,
    last_turn,
    read_thread,
)
from ally.daemon.engines.codex.rpc import Rpc
from ally.daemon.engines.codex.steps import error_step, is_blank, step_of
from ally.daemon.engines.codex.subagents import UNNAMED, name_in, state_after, subagent_of
from ally.protocol.errands.engines import FoundSubagent, FoundSubagents, ListSubagents, StreamPage
from ally.protocol.runs import Step
from ally.protocol.subagents import Integrity, SubagentState

READS_AT_ONCE = 4
MAX_FOUND = 5000

_UNREADABLE = (AttemptFailed, ValidationError)


@dataclass(frozen=True)
class PageWanted:
    """The part of a `ListSubagents` that names a page. By default, the first."""

    engine_session_id: str
    current: str | None = ""
    archived: str | None = ""
    limit: int = PAGE_SIZE


async def read_subagent(rpc: Rpc, thread_id: str, folder: Path) -> list[Step]:
    steps = [step_of(item, folder) async for item in items_of(rpc, thread_id)]
    if (turn := await last_turn(rpc, thread_id)) and turn.error:
        steps.append(error_step(turn.id, turn.error))
    return [step for step in steps if not is_blank(step)]


async def list_subagents(rpc: Rpc, page: ListSubagents | PageWanted) -> FoundSubagents:
    (current, current_rows), (archived, archived_rows) = await asyncio.gather(
        _list_stream(rpc, page, page.current, archived=False),
        _list_stream(rpc, page, page.archived, archived=True),
    )
    finder = _SubagentFinder(rpc, page.engine_session_id)
    await finder.add_listed([*current_rows, *archived_rows])
    parents = [
        *finder.found,
        *([page.engine_session_id] if "" in (page.current, page.archived) else []),
    ]
    # While pages are left, each child that is found here has its turn as a parent on one of them.
    await finder.add_spawned(parents, deeply=not (current.cursor or archived.cursor))
    await finder.add_ancestors()
    if finder.gap or len(finder.found) > MAX_FOUND:
        current = _with_gap(current, finder.gap) if page.current is not None else current
        archived = _with_gap(archived, finder.gap) if page.archived is not None else archived
    items = list(finder.found.values())[:MAX_FOUND]
    return FoundSubagents(items=items, current=current, archived=archived)


async def _list_stream(
    rpc: Rpc, page: ListSubagents | PageWanted, cursor: str | None, *, archived: bool
) -> tuple[StreamPage, list[wire.Thread]]:
    if cursor is None:
        return StreamPage(integrity=Integrity.COMPLETE), []
    params = {
        **ANY_PROVIDER,
        # No other filter finds all of the second version's subagents.
        "ancestorThreadId": page.engine_session_id,
        "archived": archived,
        "cursor": cursor or None,
        "limit": page.limit,
    }
    try:
        listing = wire.Listing.model_validate(await rpc.request("thread/list", params))
    except _UNREADABLE as error:
        return StreamPage(integrity=Integrity.FAILED, detail=str(error)), []
    threads = []
    for row in listing.data:
        with suppress(ValidationError):
            if (thread := wire.Thread.model_validate(row)).spawn:
                threads.append(thread)
    if listing.next_cursor == cursor:
        return StreamPage(integrity=Integrity.PARTIAL, detail="Its pages do not advance."), threads
    stream = StreamPage(integrity=Integrity.COMPLETE, cursor=listing.next_cursor)
    whole = len(threads) == len(listing.data)
    return stream if whole else _with_gap(stream, "A row is not understood."), threads


def _with_gap(stream: StreamPage, detail: str) -> StreamPage:
    if stream.integrity is not Integrity.COMPLETE:
        return stream
    return stream.model_copy(update={"integrity": Integrity.PARTIAL, "detail": detail})


class _SubagentFinder:
    """Collects a session's subagents from Codex's records.

    No thread is looked up twice, so a cycle ends. What cannot be read is noted in `gap`.
    """

    def __init__(self, rpc: Rpc, root_id: str) -> None:
        self.found: dict[str, FoundSubagent] = {}
        self.gap = ""
        self._rpc = rpc
        self._seen = {root_id}
        self._reads = asyncio.Semaphore(READS_AT_ONCE)

    async def add_listed(self, threads: list[wire.Thread]) -> None:
        self._seen.update(thread.id for thread in threads)
        await asyncio.gather(*map(self._add, threads))

    async def add_spawned(self, parent_ids: list[str], *, deeply: bool) -> None:
        """Add the subagents that their parents' histories name, but Codex's index may lack."""
        while parent_ids:
            before = set(self.found)
            activities = await asyncio.gather(*map(self._spawned_by, parent_ids))
            named = {child.engine_id: child for children in activities for child in children}
            await asyncio.gather(*(self._add_named(named[each]) for each in self._unseen(named)))
            parent_ids = [each for each in self.found if deeply and each not in before]

    async def add_ancestors(self) -> None:
        while missing := self._unseen(each.parent_engine_id for each in self.found.values()):
            threads = await asyncio.gather(*map(self._read, missing))
            await asyncio.gather(*(self._add(thread) for thread in threads if thread))

    def _unseen(self, thread_ids: Iterable[str | None]) -> list[str]:
        new = [each for each in dict.fromkeys(thread_ids) if each and each not in self._seen]
        self._seen.update(new)
        return new

    async def _add_named(self, named: FoundSubagent) -> None:
        """Add a subagent that a history names, unless it has another parent.

        A fork's history also names the children of its original.
        """
        thread = await self._read(named.engine_id)
        if thread is None:
            self.found[named.engine_id] = named
        elif thread.spawn and thread.spawn.parent_thread_id == named.parent_engine_id:
            await self._add(thread)
        else:
            self._seen.remove(named.engine_id)

    async def _add(self, thread: wire.Thread) -> None:
        turn = None
        async with self._reading():
            turn = await last_turn(self._rpc, thread.id)
        if thread.spawn:
            self.found[thread.id] = subagent_of(thread, thread.spawn, state_after(turn))

    async def _read(self, thread_id: str) -> wire.Thread | None:
        async with self._reading():
            return await read_thread(self._rpc, thread_id)
        return None

    async def _spawned_by(self, parent_id: str) -> list[FoundSubagent]:
        async with self._reading():
            return _named_in([item async for item in items_of(self._rpc, parent_id)], parent_id)
        return []

    @asynccontextmanager
    async def _reading(self) -> AsyncIterator[None]:
        async with self._reads:
            try:
                yield
            except _UNREADABLE as error:
                self.gap = self.gap or str(error)


def _named_in(items: list[wire.Item], parent_id: str) -> list[FoundSubagent]:
    """The subagents that a thread's items show it spawning.

    Other activity proves no parent, since a thread may also write to its siblings.
    """
    names: dict[str, str] = {}
    completed = set()
    for item in items:
        match item:
            case wire.ActivityItem(kind="started"):
                names[item.agent_thread_id] = name_in(item.agent_path)
            case wire.ActivityItem(kind="completed"):
                completed.add(item.agent_thread_id)
            case wire.DelegationItem(tool="spawnAgent"):
                names |= dict.fromkeys(item.receiver_thread_ids, UNNAMED)
    return [
        FoundSubagent(
            engine_id=child_id,
            parent_engine_id=parent_id,
            name=name,
            state=SubagentState.COMPLETE if child_id in completed else SubagentState.IDLE,
        )
        for child_id, name in names.items()
    ]
