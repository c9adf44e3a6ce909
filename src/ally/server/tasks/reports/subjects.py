"""What a report is about, as conditions on tasks and on runs."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from ally.protocol.entries import Status
from ally.protocol.machines import Project
from ally.server.agents.machines.projects import access_own_project
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import access_conversation, top_level_of
from ally.server.chat.conversations.queries import readable_top_levels
from ally.server.core.planner import broad
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.tables import runs
from ally.server.tasks.access import access_task, subtree_of
from ally.server.tasks.tables import OPEN, tasks

STUCK = tasks.c.status.in_(OPEN) & ((tasks.c.status == Status.BLOCKED) | tasks.c.stalled)


@dataclass(frozen=True)
class Subject:
    """The tasks and runs that a report covers. It holds only what all its readers may read."""

    name: str
    tasks: ColumnElement[bool]
    runs: ColumnElement[bool]


def channel_subject(tx: Transaction, actor: Actor, conversation_id: str) -> Subject:
    top_level = top_level_of(tx, access_conversation(tx, actor, conversation_id))
    name = f"#{top_level.name}" if top_level.name else ""
    return Subject(name, tasks.c.home_id == top_level.id, runs.c.home_id == top_level.id)


def project_subject(tx: Transaction, actor: Actor, project_id: str) -> Subject:
    """Build the subject of a report on a project, for its owner alone."""
    return subject_of_agents(tx, actor, access_own_project(tx, actor, project_id))


def subject_of_agents(tx: Transaction, actor: Actor, project: Project) -> Subject:
    """The work of a project's agents, wherever the actor can read."""
    its_agents = select(agents.c.id).filter_by(project_id=project.id)
    top_levels = readable_top_levels(tx, actor)
    return Subject(
        project.name,
        broad(tasks.c.assignee_id.in_(its_agents)) & tasks.c.home_id.in_(top_levels),
        broad(runs.c.agent_id.in_(its_agents)) & runs.c.home_id.in_(top_levels),
    )


def task_subject(tx: Transaction, actor: Actor, task_id: str) -> Subject:
    task = access_task(tx, actor, task_id)
    below = subtree_of(task)
    return Subject(task.title, tasks.c.id.in_(below), runs.c.task_id.in_(below))
