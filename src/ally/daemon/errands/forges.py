"""The errands on a project's forge: its owner's choices, and reading what is to be imported."""

import asyncio

from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.forges.connections import Connection, as_problem, no_forge
from ally.daemon.forges.interface import ForgeFailed
from ally.daemon.forges.locating import number_in
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.forge_setup import ForgeSetup
from ally.daemon.projects.trust import approve
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.errands.forges import ReadFromForge, ReadItem, ReviseForge
from ally.protocol.forge_actions import ForgeChange, ProjectForge
from ally.protocol.forge_items import FoundPull
from ally.protocol.forges import ForgePolicy, ForgeStatus, PullState
from ally.protocol.workdirs import Selector


async def revise_forge(context: ErrandContext, request: ReviseForge) -> ProjectForge:
    store = AllowanceStore(context.home, request.workdir.project_id)
    await asyncio.to_thread(
        _change, store, await setup_for(context, request.workdir), request.change
    )
    setup = await setup_for(context, request.workdir)
    return ProjectForge(
        **vars(await _status_of(context, setup)),
        from_settings=setup.from_settings,
        writers_chosen=setup.policy.trust_writers or "trust_writers" in setup.chosen,
        unapproved=setup.unapproved,
    )


async def read_from_forge(context: ErrandContext, request: ReadFromForge) -> ReadItem:
    setup = await setup_for(context, request.workdir)
    if (connection := await context.forges.open(setup)) is None:
        problem = no_forge(setup)
        raise ErrandRefused(problem.code, problem.message)
    forge = connection.forge
    if (found := number_in(request.url, forge.repository)) is None:
        sentence = f"That is no issue or pull request of {forge.repository}, the agent's project."
        raise ErrandRefused("other_repository", sentence)
    (is_pull, number), status = found, connection.status(await forge.login())
    item = await _open_pull(connection, number) if is_pull else await forge.read_issue(number)
    return ReadItem(status=status, item=item)


async def setup_for(context: ErrandContext, selector: Selector) -> ForgeSetup:
    workdir = await asyncio.to_thread(resolve_workdir, context.home, selector)
    return await context.forges.setup_of(selector.project_id, workdir.project)


def _change(store: AllowanceStore, setup: ForgeSetup, change: ForgeChange) -> None:
    chosen = change.model_dump(exclude={"approve"}, exclude_none=True)
    for name in (each for each in setup.from_settings if chosen.get(each) is False):
        sentence = f"This comes from ally.toml. Take `{name}` out of [forge] there."
        raise ErrandRefused("allowed_by_settings", sentence)
    if setup.unapproved and change.approve == setup.unapproved.fingerprint:
        approve(store, setup.waiting)
    if chosen:
        with store.editing() as allowed:
            allowed.forge |= chosen


async def _status_of(context: ErrandContext, setup: ForgeSetup) -> ForgeStatus:
    """Try the login. To have no forge is a problem only where something asks for one."""
    connection = None
    try:
        if connection := await context.forges.open(setup):
            return connection.status(await connection.forge.login())
        problem = no_forge(setup) if setup.waiting or setup.policy != ForgePolicy() else None
    except ForgeFailed as failed:
        problem = as_problem(failed)
    if connection:
        return connection.status(problem=problem)
    return ForgeStatus(policy=setup.policy, problem=problem)


async def _open_pull(connection: Connection, number: int) -> FoundPull:
    for pull in await connection.forge.read_pulls([number]):
        if pull.state is not PullState.OPEN or not (pull.branch and pull.repository):
            raise ErrandRefused(
                "not_importable", "That pull request is not open, or has no branch."
            )
        if pull.base != (base := connection.base.name):
            sentence = f"That pull request goes into {pull.base}, but the project's base is {base}."
            raise ErrandRefused("not_importable", sentence)
        return pull
    raise ErrandRefused("forge_not_found", "There is no such pull request. Check its address.")
