"""Removing a project. Nothing is deleted but its reports' subscriptions, so it can be restored."""

from ally.protocol.events import ProjectEvent
from ally.protocol.machines import Project, ProjectRemoval, ProjectRestoration
from ally.protocol.previews import PreviewEnd
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.projects import REMOVED_IDS, access_own_project, access_project
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import RemovalRecord, projects, removed_projects
from ally.server.agents.queries import access_agent, agents_where
from ally.server.agents.tables import agents
from ally.server.core.errors import Conflict
from ally.server.core.events.log import append_event, only
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.deactivation import deactivate_member, reactivate_member
from ally.server.people.tables import members
from ally.server.runs.attempts import open_attempts
from ally.server.runs.tables import runs
from ally.server.tasks.branches.queries import branches_where, is_being_merged
from ally.server.tasks.branches.tables import branches
from ally.server.tasks.previews.record import end_preview
from ally.server.tasks.previews.tables import PreviewRecord, previews
from ally.server.tasks.reports.tables import subscriptions


def remove_project(tx: Transaction, actor: Actor, project_id: str, asked: ProjectRemoval) -> None:
    """Take a project off its owner's lists, and deactivate its agents."""
    project = access_own_project(tx, actor, project_id)
    if tx.lookup(RemovalRecord, removed_projects, id=project.id):
        return
    active = agents_where(tx, agents.c.project_id == project.id, members.c.active)
    removal = RemovalRecord(project.id, tuple(agent.id for agent in active))
    _check_at_rest(tx, project, removal.agent_ids)
    if not asked.leave_unmerged:
        _check_all_merged(tx, project)
    for agent_id in removal.agent_ids:
        deactivate_member(tx, actor, agent_id)
    for preview in tx.matching(PreviewRecord, previews, project_id=project.id):
        end_preview(tx, preview, PreviewEnd.ASKED)
    tx.execute(subscriptions.delete().filter_by(project_id=project.id))
    tx.add(removed_projects, removal)
    alert_machine(tx, project.machine_id)
    append_event(tx, ProjectEvent(type="project.removed", data=project), only(actor.member_id))


def restore_project(
    tx: Transaction, actor: Actor, project_id: str, asked: ProjectRestoration
) -> Project:
    """Bring a project back on its machine, with the agents that went with it."""
    project = access_project(tx, asked.machine_id, access_own_project(tx, actor, project_id).id)
    if removal := tx.lookup(RemovalRecord, removed_projects, id=project.id):
        _list_again(tx, project)
        for agent_id in removal.agent_ids:
            if access_agent(tx, agent_id).project_id == project.id:
                reactivate_member(tx, actor, agent_id)
    return project


def restore_project_of(tx: Transaction, agent_id: str) -> None:
    """An active agent's project is never a removed one."""
    agent = access_agent(tx, agent_id)
    if agent.active and tx.exists(REMOVED_IDS.filter_by(id=agent.project_id)):
        _list_again(tx, tx.load(Project, projects, agent.project_id))


def _list_again(tx: Transaction, project: Project) -> None:
    tx.execute(removed_projects.delete().filter_by(id=project.id))
    alert_machine(tx, project.machine_id)
    owner_id = load_machine(tx, project.machine_id).owner_id
    append_event(tx, ProjectEvent(data=project), only(owner_id))


def _check_at_rest(tx: Transaction, project: Project, agent_ids: tuple[str, ...]) -> None:
    """Refuse while work is under way. A machine that is away, maybe for good, holds nothing up."""
    its_branches = branches_where(tx, branches.c.project_id == project.id)
    merging = any(is_being_merged(tx, each) for each in its_branches)
    running = open_attempts(tx, runs.c.agent_id.in_(agent_ids))
    if (merging or running) and load_machine(tx, project.machine_id).is_online(tx.now):
        raise Conflict(
            "project_busy",
            f"A run or a merge is under way in {project.name}. Wait for it, or stop it.",
        )


def _check_all_merged(tx: Transaction, project: Project) -> None:
    current = branches.c.project_id == project.id, branches.c.superseded_by.is_(None)
    if names := [each.name for each in branches_where(tx, *current) if each.is_undelivered]:
        raise Conflict(
            "unmerged_work",
            f"{project.name} has unmerged work: {', '.join(names)}.",
        )
