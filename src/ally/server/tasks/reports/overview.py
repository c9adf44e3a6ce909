"""A person's projects at a glance."""

from sqlalchemy import func, select

from ally.protocol.base import Page
from ally.protocol.entries import Status
from ally.protocol.forges import ForgeStatus
from ally.protocol.machines import Project
from ally.protocol.reports import ProjectState, ProjectStatus
from ally.protocol.runs import RunState
from ally.protocol.workdirs import UNDELIVERED
from ally.server.agents.machines.access import load_machine
from ally.server.agents.machines.projects import list_projects
from ally.server.agents.queries import agents_where, show_agent
from ally.server.agents.tables import agents
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.tables import members
from ally.server.runs.queries import runs_where, show_run
from ally.server.runs.tables import LIVE, runs
from ally.server.runs.usage.budget import over_budget
from ally.server.runs.usage.queries import used_today
from ally.server.tasks.access import tasks_where
from ally.server.tasks.board import show_tasks
from ally.server.tasks.pulls.queries import forge_of
from ally.server.tasks.reports.subjects import STUCK, project_subject
from ally.server.tasks.schedules.tables import schedules
from ally.server.tasks.tables import tasks


def get_overview(tx: Transaction, actor: Actor) -> Page[ProjectStatus]:
    return Page(items=[_status(tx, actor, each) for each in list_projects(tx, actor).items])


def _status(tx: Transaction, actor: Actor, project: Project) -> ProjectStatus:
    subject = project_subject(tx, actor, project.id)
    its_agents = agents_where(tx, agents.c.project_id == project.id, members.c.active)
    live = runs_where(tx, subject.runs, runs.c.state.in_(LIVE))
    stuck = tasks_where(tx, subject.tasks, STUCK)
    resting = (tasks.c.status != Status.IN_PROGRESS) | tasks.c.stalled
    unmerged = tasks_where(tx, subject.tasks, tasks.c.delivery.in_(UNDELIVERED), resting)
    online = [agent for agent in its_agents if agent.online]
    states = {run.state for run in live}
    held = RunState.WAITING_FOR_QUOTA in states or any(agent.paused for agent in online)
    applies = {
        ProjectState.OFFLINE: not online,
        ProjectState.WAITING_FOR_APPROVAL: RunState.WAITING_FOR_APPROVAL in states,
        ProjectState.BUSY: RunState.RUNNING in states or (bool(states) and not held),
        ProjectState.BLOCKED: held or bool(stuck or over_budget(tx, online)),
        ProjectState.IDLE: True,
    }
    scheduled = schedules.c.agent_id.in_([agent.id for agent in its_agents])
    return ProjectStatus(
        project=project,
        machine_name=load_machine(tx, project.machine_id).name,
        state=next(state for state, holds in applies.items() if holds),
        agents=[show_agent(agent) for agent in its_agents],
        runs=[show_run(run) for run in live],
        blocked_tasks=show_tasks(tx, stuck),
        unmerged_tasks=show_tasks(tx, unmerged),
        next_firing_at=tx.scalar(select(func.min(schedules.c.next_run_at)).where(scheduled)),
        tokens_today=sum(used_today(tx, a.id, a.owner_id).tokens.total for a in its_agents),
        has_forge=_is_named(forge_of(tx, project.id)),
    )


def _is_named(forge: ForgeStatus) -> bool:
    """Whether a project's remote is a forge, or its settings ask for one."""
    is_asked_for = forge.problem and forge.problem.code in ("forge_unapproved", "no_forge")
    return bool(forge.kind or is_asked_for)
