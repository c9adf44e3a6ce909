"""Listing and withdrawing a project's allowances. Each is an errand to its machine."""

import re

from ally.protocol.allowances import Allowed
from ally.protocol.audit import Audited
from ally.protocol.errands.projects import ListAllowed, WithdrawAllowance
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_own_project, project_folder
from ally.server.core.errors import NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.callers import Caller


async def list_allowed(caller: Caller, project_id: str) -> Allowed:
    project = await caller.read(access_own_project, project_id)
    request = ListAllowed(workdir=project_folder(project))
    return await run_errand(caller, project.machine_id, request)


async def withdraw_allowance(caller: Caller, project_id: str, allowance_id: str) -> None:
    project = await caller.read(access_own_project, project_id)
    if not re.fullmatch(r"[0-9a-f]{16}", allowance_id):
        raise NotFound("allowance")
    request = WithdrawAllowance(workdir=project_folder(project), allowance_id=allowance_id)
    await run_errand(caller, project.machine_id, request)
    await caller.write(_audit_withdrawal, project.id)


def _audit_withdrawal(tx: Transaction, actor: Actor, project_id: str) -> None:
    audit(tx, actor.member_id, Audited.ALLOWANCE_WITHDRAWN, project_id)
