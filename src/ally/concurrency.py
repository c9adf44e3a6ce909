"""Running jobs side by side, and ending them together."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

Result = TypeVar("Result")


async def until_first_ends(*jobs: Awaitable[Result]) -> Result:
    """Run jobs side by side until one returns or raises, then cancel the others and do the same.

    Unlike a task group's, the error is not wrapped, so callers catch it as they would any other.
    """
    tasks = [asyncio.ensure_future(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await cancel_all(*tasks)
    return next(task for task in tasks if task in done).result()


async def cancel_all(*tasks: asyncio.Future[Any]) -> None:
    """Cancel tasks, and wait until all have ended. Their errors are not raised."""
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def wait_for_all(tasks: Iterable[asyncio.Future[Any]]) -> None:
    """Wait until these tasks have ended. Cancelling this spares them, and no error is raised."""
    if waited := list(tasks):
        await asyncio.wait(waited)


async def whole_in_thread(job: Callable[..., Result], *arguments: object) -> Result:
    """Like `asyncio.to_thread`, but cancelling waits for the job, so a clean-up cannot race it."""
    running = asyncio.ensure_future(asyncio.to_thread(job, *arguments))
    try:
        return await asyncio.shield(running)
    finally:
        await wait_for_all([running])
