"""A run's transcript, and how much of it each person sees."""

from sqlalchemy import ColumnElement, select

from ally.protocol.base import Page
from ally.protocol.events import RunRef, TranscriptSignal
from ally.protocol.runs import FileChange, Step, StepKind, StepState
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.core.events.log import Audience, only, send_signal
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.maintainers import maintainers_of
from ally.server.runs.queries import access_run
from ally.server.runs.tables import AttemptRecord, RunRecord, attempts, steps
from ally.server.runs.workdirs import task_of

_OWNERS_ALONE = (StepKind.REASONING, StepKind.ERROR, StepKind.MEMORY)


def record_step(
    tx: Transaction,
    run: RunRecord,
    attempt: AttemptRecord,
    step: Step,
    subagent_id: str | None = None,
) -> None:
    """Add a step to a run's transcript.

    A step that comes again keeps its place and takes the new content.
    """
    key = {"attempt_id": attempt.id, "key": f"{subagent_id or ''}/{step.key}"}
    if not tx.execute(steps.update().filter_by(**key), step=step):
        place = {"number": attempt.last_report, "subagent_id": subagent_id}
        tx.insert(steps, {**key, **place, "step": step})
    signal_progress(tx, run)


def has_step(tx: Transaction, attempt: AttemptRecord, key: str) -> bool:
    """Whether the agent itself has taken a step with this key."""
    return tx.exists(select(steps.c.key).filter_by(attempt_id=attempt.id, key=f"/{key}"))


def last_step(tx: Transaction, attempt: AttemptRecord) -> Step | None:
    own = select(steps.c.step).filter_by(attempt_id=attempt.id, subagent_id=None)
    step: Step | None = tx.scalar(own.order_by(steps.c.number.desc()).limit(1))
    return step


def signal_progress(tx: Transaction, run: RunRecord) -> None:
    signal = TranscriptSignal(data=RunRef(run_id=run.id))
    send_signal(tx, signal, transcript_audience(access_agent(tx, run.agent_id), run))


def transcript_audience(agent: AgentRecord, run: RunRecord) -> Audience:
    """Who may watch a run at work."""
    if is_open(agent, run):
        return Audience(run.home_id)
    if maintainers := maintainers_reading(agent, run):
        return only(agent.owner_id, *maintainers, within_id=run.home_id)
    return only(agent.owner_id)


def get_transcript(tx: Transaction, actor: Actor, run_id: str, offset: int) -> Page[Step]:
    run = access_run(tx, actor, run_id)
    return Page(items=steps_for(tx, actor, run, None, offset))


def steps_for(
    tx: Transaction, actor: Actor, run: RunRecord, subagent_id: str | None, offset: int = 0
) -> list[Step]:
    """List the steps that the actor may see, of the agent in a run or of one subagent.

    The owner also sees a subagent's steps from its other runs. A limited token sees what a
    teammate would, since steps hold the project's memory and what was read elsewhere.
    """
    agent, in_run = access_agent(tx, run.agent_id), attempts.c.run_id == run.id
    taken_by = steps.c.subagent_id == subagent_id
    if actor.member_id == agent.owner_id and actor.limits.has_all_rights:
        which = [taken_by] if subagent_id else [taken_by, in_run]
        return steps_where(tx, *which, offset=offset)
    if actor.member_id in maintainers_reading(agent, run) and actor.limits.has_all_rights:
        whole = steps_where(tx, taken_by, in_run)
        return [step for step in whole if step.kind is not StepKind.MEMORY][offset:]
    shared = steps_where(tx, taken_by, in_run) if is_open(agent, run) else []
    return [_outline(step) for step in shared if step.kind not in _OWNERS_ALONE][offset:]


def maintainers_reading(agent: AgentRecord, run: RunRecord) -> set[str]:
    """The maintainers who may read a run's steps. Those of a chat are not for them."""
    return maintainers_of(agent, run) if task_of(run) else set()


def is_open(agent: AgentRecord, run: RunRecord) -> bool:
    """Whether others than the owner may see a run's steps.

    Making an agent public does not show what it did while it was private.
    """
    return agent.public and run.terms.public


def steps_where(tx: Transaction, *which: ColumnElement[bool], offset: int = 0) -> list[Step]:
    query = (
        select(attempts.c.id, attempts.c.open, steps.c.step)
        .join_from(steps, attempts)
        .where(*which)
        .order_by(attempts.c.started_at, attempts.c.id, steps.c.number)
        .offset(offset)
    )
    return [_settled(step, attempt_id, going) for attempt_id, going, step in tx.rows(query)]


def _settled(step: Step, attempt_id: str, going: bool) -> Step:
    """Give a step a key that is unique in the run, and fail it if its attempt ended first."""
    cut_short = step.state is StepState.RUNNING and not going
    state = StepState.FAILED if cut_short else step.state
    return step.model_copy(update={"key": f"{attempt_id}/{step.key}"[:200], "state": state})


def _outline(step: Step) -> Step:
    """Cut a step down to what was said, and the names of tools and changed files."""
    return Step(
        key=step.key,
        kind=step.kind,
        state=step.state,
        name=step.name,
        output=step.output if step.kind is StepKind.MESSAGE else "",
        changes=[FileChange(path=change.path, diff="") for change in step.changes],
    )
