"""Running jobs side by side, for as long as all of them last."""

import asyncio
from collections.abc import Coroutine
from typing import TypeVar

Result = TypeVar("Result")


async def until_first_ends(*jobs: Coroutine[None, None, Result]) -> Result:
    """When one returns or raises, cancel the others and do the same.

    Unlike a task group's, the error is not wrapped, so callers catch it as they would any other.
    """
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
    return next(task for task in tasks if task in done).result()
