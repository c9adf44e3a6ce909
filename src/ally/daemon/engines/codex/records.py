"""Reading what Codex has stored. No thread is loaded, so one that is open elsewhere reads too."""

from collections.abc import AsyncIterator, Mapping
from pathlib import Path

from pydantic import JsonValue

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.rpc import Rpc
from ally.protocol.runs import Failure

PAGE_SIZE = 100
# Codex otherwise lists only the threads of the provider that it is set to.
ANY_PROVIDER: Mapping[str, object] = {"modelProviders": []}


async def read_thread(rpc: Rpc, thread_id: str) -> wire.Thread:
    answer = await rpc.request("thread/read", {"threadId": thread_id})
    return wire.ThreadRead.model_validate(answer).thread


async def newest_threads(rpc: Rpc, folder: Path, sources: list[str]) -> AsyncIterator[wire.Thread]:
    params = {**ANY_PROVIDER, "sortKey": "updated_at", "cwd": str(folder), "sourceKinds": sources}
    async for row in rows_of(rpc, "thread/list", params):
        yield wire.Thread.model_validate(row)


async def last_turn(rpc: Rpc, thread_id: str) -> wire.TurnResult | None:
    params = {"threadId": thread_id, "limit": 1, "sortDirection": "desc", "itemsView": "notLoaded"}
    rows = wire.Listing.model_validate(await rpc.request("thread/turns/list", params)).data
    return wire.TurnResult.model_validate(rows[0]) if rows else None


async def items_of(rpc: Rpc, thread_id: str) -> AsyncIterator[wire.Item]:
    """Yield a thread's items, oldest first."""
    params = {"threadId": thread_id, "sortDirection": "asc"}
    async for row in rows_of(rpc, "thread/items/list", params):
        if item := wire.known_item(wire.ItemEvent.model_validate(row).item):
            yield item


async def rows_of(
    rpc: Rpc, method: str, params: Mapping[str, object]
) -> AsyncIterator[dict[str, JsonValue]]:
    cursors: list[str | None] = [None]
    while True:
        answer = await rpc.request(method, {**params, "limit": PAGE_SIZE, "cursor": cursors[-1]})
        page = wire.Listing.model_validate(answer)
        for row in page.data:
            yield row
        if page.next_cursor is None:
            return
        if page.next_cursor in cursors:
            raise AttemptFailed(Failure.ENGINE_ERROR, f"The pages of {method} go in a circle.")
        cursors.append(page.next_cursor)
