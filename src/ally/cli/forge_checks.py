"""What `ally doctor` says of forges. The daemon tries them, since the login is in its hands."""

from collections.abc import Iterator

from ally.cli.checks import Check, State
from ally.client import ApiError, Client
from ally.protocol.base import Page
from ally.protocol.forge_actions import ProjectForge
from ally.protocol.forges import ForgePolicy
from ally.protocol.machines import Project

_PASSING = ("forge_rate_limit", "forge_unreachable")


def check_forges(client: Client, machine_id: str) -> Iterator[Check]:
    for project in client.request("GET", "/projects", returns=Page[Project]).items:
        if project.machine_id == machine_id and project.repository:
            yield from _check_forge(client, project)


def _check_forge(client: Client, project: Project) -> Iterator[Check]:
    name = f"forge of {project.name}"
    try:
        forge = client.request("GET", f"/projects/{project.id}/forge", returns=ProjectForge)
    except ApiError as error:
        yield Check(name, State.WARNING, "could not be tried", error.message)
        return
    if problem := forge.problem:
        is_used = forge.policy != ForgePolicy() or forge.followed
        state = State.FAILED if is_used and problem.code not in _PASSING else State.WARNING
        yield Check(name, state, forge.url or "not found", problem.message)
    elif forge.url:
        yield Check(name, State.OK, f"{forge.url} as {forge.login}")
    for pull in forge.held_up:
        if pull.problem and pull.problem != problem:
            place = pull.url or f"{client.url}/t/{pull.task_id}"
            yield Check("pull request", State.WARNING, place, pull.problem.message)
