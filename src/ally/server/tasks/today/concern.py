"""Which agents, runs and tasks are a person's concern, as conditions that need no further query."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Text, or_, type_coerce

from ally.server.agents.queries import agents_where
from ally.server.chat.conversations.queries import is_followed_by, readable_top_levels
from ally.server.chat.conversations.tables import conversations
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.tables import runs
from ally.server.tasks.tables import tasks


@dataclass(frozen=True)
class Concern:
    """Each condition holds only for what the person, with the token in use, can read."""

    person_id: str
    maintained_ids: list[str]
    changeable_tasks: ColumnElement[bool]  # Those on boards that are not archived.
    answered_for: ColumnElement[bool]  # Tasks that they opened, or that an agent of theirs has.
    tasks: ColumnElement[bool]  # Those, and the ones that they do, review or watch.
    runs: ColumnElement[bool]


def concern_of(tx: Transaction, actor: Actor) -> Concern:
    """A person's agents are those that they own or maintain."""
    me, everyone = actor.member_id, agents_where(tx)
    maintained = [agent.id for agent in everyone if me in agent.maintainer_ids]
    agent_ids = [agent.id for agent in everyone if agent.owner_id == me] + maintained
    homes = readable_top_levels(tx, actor)
    on_boards = tasks.c.home_id.in_(homes)
    answered_for = (tasks.c.creator_id == me) | tasks.c.assignee_id.in_(agent_ids)
    involved = or_(
        tasks.c.assignee_id == me, tasks.c.reviewer_id == me, is_followed_by(me, tasks.c.id)
    )
    asked = type_coerce(runs.c.lineage, Text).contains(me, autoescape=True)  # It is stored as JSON.
    return Concern(
        me,
        maintained,
        changeable_tasks=tasks.c.home_id.in_(homes.where(~conversations.c.archived)),
        answered_for=on_boards & answered_for,
        tasks=on_boards & (answered_for | involved),
        runs=runs.c.home_id.in_(homes)
        & or_(runs.c.agent_id.in_(agent_ids), asked, is_followed_by(me, runs.c.task_id)),
    )
