"""Applying a daemon's run updates. Each is applied once, and only from a run's open attempt."""

from collections.abc import Collection
from typing import assert_never

from sqlalchemy import ColumnElement

from ally.protocol.link import updates
from ally.protocol.link.frames import Ack
from ally.protocol.link.updates import Interruption, RunUpdate
from ally.protocol.workdirs import Provider
from ally.server.agents.machines.registration import alert_machine
from ally.server.agents.machines.tables import MachineRecord
from ally.server.core.facts import BranchFreed
from ally.server.core.transaction import Transaction
from ally.server.dispatch.containment import fail_run_on_error
from ally.server.dispatch.outcomes import end_attempt, post_in_passing
from ally.server.dispatch.sealed import attach_results
from ally.server.dispatch.steering import finish_steering, is_sleep
from ally.server.runs.approvals import ask_approval, withdraw_approval
from ally.server.runs.attempts import open_attempts
from ally.server.runs.memory.loss import offer_lost_memory
from ally.server.runs.queries import load_run
from ally.server.runs.sessions.current import attach_engine_session
from ally.server.runs.states import change_run
from ally.server.runs.subagents.record import record_seen, subagent_at_work
from ally.server.runs.tables import AttemptRecord, RunRecord, attempts
from ally.server.runs.transcript import record_step, signal_progress
from ally.server.runs.usage.record import record_usage
from ally.server.tasks.branches.queries import find_branch
from ally.server.tasks.branches.record import alert_waiting_machines
from ally.server.tasks.budget import hold_to_task_budgets
from ally.server.tasks.delivery.work import note_not_committed, record_work


def apply_run_update(tx: Transaction, machine: MachineRecord, update: RunUpdate) -> Ack:
    attempt = tx.lookup(AttemptRecord, attempts, id=update.attempt_id, machine_id=machine.id)
    repeated = attempt is not None and update.number <= attempt.last_report
    accepted = attempt is not None and attempt.open and not repeated
    if attempt and accepted:
        _apply(tx, attempt, update.news, update.number)
    return Ack(
        attempt_id=update.attempt_id, number=update.number, refused=not (accepted or repeated)
    )


def release_unknown_attempts(
    tx: Transaction, machine: MachineRecord, known: Collection[str]
) -> None:
    """Close the machine's open attempts that its daemon does not know.

    A daemon records an attempt before it acts on it, so one that it does not know never ran.
    """
    release_attempts(tx, attempts.c.machine_id == machine.id, attempts.c.id.not_in(known))


def release_attempts(tx: Transaction, *conditions: ColumnElement[bool]) -> None:
    """Close open attempts that no daemon is working on. Whatever comes of them later is refused."""
    for attempt in open_attempts(tx, *conditions):
        _apply(tx, attempt, updates.Interrupted(cause=Interruption.LEASE_LOST), attempt.last_report)


def _apply(tx: Transaction, attempt: AttemptRecord, news: updates.UpdateBody, number: int) -> None:
    """Apply one update.

    It counts as received even if that fails, or the daemon would send it for ever.
    """
    run, ends = load_run(tx, attempt.run_id), isinstance(news, updates.Ending)
    attempt = tx.change(attempts, attempt, last_report=number, open=not ends)
    if ends:
        alert_machine(tx, run.machine_id)
        if run.task_id or run.provider is Provider.WORKTREE:
            alert_waiting_machines(tx)
    with fail_run_on_error(tx, run):
        _act_on(tx, run, attempt, news)
    if ends and run.workdir and run.workdir.key and run.provider is Provider.WORKTREE:
        tx.record(BranchFreed(run.workdir.key))


def _act_on(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, news: updates.UpdateBody
) -> None:
    match news:
        case updates.TurnStarted():
            attach_engine_session(tx, attempt.session_id, news.engine_session_id)
            tx.change(attempts, attempt, turn_started=True)
        case updates.StepTaken():
            _take_step(tx, run, attempt, news)
        case updates.Said():
            post_in_passing(tx, run, news)
        case updates.SubagentSeen():
            record_seen(tx, attempt, news.subagent)
            signal_progress(tx, run)
        case updates.TokensUsed():
            record_usage(tx, run, attempt, news)
            hold_to_task_budgets(tx, run)
            signal_progress(tx, run)
        case updates.Steered():
            finish_steering(tx, attempt, news)
        case updates.ApprovalAsked():
            ask_approval(tx, run, attempt, news)
        case updates.ApprovalWithdrawn():
            withdraw_approval(tx, attempt, news.key)
        case updates.Completed() | updates.Failed() | updates.Interrupted():
            end_attempt(tx, run, attempt, news)
        case _:
            _take_work(tx, run, attempt, news)


def _take_step(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, news: updates.StepTaken
) -> None:
    by = subagent_at_work(tx, attempt, news.subagent_id).id if news.subagent_id else None
    record_step(tx, run, attempt, news.step, by)
    if is_sleep(news.step):  # A follow-up may be waiting to wake it.
        alert_machine(tx, run.machine_id)


def _take_work(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, news: updates.WorkdirUpdate
) -> None:
    match news:
        case updates.Unsandboxed():
            change_run(tx, run, unsandboxed=True)
        case updates.Committed():
            if run.workdir and (branch := find_branch(tx, run.workdir)):
                record_work(tx, branch, news.snapshot, catch_up=False, not_committed="")
        case updates.NotCommitted():
            if run.workdir and (branch := find_branch(tx, run.workdir)):
                note_not_committed(tx, branch, news.detail)
        case updates.Results():
            attach_results(tx, run, attempt, news)
        case updates.MemoryLost():
            offer_lost_memory(tx, run.agent_id)
        case _:
            assert_never(news)
