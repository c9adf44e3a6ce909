"""Steer: a queued follow-up goes into the running turn. If the engine declines, it stays queued."""

from contextlib import suppress
from dataclasses import replace
from types import SimpleNamespace

from sqlalchemy import select

from ally.protocol.link.orders import Steer
from ally.protocol.link.updates import Steered
from ally.protocol.machines import ENGINE_NAMES
from ally.protocol.runs import Notice, Run, RunState, Step, StepKind, StepState
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import load_conversation
from ally.server.core.errors import Conflict, Forbidden
from ally.server.core.transaction import Transaction
from ally.server.dispatch.prompt import write_steering
from ally.server.dispatch.start import is_still_asked
from ally.server.dispatch.tables import steerings
from ally.server.people.actors import Actor
from ally.server.runs import end
from ally.server.runs.attempts import actor_for_run, open_attempts
from ally.server.runs.end import end_run
from ally.server.runs.permissions import is_still_allowed
from ally.server.runs.posting.reply import written_by
from ally.server.runs.queries import access_run, load_run, runs_where, show_run
from ally.server.runs.queue import may_merge
from ally.server.runs.routing.tables import wakes
from ally.server.runs.routing.wake import record_wake, runs_woken_by, waking_messages
from ally.server.runs.sessions.current import load_session
from ally.server.runs.states import change_run
from ally.server.runs.tables import EXECUTING, LIVE, AttemptRecord, RunRecord, attempts, runs
from ally.server.runs.transcript import last_step
from ally.server.runs.workdirs import workdir_for


def steer_run(tx: Transaction, actor: Actor, run_id: str) -> Run:
    queued = access_run(tx, actor, run_id)
    agent = access_agent(tx, queued.agent_id)
    if actor.member_id not in (queued.originator_id, agent.owner_id):
        raise Forbidden("not_yours", "Only the agent's owner, or whoever asked, can steer with it.")
    if queued.steering or queued.steered_into_id:
        return show_run(queued)
    return show_run(_steer(tx, agent, queued))


def wake_sleepers(tx: Transaction, machine_id: str) -> None:
    """Steer a follow-up into each turn that has written to people, and then gone to sleep.

    Its model waits for their answer, which would otherwise wait for the turn.
    """
    ahead = runs.alias()
    behind_a_turn = select(ahead.c.id).where(
        ahead.c.agent_id == runs.c.agent_id,
        ahead.c.conversation_id == runs.c.conversation_id,
        ahead.c.state.in_(EXECUTING),
    )
    waiting = (runs.c.machine_id == machine_id, runs.c.state == RunState.QUEUED)
    for queued in runs_where(tx, *waiting, behind_a_turn.exists()):
        with suppress(Conflict):  # It runs after the turn, as any follow-up.
            agent = access_agent(tx, queued.agent_id)
            attempt, live = _turn_to_join(tx, agent, queued)
            if (step := last_step(tx, attempt)) and is_sleep(step) and written_by(tx, live.id):
                _steer(tx, agent, queued)


def is_sleep(step: Step) -> bool:
    return (step.kind, step.name, step.state) == (
        StepKind.NOTICE,
        Notice.SLEEPING,
        StepState.RUNNING,
    )


def _steer(tx: Transaction, agent: AgentRecord, queued: RunRecord) -> RunRecord:
    attempt, live = _turn_to_join(tx, agent, queued)
    as_if_live = replace(queued, terms=live.terms, workdir=live.workdir)
    if not (is_still_allowed(tx, queued) and is_still_asked(tx, agent, as_if_live)):
        raise Conflict("cannot_steer", "This request no longer stands. Ask again.")
    session = load_session(tx, attempt.session_id)
    so_far = replace(session, cursor=attempt.through_seq, position=attempt.through_position)
    prompt = write_steering(tx, agent, as_if_live, so_far)
    steer = Steer(
        attempt_id=attempt.id,
        key=queued.id,
        prompt=prompt.text,
        images=prompt.images,
        file_ids=prompt.file_ids,
        said=prompt.said,
    )
    through = {"through_seq": prompt.through_seq, "through_position": tx.position}
    tx.insert(steerings, {"attempt_id": attempt.id, "steer": steer, **through})
    return change_run(tx, queued, steering=True)


def steers_for(tx: Transaction, attempt: AttemptRecord) -> list[Steer]:
    return tx.scalars(select(steerings.c.steer).filter_by(attempt_id=attempt.id))


def finish_steering(tx: Transaction, attempt: AttemptRecord, answer: Steered | None) -> None:
    """Apply the engine's answer to a steer. No answer means that the attempt has ended."""
    for row in tx.matching(SimpleNamespace, steerings, attempt_id=attempt.id):
        if answer and answer.key != row.steer.key:
            return
        tx.execute(steerings.delete().filter_by(attempt_id=attempt.id))
        queued = change_run(tx, load_run(tx, row.steer.key), steering=False)
        if answer and answer.taken:
            through = {"through_seq": row.through_seq, "through_position": row.through_position}
            tx.change(attempts, attempt, **through)
            _take_over(tx, load_run(tx, attempt.run_id), queued)


def _take_over(tx: Transaction, live: RunRecord, queued: RunRecord) -> None:
    """End a steered run, and give its messages to the live one so that a later attempt has them."""
    if queued.state is RunState.QUEUED and live.state in LIVE:
        tx.execute(wakes.update().filter_by(run_id=queued.id).values(run_id=live.id))
        _keep_out_those_between(tx, live, queued)
        change_run(tx, live, last_seq=max(live.last_seq, queued.last_seq))
        end_run(tx, queued.id, end.steered_into(live.id))


def _keep_out_those_between(tx: Transaction, live: RunRecord, queued: RunRecord) -> None:
    """Tie the requests between the two to their own runs, or the wider span would take them in."""
    agent, place = access_agent(tx, live.agent_id), load_conversation(tx, live.conversation_id)
    between = replace(live, first_seq=live.last_seq + 1, last_seq=queued.first_seq - 1)
    for message in waking_messages(tx, actor_for_run(tx, agent, live), place, between):
        if own := runs_woken_by(tx, message).get(agent.id):
            record_wake(tx, message, agent, own.chain_id, own)


def _turn_to_join(
    tx: Transaction, agent: AgentRecord, queued: RunRecord
) -> tuple[AttemptRecord, RunRecord]:
    here = (runs.c.agent_id == agent.id, runs.c.conversation_id == queued.conversation_id)
    found = open_attempts(tx, *here, runs.c.state.in_(EXECUTING))
    if queued.state is not RunState.QUEUED or queued.started_at or not found:
        raise Conflict("cannot_steer", "Only a follow-up that waits behind a running turn can.")
    live = load_run(tx, found[0].run_id)
    if (
        queued.job
        or live.job
        or _behind(queued) != _behind(live)
        or not may_merge(tx, queued.chain_id, live.chain_id)
        or workdir_for(tx, agent, queued) != live.workdir
        or not _is_for_session(tx, queued, found[0].session_id)
    ):
        raise Conflict(
            "cannot_steer", "The running turn is for someone or something else. This runs after it."
        )
    if not live.steerable:
        engine = ENGINE_NAMES[agent.engine]
        raise Conflict("cannot_steer", f"{engine} takes nothing in mid-turn. This runs after it.")
    if steers_for(tx, found[0]):
        raise Conflict("cannot_steer", "Another message is on its way in. Try again in a moment.")
    return found[0], live


def _is_for_session(tx: Transaction, queued: RunRecord, session_id: str) -> bool:
    if queued.session_id:
        return queued.session_id == session_id
    return load_session(tx, session_id).current


def _behind(run: RunRecord) -> tuple[object, ...]:
    return run.lineage, run.approved, run.task_id
