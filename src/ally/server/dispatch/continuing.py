"""Continue: a run that ran out of time goes on, or one that waits for a quota changes engine."""

from ally.protocol.members import Language
from ally.protocol.runs import Continuation, Lapse, Run
from ally.server.agents.queries import access_agent
from ally.server.chat.messages.access import load_message
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.maintainers import maintainers_of
from ally.server.runs.notices import LAPSES
from ally.server.runs.queries import access_run, show_run
from ally.server.runs.quota import continue_on_engine
from ally.server.runs.reopen import obstacle_to_reopening, reopen_run
from ally.server.runs.tables import RunRecord
from ally.server.tasks.access import load_task


def continue_run(tx: Transaction, actor: Actor, run_id: str, on: Continuation) -> Run:
    if on.engine:
        return continue_on_engine(tx, actor, run_id, on.engine)
    run = access_run(tx, actor, run_id)
    agent = access_agent(tx, run.agent_id)
    if actor.member_id != agent.owner_id:
        if run.approved:
            raise Forbidden("owner_only", "Its owner let this in once, and alone can continue it.")
        if actor.member_id not in (run.originator_id, *maintainers_of(agent, run)):
            raise Forbidden(
                "not_yours", "Only its owner, a maintainer or whoever asked can continue a run."
            )
    if not run.continuable:
        raise Conflict("not_timed_out", "Only a run that has run out of time can be continued.")
    if why := Lapse.TASK if _has_lost_its_task(tx, run) else obstacle_to_reopening(tx, run):
        because = LAPSES[why].say(Language.ENGLISH)
        raise Conflict("cannot_continue", f"This run cannot go on. {because} Ask again instead.")
    return show_run(reopen_run(tx, run))


def _has_lost_its_task(tx: Transaction, run: RunRecord) -> bool:
    """Whether its task was closed, or taken from the agent, since it began."""
    if run.task_id is None:
        return False
    task = load_task(tx, run.task_id)
    assignment = load_message(tx, task.assignment_id) if task.assignment_id else None
    reassigned = assignment is not None and assignment.written_position >= run.position
    return task.closed or (reassigned and task.assignee_id != run.agent_id)
