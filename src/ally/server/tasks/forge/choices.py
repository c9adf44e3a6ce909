"""What an owner lets Ally do on a forge, for a project or for one pull request."""

from ally.protocol.audit import Audited
from ally.protocol.errands.forges import ReviseForge
from ally.protocol.forge_actions import ForgeChange, ProjectForge, PullChange
from ally.protocol.workdirs import UNDELIVERED, Branch
from ally.server.agents.errands.send import run_errand
from ally.server.agents.machines.projects import access_own_project, project_folder
from ally.server.core.errors import NotFound
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.audit import audit
from ally.server.people.callers import Caller
from ally.server.tasks.access import load_task
from ally.server.tasks.delivery.access import (
    SET_FIXES,
    access_as_deliverer,
    check_is_owner,
    get_branch,
)
from ally.server.tasks.delivery.pull_record import change_pull
from ally.server.tasks.forge.advance import advance_pulls
from ally.server.tasks.pulls.queries import find_pull, forge_of, pulls_where, show_pull
from ally.server.tasks.pulls.tables import pulls


async def get_forge(caller: Caller, project_id: str) -> ProjectForge:
    return await caller.read(_with_pulls, project_id, await _ask(caller, project_id, ForgeChange()))


async def change_forge(caller: Caller, project_id: str, change: ForgeChange) -> ProjectForge:
    """The machine keeps the choices, and reports them like any change of its settings."""
    forge = await _ask(caller, project_id, change)
    await caller.write(_audit_change, project_id, change)
    return await caller.read(_with_pulls, project_id, forge)


def change_pull_of(tx: Transaction, actor: Actor, branch_id: str, change: PullChange) -> Branch:
    branch = access_as_deliverer(tx, actor, branch_id)
    check_is_owner(tx, actor, branch, SET_FIXES)
    if (pull := find_pull(tx, branch.id)) is None:
        raise NotFound("pull request")
    change_pull(tx, pull, push_fixes=change.push_fixes)
    advance_pulls(tx, branch.task_id)
    return get_branch(tx, actor, branch.id)


async def _ask(caller: Caller, project_id: str, change: ForgeChange) -> ProjectForge:
    project = await caller.read(access_own_project, project_id)
    request = ReviseForge(workdir=project_folder(project), change=change)
    return await run_errand(caller, project.machine_id, request)


def _audit_change(tx: Transaction, actor: Actor, project_id: str, change: ForgeChange) -> None:
    chosen = change.model_dump(exclude_none=True)
    audit(tx, actor.member_id, Audited.FORGE_CONFIGURED, project_id, **chosen)


def _with_pulls(tx: Transaction, _: Actor, project_id: str, forge: ProjectForge) -> ProjectForge:
    """Add what only the server knows. A login can work while polling has to wait."""
    own = pulls_where(tx, pulls.c.project_id == project_id)
    followed = sum(each.is_open for each in own)
    held_up = [
        show_pull(tx, each)
        for each in own
        if each.problem and load_task(tx, each.task_id).delivery in UNDELIVERED
    ]
    polled = forge_of(tx, project_id).problem
    waits = polled if polled and polled.code == "forge_rate_limit" else None
    more = {"followed": followed, "held_up": held_up, "problem": forge.problem or waits}
    return forge.model_copy(update=more)
