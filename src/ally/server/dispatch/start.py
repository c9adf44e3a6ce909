"""Opening an attempt at a run, with the permissions that its agent has now."""

from collections.abc import Sequence
from dataclasses import replace

from ally.protocol.agents import Permission
from ally.protocol.errands.branches import Source
from ally.protocol.link.orders import Start
from ally.protocol.runs import Purpose, RunState
from ally.protocol.workdirs import Provider, Selector
from ally.server.agents.machines.access import find_engine
from ally.server.agents.machines.capabilities import sign_capability
from ally.server.agents.machines.projects import worktree_in
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.ids import Secret, new_id
from ally.server.core.transaction import Transaction
from ally.server.dispatch.instructions import instructions_for
from ally.server.dispatch.jobs import source_to_review
from ally.server.dispatch.memory import archive_context_for, is_given_memory, memory_readers
from ally.server.dispatch.prompt import Prompt, write_prompt
from ally.server.dispatch.sealed import inputs_for
from ally.server.runs import end
from ally.server.runs.attempts import actor_for_run
from ally.server.runs.end import end_run
from ally.server.runs.maintainers import maintainers_for_attempt
from ally.server.runs.permissions import is_still_allowed, permissions_for
from ally.server.runs.routing.wake import waking_messages
from ally.server.runs.sessions.current import session_for
from ally.server.runs.sessions.history import last_turn_in
from ally.server.runs.sessions.modes import ModeSettings, mode_settings_for, model_for
from ally.server.runs.sessions.tables import SessionRecord, sessions, title_from
from ally.server.runs.states import change_run
from ally.server.runs.tables import AttemptRecord, Job, RunRecord, attempts
from ally.server.runs.usage.budget import stop_for_budget
from ally.server.runs.workdirs import task_of, workdir_for
from ally.server.tasks.access import load_task
from ally.server.tasks.beginning import begin_work
from ally.server.tasks.branches.plans import plan_of
from ally.server.tasks.branches.queries import find_branch
from ally.server.tasks.branches.readiness import obstacle_to
from ally.server.tasks.budget import stop_for_task_budget
from ally.server.tasks.record import is_obsolete
from ally.server.tasks.stall import clear_stall


def start_run(tx: Transaction, run: RunRecord, busy: Sequence[RunRecord]) -> Start | None:
    """Open an attempt at a run, and return its `Start`.

    None means that the run has to wait for its workdir, or was ended because it may not go on.
    """
    agent = access_agent(tx, run.agent_id)
    permissions, mode_settings = permissions_for(agent, run), mode_settings_for(tx, agent, run)
    workdir = workdir_for(tx, agent, run)
    reviewed = source_to_review(tx, agent, run, workdir)
    if reviewed:  # It gets a checkout of its own, in which the tests may write.
        workdir = worktree_in(workdir, task_of(run))
    elif mode_settings.read_only:
        permissions = replace(permissions, permission=Permission.READ_ONLY)
    due = replace(run, terms=permissions, workdir=workdir)
    if not (is_still_allowed(tx, run) and is_still_asked(tx, agent, due)):
        end_run(tx, run.id, end.WITHDRAWN)
    elif stop := stop_for_budget(tx, agent) or stop_for_task_budget(tx, run):
        end_run(tx, run.id, stop)
    elif (obstacle := obstacle_to(tx, due, workdir, busy)) is None:
        return _start(tx, agent, due, workdir, mode_settings, reviewed)
    elif obstacle is not run.waits_for:
        change_run(tx, run, waits_for=obstacle)
    return None


def is_still_asked(tx: Transaction, agent: AgentRecord, run: RunRecord) -> bool:
    """Whether a request that woke the run still stands.

    Deleting the messages takes it back, and so can a change to its task.
    """
    if not run.last_seq:
        return True
    conversation = load_conversation(tx, run.conversation_id)
    waking = waking_messages(tx, actor_for_run(tx, agent, run), conversation, run)
    # One that has begun may itself have moved the task on, and has yet to say so.
    return any(run.started_at or not is_obsolete(tx, each, agent.id) for each in waking)


def _start(
    tx: Transaction,
    agent: AgentRecord,
    run: RunRecord,
    workdir: Selector,
    mode_settings: ModeSettings,
    reviewed: Source | None,
) -> Start:
    begin_work(tx, run)
    session = session_for(tx, agent, run)
    prompt = write_prompt(tx, agent, run, session, mode_settings.role)
    if not session.title:
        _give_title(tx, session, run, prompt.request)
    job, sealed = run.job or Job(Purpose.CHAT), run.provider is Provider.SEALED
    resumed = None if job.review or job.digest else session.engine_session_id
    source = last_turn_in(tx, session) if resumed else None
    token, readers = Secret.new(tx.workspace_id), memory_readers(tx, agent, run, session)
    if readers.get("readable_homes") is None and not session.private:  # Only its owner reads.
        session = tx.change(sessions, session, private=True)
    attempt = _open_attempt(tx, agent, run, session, prompt, token)
    capability = sign_capability(
        tx,
        run.machine_id,
        attempt.id,
        workdir,
        run_id=run.id,
        task_id=task_of(run),
        engine_session_id=resumed,
        source_attempt_id=source.id if source else None,
    )
    branch = None if reviewed else find_branch(tx, workdir)
    return Start(
        run_id=run.id,
        attempt_id=attempt.id,
        agent_id=agent.id,
        task_id=task_of(run),
        engine_session_id=resumed,
        token=token.text,
        engine=agent.engine,
        workdir=workdir,
        capability=capability,
        branch=plan_of(tx, branch, catch_up=branch.catch_up and not job.review) if branch else None,
        reviewed=reviewed,
        inputs=inputs_for(tx, actor_for_run(tx, agent, run), run) if sealed else [],
        permission=run.terms.permission,
        guest=run.guest and not run.trusted,
        instructions=instructions_for(agent, run),
        prompt=prompt.text,
        images=prompt.images,
        file_ids=prompt.file_ids,
        session_id=session.id,
        max_file_bytes=tx.settings.max_file_bytes,
        timeout_seconds=tx.settings.run_timeout_seconds,
        model=model_for(tx, agent, run),
        effort=mode_settings.effort,
        review=job.review,
        digest=job.digest,
        memory=not sealed and is_given_memory(tx, agent, run),
        **readers,
        facts=None
        if job.digest or sealed
        else archive_context_for(tx, agent, run, session, prompt),
    )


def _give_title(
    tx: Transaction, session: SessionRecord, run: RunRecord, request: MessageRecord | None
) -> None:
    if run.task_id == run.conversation_id:
        tx.change(sessions, session, title=title_from(load_task(tx, run.conversation_id).title))
    elif request:
        tx.change(sessions, session, title=title_from(request.text), title_message_id=request.id)


def _open_attempt(
    tx: Transaction,
    agent: AgentRecord,
    run: RunRecord,
    session: SessionRecord,
    prompt: Prompt,
    token: Secret,
) -> AttemptRecord:
    engine = find_engine(tx, agent.machine_id, agent.engine)
    attempt = AttemptRecord(
        id=new_id("att"),
        run_id=run.id,
        machine_id=run.machine_id,
        session_id=session.id,
        token_digest=token.digest,
        login_stamp=engine.login_stamp if engine else None,
        through_seq=prompt.through_seq,
        through_position=tx.position,
        lease_until=tx.later(tx.settings.lease_seconds),
        started_at=tx.now,
        told=prompt.told,
    )
    running = change_run(
        tx,
        run,
        state=RunState.RUNNING,
        session_id=session.id,
        started_at=run.started_at or tx.now,
        terms=run.terms,
        maintainer_ids=maintainers_for_attempt(tx, agent, run, in_private_session=session.private),
        workdir=run.workdir,
        waits_for=None,
        unsandboxed=False,
        steerable=run.job is None and engine is not None and engine.abilities.steers,
    )
    clear_stall(tx, running)
    return tx.add(attempts, attempt)
