"""What the end of an attempt means for its run."""

from ally.protocol.link import updates
from ally.protocol.link.updates import Interruption
from ally.protocol.runs import Failure, Notice, Purpose, Step, StepKind, StepState
from ally.protocol.workdirs import Provider
from ally.server.agents.machines.access import find_engine
from ally.server.agents.queries import access_agent
from ally.server.agents.state import set_paused
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.dispatch.steering import finish_steering
from ally.server.dispatch.warming import expect_follow_up
from ally.server.runs import end
from ally.server.runs.approvals import drop_approvals
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.end import end_run
from ally.server.runs.left_running import post_left_running
from ally.server.runs.notices import SESSION_LOST, SESSION_RETIRED, post_run_notice
from ally.server.runs.permissions import can_still_reply
from ally.server.runs.posting.reply import post_reply
from ally.server.runs.queries import load_run
from ally.server.runs.quota import wait_for_quota
from ally.server.runs.sessions.current import advance_session, load_session, replace_session
from ally.server.runs.states import requeue_run
from ally.server.runs.subagents.record import end_subagents
from ally.server.runs.tables import LIVE, AttemptRecord, RunRecord
from ally.server.runs.transcript import has_step, record_step
from ally.server.tasks.reviews.findings import post_review
from ally.server.tasks.tell_source import pass_on_question

MOST_CRASHES = 3


def end_attempt(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, ending: updates.Ending
) -> None:
    """Apply an attempt's result to its run.

    The reply, the run's state and the session's cursor commit together.
    """
    drop_approvals(tx, run)
    finish_steering(tx, attempt, None)
    end_subagents(tx, attempt)
    if not isinstance(ending, updates.Completed) and ending.detail:
        error = Step(
            key="ending", kind=StepKind.ERROR, state=StepState.FAILED, output=ending.detail
        )
        record_step(tx, run, attempt, error)
    if run.state in LIVE:
        _settle_run(tx, run, attempt, ending)
    if attempt.turn_started and load_run(tx, run.id).state not in LIVE:
        advance_session(tx, attempt.session_id, attempt.through_seq, attempt.through_position)


def post_in_passing(tx: Transaction, run: RunRecord, said: updates.Said) -> None:
    """Post what an engine says to people in mid-turn, where its reply would go."""
    if run.state in LIVE and can_still_reply(tx, run):
        _reply(tx, run, updates.Completed(text=said.text, file_ids=said.file_ids))
        pass_on_question(tx, run)


def _settle_run(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, ending: updates.Ending
) -> None:
    if isinstance(ending, updates.Failed) and ending.resets_in_seconds is not None:
        wait_for_quota(tx, run, ending.resets_in_seconds)
    elif isinstance(ending, updates.Failed) and _needs_new_session_for_guest(run, ending.failure):
        replace_session(tx, access_agent(tx, run.agent_id), load_session(tx, attempt.session_id))
        end_run(tx, run.id, end.failed(ending.failure, SESSION_RETIRED))
    elif isinstance(ending, updates.Failed):
        end_run(tx, run.id, end.failed(ending.failure))
        _pause_for_login(tx, run, attempt, ending.failure)
    elif not can_still_reply(tx, run):
        end_run(tx, run.id, end.WITHDRAWN)
    elif isinstance(ending, updates.Interrupted):
        _try_again(tx, run, attempt, ending.cause)
    else:
        reply = _reply(tx, run, ending)
        if has_step(tx, attempt, Notice.LEFT_RUNNING):
            post_left_running(tx, run)
        end_run(tx, run.id, end.completed(reply.id if reply else None))
        expect_follow_up(tx, run)


def _needs_new_session_for_guest(run: RunRecord, failure: Failure) -> bool:
    """Whether a guest's run failed in a way that only a new session mends.

    The usual remedy, `/new`, is the owner's alone.
    """
    return run.guest and not run.job and failure in (Failure.CONTEXT_FULL, Failure.WORKDIR_MISMATCH)


def _reply(tx: Transaction, run: RunRecord, ending: updates.Completed) -> MessageRecord | None:
    if run.purpose is Purpose.DIGEST:
        return None
    actor = actor_for_run(tx, access_agent(tx, run.agent_id), run)
    if ending.review:
        return post_review(tx, actor, run, ending.review)
    conversation = load_conversation(tx, run.task_id or run.conversation_id)
    file_ids = [] if run.provider is Provider.SEALED else ending.file_ids
    return post_reply(tx, actor, run.id, conversation, ending.text, file_ids=file_ids)


def _pause_for_login(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, failure: Failure
) -> None:
    """Pause an agent whose login failed, so that its other runs wait and do not fail too.

    It is not paused if the login has changed since the attempt began.
    """
    agent = access_agent(tx, run.agent_id)
    engine = find_engine(tx, agent.machine_id, agent.engine)
    unchanged = attempt.login_stamp == (engine.login_stamp if engine else None)
    if unchanged and failure in (Failure.LOGIN_MISSING, Failure.KEY_REFUSED):
        set_paused(tx, agent, True)


def _try_again(
    tx: Transaction, run: RunRecord, attempt: AttemptRecord, cause: Interruption
) -> None:
    lost = cause is Interruption.SESSION_LOST
    if lost and (session := load_session(tx, attempt.session_id)).engine_session_id:
        if replace_session(tx, access_agent(tx, run.agent_id), session) is not session:
            post_run_notice(tx, run, SESSION_LOST)
        requeue_run(tx, run, session_id=run.session_id if run.job else None)
        return
    # Losing a session that was never there would repeat for ever, so it counts as a crash.
    crashes = run.crashes + (lost or cause is Interruption.CRASH)
    if crashes < MOST_CRASHES:
        requeue_run(tx, run, crashes=crashes)
    else:
        end_run(tx, run.id, end.failed(Failure.CRASHED))
