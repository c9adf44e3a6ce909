"""Asking a project's owner once, however many of its runs wait for the answer."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AbstractContextManager

from ally.concurrency import until_first_ends
from ally.daemon.projects.allowances import AllowanceStore
from ally.protocol.runs import Answer, ApprovalRequest, Decision, NoAnswer

LOOK_SECONDS = 0.5

Waiting = Callable[[], AbstractContextManager[None]]

# The requests that are open. If nobody answers one, or its run ends first, its result is None.
# The next run then asks for itself, so that a late yes can carry that one on too.
_open: dict[tuple[AllowanceStore, str], asyncio.Future[bool | None]] = {}


async def ask_once(
    project: AllowanceStore,
    request: ApprovalRequest,
    ask: Callable[[ApprovalRequest], Awaitable[Answer]],
    waiting: Waiting,
    is_approved: Callable[[], bool],
    approve: Callable[[], None],
) -> bool:
    """Have a request approved and stored, or wait for the answer to another run's same request."""
    key = project, request.model_dump_json()
    while theirs := _open.get(key):
        with waiting():
            if (approved := await asyncio.shield(theirs)) is not None:
                return approved
    if is_approved():
        return True
    ours = _open[key] = asyncio.get_running_loop().create_future()
    approved = None
    try:
        answer = await until_first_ends(ask(request), approval_elsewhere(is_approved))
        if isinstance(answer, NoAnswer):
            return False
        if answer.decision is not Decision.DENY:
            approve()
        approved = answer.decision is not Decision.DENY
        return approved
    finally:
        del _open[key]
        ours.set_result(approved)


async def approval_elsewhere(is_approved: Callable[[], bool]) -> Answer:
    """Wait until the owner approves by another way, such as `ally project trust` or another run."""
    while True:
        await asyncio.sleep(LOOK_SECONDS)
        if await asyncio.to_thread(is_approved):
            return Answer(decision=Decision.ALLOW_ONCE)
