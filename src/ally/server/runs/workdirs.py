"""Choosing a run's workdir. Like routing, this knows a task only as the conversation of that id."""

import hashlib

from sqlalchemy import Text, column, select, table

from ally.protocol.conversations import ConversationKind
from ally.protocol.reviews import Scope
from ally.protocol.runs import Purpose
from ally.protocol.workdirs import Provider, Selector
from ally.server.agents.machines.projects import access_project, project_folder, worktree_in
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Lineage
from ally.server.runs.tables import RunRecord, runs

# Named here, since tasks lie above this area.
_BRANCHES = table(
    "branches", column("id", Text), column("task_id", Text), column("project_id", Text)
)


def workdir_for(tx: Transaction, agent: AgentRecord, run: RunRecord) -> Selector:
    """Choose a run's workdir. It keeps the one that it began in, unless it is now to be sealed."""
    folder = project_folder(access_project(tx, agent.machine_id, agent.project_id))
    if run.purpose is Purpose.DIGEST:
        return folder
    chosen = choose_workdir(tx, agent, task_of(run) or run.conversation_id, run.lineage)
    if run.workdir and chosen.provider != Provider.SEALED:
        return run.workdir
    # A reviewer from another project has no branch of the task's, and is given its diff.
    own = select(_BRANCHES.c.id).filter_by(task_id=chosen.key, project_id=agent.project_id)
    reviews_elsewhere = run.purpose is Purpose.REVIEW and chosen.provider == Provider.WORKTREE
    return folder if reviews_elsewhere and not tx.exists(own) else chosen


def choose_workdir(
    tx: Transaction, agent: AgentRecord, conversation_id: str, lineage: Lineage
) -> Selector:
    project = access_project(tx, agent.machine_id, agent.project_id)
    folder = project_folder(project)
    conversation = load_conversation(tx, conversation_id)
    wanted = conversation.provider if conversation.kind is ConversationKind.TASK else Provider.LOCAL
    if is_sealed(agent, conversation):
        # No two people's runs share one, since each would find the other's inputs and scratch.
        key = " ".join([agent.id, conversation_id, lineage.originator_id, *lineage.via])
        key = hashlib.sha256(key.encode()).hexdigest()[:24]
        return folder.model_copy(update={"provider": Provider.SEALED.value, "key": key})
    if wanted is Provider.WORKTREE or (
        wanted is None and project.repository and not _began_in(tx, conversation_id, folder)
    ):
        return worktree_in(folder, conversation_id)
    return folder


def is_sealed(agent: AgentRecord, conversation: ConversationRecord) -> bool:
    return agent.sealed or conversation.provider is Provider.SEALED


def is_outside_its_task(tx: Transaction, run: RunRecord) -> bool:
    """Whether a run is not in its active task's workdir, as after a claim in mid-turn."""
    if run.task_id is None or run.job:
        return False
    agent = access_agent(tx, run.agent_id)
    return run.workdir != choose_workdir(tx, agent, run.task_id, run.lineage)


def task_of(run: RunRecord) -> str | None:
    """The task that it works on, or reviews."""
    review = run.job.review if run.job else None
    return review.ref if review and review.scope is Scope.TASK else run.task_id


def _began_in(tx: Transaction, task_id: str, folder: Selector) -> bool:
    """Whether a task's work began in the project's folder, before that came into git.

    Such work stays where it is.
    """
    wrote = select(runs.c.id).filter_by(conversation_id=task_id, workdir=folder, job=None)
    return tx.exists(wrote) and not tx.exists(select(_BRANCHES.c.id).filter_by(task_id=task_id))
