"""Having a machine start an engine ahead: after a run, and while a person writes to its agent.

Nothing is stored. A `Warm` that is lost, or that guesses wrong, costs the next run only time.
"""

from dataclasses import dataclass, replace

from ally.protocol.agents import Permission
from ally.protocol.conversations import ConversationKind
from ally.protocol.delivery import Draft
from ally.protocol.link.orders import Warm
from ally.protocol.workdirs import Provider
from ally.server.agents.machines.capabilities import sign_capability
from ally.server.agents.machines.tables import MachineRecord
from ally.server.agents.queries import agents_where
from ally.server.agents.tables import AgentRecord, agents
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.core.hints import Hint
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.dispatch.memory import is_given_memory, memory_readable_in
from ally.server.people.actors import Actor, Lineage
from ally.server.runs.permissions import is_still_allowed, permissions_for
from ally.server.runs.queue import Wake, new_run
from ally.server.runs.routing.decide import is_broadcast
from ally.server.runs.routing.delivery import plan_draft
from ally.server.runs.routing.targets import find_target
from ally.server.runs.sessions.current import foresee_session_id
from ally.server.runs.sessions.modes import mode_settings_for
from ally.server.runs.tables import RunRecord
from ally.server.runs.workdirs import workdir_for
from ally.server.tasks.access import load_task
from ally.server.tasks.tables import CLOSED


@dataclass(frozen=True)
class RunExpected(Hint):
    """These people are likely to wake this agent here soon."""

    machine_id: str
    agent_id: str
    conversation_id: str
    lineage: Lineage
    task_id: str | None


def expect_follow_up(tx: Transaction, run: RunRecord) -> None:
    """Expect another run like one that has just answered. A job's session is not followed up."""
    if not run.job:
        place = run.machine_id, run.agent_id, run.conversation_id
        tx.hints.append(RunExpected(tx.workspace_id, *place, run.lineage, run.task_id))


def runs_expected_from(
    tx: Transaction, actor: Actor, conversation_id: str, draft: Draft
) -> list[RunExpected]:
    """The runs that a draft would start. A broadcast is left out, since it has to be confirmed."""
    conversation, plan = plan_draft(tx, actor, conversation_id, draft)
    if plan.refusal or is_broadcast(plan.mode):
        return []
    lineage, routed = Lineage(actor.member_id), draft.task_id or plan.answered_task_id
    return [
        RunExpected(
            tx.workspace_id,
            agent.machine_id,
            agent.id,
            conversation.id,
            lineage,
            task_id=routed or _task_in(tx, conversation, agent),
        )
        for agent in plan.targets
    ]


def warm_order(tx: Transaction, machine: MachineRecord, expected: RunExpected) -> Warm | None:
    """Describe the engine that the expected run would get now. None if it would not start.

    A sealed run gets none either: its engine is tied to relays that last as long as the run.
    """
    here = agents.c.id == expected.agent_id, agents.c.machine_id == machine.id
    if not (found := agents_where(tx, *here, ~agents.c.paused, ~agents.c.stopped)):
        return None
    run = _as_it_would_start(tx, agent := found[0], expected)
    if not run.workdir or run.provider is Provider.SEALED or not is_still_allowed(tx, run):
        return None
    if run.provider is Provider.WORKTREE and load_task(tx, run.task_id or "").status in CLOSED:
        return None  # Its worktree is about to go.
    if not (session_id := foresee_session_id(tx, agent, run)):
        return None
    return Warm(
        warm_id=(warm_id := new_id("wrm")),
        agent_id=agent.id,
        session_id=session_id,
        engine=agent.engine,
        workdir=run.workdir,
        permission=run.terms.permission,
        guest=run.guest and not run.trusted,
        reads_memory=is_given_memory(tx, agent, run) and memory_readable_in(tx, agent, run) is None,
        capability=sign_capability(tx, machine.id, warm_id, run.workdir),
    )


def _as_it_would_start(tx: Transaction, agent: AgentRecord, expected: RunExpected) -> RunRecord:
    wake = Wake(seq=0, chain_id="", lineage=expected.lineage, task_id=expected.task_id)
    run = new_run(tx, agent, load_conversation(tx, expected.conversation_id), wake)
    permissions = permissions_for(agent, run)
    if mode_settings_for(tx, agent, run).read_only:
        permissions = replace(permissions, permission=Permission.READ_ONLY)
    return replace(run, terms=permissions, workdir=workdir_for(tx, agent, run))


def _task_in(tx: Transaction, conversation: ConversationRecord, agent: AgentRecord) -> str | None:
    if conversation.kind is ConversationKind.TASK:
        return conversation.id
    target = find_target(tx, conversation.id, agent)
    return target.task_id if target else None
