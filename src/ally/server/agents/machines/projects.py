"""Projects. The server knows each by id and name; only its machine knows the folder."""

from collections.abc import Sequence

from sqlalchemy import select

from ally.protocol.base import Page
from ally.protocol.events import ProjectEvent
from ally.protocol.link.frames import FoundProject
from ally.protocol.machines import NewProject, Project
from ally.protocol.workdirs import Provider, Selector
from ally.server.agents.machines.access import access_machine, load_machine
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import MachineRecord, machines, projects, removed_projects
from ally.server.core.errors import NotFound
from ally.server.core.events.log import append_event, only
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor

REMOVED_IDS = select(removed_projects.c.id)


def register_project(tx: Transaction, actor: Actor, new: NewProject) -> Project:
    machine = access_machine(tx, actor, new.machine_id)
    return add_project(tx, machine, new.name, managed=False, repository=new.repository)


def add_project(
    tx: Transaction,
    machine: MachineRecord,
    name: str,
    *,
    managed: bool,
    repository: str | None = None,
) -> Project:
    project = Project(
        id=new_id("prj"), machine_id=machine.id, name=name, managed=managed, repository=repository
    )
    tx.add(projects, project)
    append_event(tx, ProjectEvent(data=project), only(machine.owner_id))
    return project


def record_projects(tx: Transaction, machine: MachineRecord, found: Sequence[FoundProject]) -> None:
    its_own = select(projects).filter_by(machine_id=machine.id)
    known = {p.id: p for p in tx.all(Project, its_own.where(projects.c.id.not_in(REMOVED_IDS)))}
    for each in (each for each in found if each.id in known):
        facts = each.model_dump(exclude={"tip"})
        if (project := known[each.id].model_copy(update=facts)) != known[each.id]:
            tx.execute(projects.update().filter_by(id=each.id).values(facts))
            event = ProjectEvent(type="project.updated", data=project)
            append_event(tx, event, only(machine.owner_id))
            alert_machine(tx, machine.id)


def access_project(tx: Transaction, machine_id: str, project_id: str) -> Project:
    project = tx.lookup(Project, projects, id=project_id, machine_id=machine_id)
    if project is None:
        raise NotFound("project on that machine")
    return project


def access_project_for_agent(tx: Transaction, machine_id: str, project_id: str) -> Project:
    """Load a project that an agent is to work in. A removed one takes none."""
    if tx.exists(REMOVED_IDS.filter_by(id=project_id)):
        raise NotFound("project on that machine")
    return access_project(tx, machine_id, project_id)


def access_own_project(tx: Transaction, actor: Actor, project_id: str) -> Project:
    own = select(projects).join(machines).where(machines.c.owner_id == actor.member_id)
    project = tx.find(Project, own.where(projects.c.id == project_id))
    if project is None:
        raise NotFound("project")
    return project


def machine_of_project(tx: Transaction, project_id: str) -> MachineRecord:
    return load_machine(tx, tx.load(Project, projects, project_id).machine_id)


def project_folder(project: Project) -> Selector:
    return Selector(provider=Provider.LOCAL, project_id=project.id, managed=project.managed)


def worktree_in(folder: Selector, task_id: str | None) -> Selector:
    return folder.model_copy(update={"provider": Provider.WORKTREE.value, "key": task_id})


def list_projects(tx: Transaction, actor: Actor) -> Page[Project]:
    own = select(projects).join(machines).where(machines.c.owner_id == actor.member_id)
    return Page(
        items=tx.all(Project, own.where(projects.c.id.not_in(REMOVED_IDS)).order_by(projects.c.id))
    )
