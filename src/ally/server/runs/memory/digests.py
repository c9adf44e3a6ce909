"""Starting a digest.

It is a run in the owner's DM, so that limits, budgets and notices apply to it too.
"""

from contextlib import suppress

from ally.protocol.link.orders import Digest
from ally.protocol.runs import Purpose, Run
from ally.server.agents.machines.projects import access_own_project, access_project
from ally.server.agents.machines.tables import MachineRecord
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.create import open_dm
from ally.server.core.errors import Conflict, Refused
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import actor_for_person
from ally.server.people.tables import members
from ally.server.runs.queries import runs_where, show_run
from ally.server.runs.routing.jobs import start_job
from ally.server.runs.tables import LIVE, Job, runs


def digest_when_due(tx: Transaction, machine: MachineRecord, project_id: str) -> None:
    """Start the nightly digest that a daemon asks for.

    If none can start now, the days stay pending, and the daemon asks again.
    """
    with suppress(Refused), tx.savepoint():
        project = access_project(tx, machine.id, project_id)
        start_digest(tx, actor_for_person(tx, machine.owner_id), project.id, Digest.NIGHTLY)


def start_digest(tx: Transaction, actor: Actor, project_id: str, kind: Digest) -> Run:
    project = access_own_project(tx, actor, project_id)
    sharing = agents_where(tx, agents.c.project_id == project.id, members.c.active)
    live = runs_where(tx, runs.c.agent_id.in_([a.id for a in sharing]), runs.c.state.in_(LIVE))
    if any(run.purpose is Purpose.DIGEST for run in live):
        raise Conflict("digest_running", "A digest of this project is under way. Wait for it.")
    agent = next((each for each in sharing if not (each.stopped or each.paused)), None)
    if agent is None:
        raise Conflict("no_agent", "A digest needs an agent of this project. Start one first.")
    dm = load_conversation(tx, open_dm(tx, actor, [agent.id]).id)
    return show_run(start_job(tx, actor, agent, dm, Job(Purpose.DIGEST, digest=kind), by_hand=True))
