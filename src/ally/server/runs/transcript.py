"""A run's transcript, and how much of it each person sees."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import false, select

from ally.protocol.events import RunRef, TranscriptSignal
from ally.protocol.runs import FileChange, Step, StepKind, Transcript
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.core.errors import NotFound
from ally.server.core.events.log import Audience, only, send_signal
from ally.server.core.paging import page_size
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs.maintainers import maintainers_of
from ally.server.runs.queries import access_run
from ally.server.runs.steps import StoredSteps, step_key
from ally.server.runs.tables import AttemptRecord, RunRecord, attempts, steps
from ally.server.runs.workdirs import task_of

_OWNERS_ALONE = (StepKind.REASONING, StepKind.ERROR, StepKind.MEMORY)


@dataclass(frozen=True)
class StepRange:
    """Which steps a reader asks for. With no limit, all from the first of them on."""

    offset: int = 0
    limit: int | None = None
    at: str | None = None  # The key of the first. It counts in place of `offset`.

    def start(self, keys: Iterable[str]) -> int:
        if self.at is None:
            return self.offset
        for offset, key in enumerate(keys):
            if key == self.at:
                return offset
        raise NotFound("step")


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
    content = {"step": step, "kind": step.kind}
    if tx.execute(steps.update().filter_by(**key), **content):
        signal_progress(tx, run, changed_key=step_key(attempt.id, step.key))
    else:
        place = {"number": attempt.last_report, "subagent_id": subagent_id}
        tx.insert(steps, {**key, **place, **content})
        signal_progress(tx, run)


def has_step(tx: Transaction, attempt: AttemptRecord, key: str) -> bool:
    """Whether the agent itself has taken a step with this key."""
    return bool(tx.matching(dict, steps, attempt_id=attempt.id, key=f"/{key}"))


def last_step(tx: Transaction, attempt: AttemptRecord) -> Step | None:
    own = select(steps.c.step).filter_by(attempt_id=attempt.id, subagent_id=None)
    step: Step | None = tx.scalar(own.order_by(steps.c.number.desc()).limit(1))
    return step


def signal_progress(tx: Transaction, run: RunRecord, changed_key: str | None = None) -> None:
    signal = TranscriptSignal(data=RunRef(run_id=run.id, changed_key=changed_key))
    send_signal(tx, signal, transcript_audience(access_agent(tx, run.agent_id), run))


def transcript_audience(agent: AgentRecord, run: RunRecord) -> Audience:
    """Who may watch a run at work."""
    if is_open(agent, run):
        return Audience(run.home_id)
    if maintainers := maintainers_reading(agent, run):
        return only(agent.owner_id, *maintainers, within_id=run.home_id)
    return only(agent.owner_id)


def get_transcript(tx: Transaction, actor: Actor, run_id: str, wanted: StepRange) -> Transcript:
    return read_steps(tx, actor, access_run(tx, actor, run_id), None, wanted)


def read_steps(
    tx: Transaction, actor: Actor, run: RunRecord, subagent_id: str | None, wanted: StepRange
) -> Transcript:
    """Read the steps that the actor may see, of the agent in a run or of one subagent."""
    most = None if wanted.limit is None else page_size(tx, wanted.limit)
    stored, in_full = visible_steps(tx, actor, run, subagent_id)
    offset = wanted.start(stored.keys())
    found, total = stored.read(offset, most)
    return page_of(found if in_full else [_outline(step) for step in found], offset, total)


def page_of(found: list[Step], offset: int, total: int) -> Transcript:
    return Transcript(items=found, has_more=offset + len(found) < total, offset=offset, total=total)


def visible_steps(
    tx: Transaction, actor: Actor, run: RunRecord, subagent_id: str | None
) -> tuple[StoredSteps, bool]:
    """The steps that the actor may see, and whether in full or only in outline.

    The owner also sees a subagent's steps from its other runs. A limited token sees what a
    teammate would, since steps hold the project's memory and what was read elsewhere.
    """
    agent, in_run = access_agent(tx, run.agent_id), attempts.c.run_id == run.id
    if actor.member_id == agent.owner_id and actor.limits.has_all_rights:
        in_session = attempts.c.session_id == run.session_id
        return StoredSteps(tx, subagent_id, in_session if subagent_id else in_run), True
    if actor.member_id in maintainers_reading(agent, run) and actor.limits.has_all_rights:
        return StoredSteps(tx, subagent_id, in_run, hidden=(StepKind.MEMORY,)), True
    shared = in_run if is_open(agent, run) else false()
    return StoredSteps(tx, subagent_id, shared, hidden=_OWNERS_ALONE), False


def maintainers_reading(agent: AgentRecord, run: RunRecord) -> set[str]:
    """The maintainers who may read a run's steps. Those of a chat are not for them."""
    return maintainers_of(agent, run) if task_of(run) else set()


def is_open(agent: AgentRecord, run: RunRecord) -> bool:
    """Whether others than the owner may see a run's steps.

    Making an agent public does not show what it did while it was private.
    """
    return agent.public and run.terms.public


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
