"""Ending a run. Every run ends through `end_run`, in one of the ways that are listed here."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from ally.protocol.inbox import InboxKind
from ally.protocol.runs import Failure, RunState
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.inbox.entries import notify
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.facts import RunEnded
from ally.server.core.transaction import Transaction
from ally.server.runs import notices
from ally.server.runs.approvals import drop_approvals
from ally.server.runs.maintainers import maintainers_of
from ally.server.runs.queries import load_run
from ally.server.runs.states import announce_run
from ally.server.runs.tables import LIVE, RunRecord, runs


@dataclass(frozen=True)
class RunEnding:
    state: RunState
    notice: str | None = None  # The code of what its conversation is told.
    blanks: Mapping[str, str] = field(default_factory=dict)  # For that notice.
    failure: Failure | None = None
    reply_id: str | None = None
    steered_into_id: str | None = None
    by_person: bool = False

    @property
    def is_failure(self) -> bool:
        """Whether someone has to hear of it, and mend something."""
        return self.notice is not None and self.state in (RunState.FAILED, RunState.EXPIRED)


WITHDRAWN = RunEnding(RunState.CANCELLED, notices.WITHDRAWN)
EXPIRED = RunEnding(RunState.EXPIRED, RunState.EXPIRED)
# These two post no notice. They are for a run that never began, and whose end shows elsewhere.
DROPPED = RunEnding(RunState.CANCELLED)
MISSED = RunEnding(RunState.EXPIRED)


def completed(reply_id: str | None) -> RunEnding:
    return RunEnding(RunState.COMPLETED, reply_id=reply_id)


def steered_into(run_id: str) -> RunEnding:
    return RunEnding(RunState.COMPLETED, steered_into_id=run_id)


def stopped_by(handle: str) -> RunEnding:
    return RunEnding(RunState.CANCELLED, RunState.CANCELLED, {"person": handle}, by_person=True)


def failed(failure: Failure, notice: str | None = None, why: str = "") -> RunEnding:
    return RunEnding(RunState.FAILED, notice or failure, {"why": why}, failure)


def end_run(tx: Transaction, run_id: str, ending: RunEnding) -> RunRecord:
    """Put a run in its final state, and record that it ended. An ended run is left as it is.

    It takes effect at once. The daemon stops the engine when it hears.
    """
    run = load_run(tx, run_id)
    if run.state not in LIVE:
        return run
    if ending.notice:
        notice = notices.post_run_notice(tx, run, ending.notice, **ending.blanks)
        if ending.is_failure:
            _notify_of_failure(tx, run, notice)
    drop_approvals(tx, run)
    run = tx.change(
        runs,
        run,
        state=ending.state,
        failure=ending.failure,
        reply_id=ending.reply_id,
        steered_into_id=ending.steered_into_id,
        ended_at=tx.now,
        waits_for=None,
    )
    tx.record(RunEnded(run.id, failed=ending.is_failure, by_person=ending.by_person))
    return announce_run(tx, "run.updated", run)


def told_of_failure(tx: Transaction, run: RunRecord) -> tuple[str, ...]:
    """The people who hear of a run's failure: whoever asked, and those who can mend it."""
    agent = access_agent(tx, run.agent_id)
    return run.originator_id, agent.owner_id, *maintainers_of(agent, run)


def _notify_of_failure(tx: Transaction, run: RunRecord, notice: MessageRecord) -> None:
    people, conversation = told_of_failure(tx, run), load_conversation(tx, run.conversation_id)
    kind = InboxKind.FAILED_RUN
    notify(tx, people, kind, conversation, run.agent_id, message_id=notice.id, run_id=run.id)
