"""Sending a machine on an errand, and waiting for its answer."""

import asyncio
from contextlib import suppress

from pydantic import ValidationError
from sqlalchemy import func, select

from ally.protocol.errands import Reply, Request
from ally.protocol.link.frames import ErrandAnswer, ErrandFailed
from ally.server.agents.errands.carry import ErrandAnswered
from ally.server.agents.errands.tables import errands
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.errors import Conflict
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.callers import Caller

MOST_AT_ONCE = 32


async def run_errand(caller: Caller, machine_id: str, request: Request[Reply]) -> Reply:
    """Send a machine a request, and wait for its reply.

    The caller has checked access. Every failure is a `Conflict`.
    """
    database, workspace_id = caller.backend.database, caller.secret.workspace_id
    errand_id = new_id("err")
    with database.hints.expecting(ErrandAnswered(workspace_id, errand_id)) as answered:
        await database.write(workspace_id, lambda tx: _post(tx, errand_id, machine_id, request))
        with suppress(TimeoutError):
            async with asyncio.timeout(database.settings.errand_seconds + request.extra_seconds):
                await answered.wait()
    answer = await database.write(workspace_id, lambda tx: _collect(tx, errand_id))
    if answer is None:
        raise Conflict("machine_silent", "The machine did not answer in time. Try again.")
    if isinstance(answer, ErrandFailed):
        raise Conflict(answer.code, answer.message)
    try:
        return request.reply_type().model_validate(answer.reply)
    except ValidationError:
        raise Conflict(
            "version_mismatch", "The machine's answer was not understood. Update Ally there."
        ) from None


def check_online(tx: Transaction, machine_id: str) -> MachineRecord:
    if not (machine := load_machine(tx, machine_id)).is_online(tx.now):
        raise Conflict("machine_offline", f"{machine.name} is offline. Run `ally start` there.")
    return machine


def _post(tx: Transaction, errand_id: str, machine_id: str, request: Request[Reply]) -> None:
    machine, own = check_online(tx, machine_id), errands.c.machine_id == machine_id
    tx.execute(errands.delete().where(own, errands.c.expires_at <= tx.now))
    if tx.scalar(select(func.count()).where(own)) >= MOST_AT_ONCE:
        raise Conflict("machine_busy", f"{machine.name} has too much to answer. Try again soon.")
    row = {"id": errand_id, "machine_id": machine_id, "request": request, "sent": False}
    seconds = tx.settings.errand_seconds + request.extra_seconds
    tx.insert(errands, {**row, "expires_at": tx.later(seconds)})
    alert_machine(tx, machine_id)


def _collect(tx: Transaction, errand_id: str) -> ErrandAnswer | None:
    done = errands.delete().filter_by(id=errand_id).returning(errands.c.answer)
    answer: ErrandAnswer | None = tx.scalar(done)
    return answer
