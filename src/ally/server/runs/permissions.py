"""What a run may do, and whether it may still go on.

What allowed its wake can end while it waits or works.
"""

from ally.protocol.agents import Permission
from ally.protocol.runs import Purpose, RunState
from ally.protocol.workdirs import Provider
from ally.server.agents.queries import access_agent
from ally.server.agents.tables import AgentRecord
from ally.server.chat.conversations.access import (
    find_readable,
    is_member,
    top_level_of,
)
from ally.server.chat.sharing.coverage import may_wake
from ally.server.core.transaction import Transaction
from ally.server.people.queries import members_by_id
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.queries import runs_where
from ally.server.runs.tables import LIVE, RunPermissions, RunRecord, runs


def withdraw_disallowed_runs(tx: Transaction) -> None:
    for run in runs_where(tx, runs.c.state.in_(LIVE)):
        if not is_still_allowed(tx, run):
            end_run(tx, run.id, end.WITHDRAWN)


def is_still_allowed(tx: Transaction, run: RunRecord) -> bool:
    agent = access_agent(tx, run.agent_id)
    allowed = run.approved or may_wake(tx, agent, run.originator_id, run.conversation_id)
    if run.state is RunState.QUEUED:
        return allowed and run.resumable and can_still_reply(tx, run)
    unsealed = (
        agent.sealed and run.provider is not Provider.SEALED and run.purpose is not Purpose.DIGEST
    )
    exceeds = unsealed or run.terms.exceed(permissions_for(agent, run))
    return allowed and not exceeds and can_still_reply(tx, run)


def permissions_for(agent: AgentRecord, run: RunRecord) -> RunPermissions:
    """Work out a run's permissions from its agent's settings as they are now.

    A run that began in private stays so, or its first attempt would be shown to all.
    """
    trusted = run.guest and agent.trusts(run.lineage)
    capped = (
        run.guest and agent.permission is Permission.FULL and not agent.trusts_fully(run.lineage)
    )
    digest = run.purpose is Purpose.DIGEST  # Its transcript is all memory.
    return RunPermissions(
        permission=Permission.ASK if capped else agent.permission,
        public=agent.public and not digest and (run.started_at is None or run.terms.public),
        trusted=trusted,
    )


def can_still_reply(tx: Transaction, run: RunRecord) -> bool:
    """Whether a run's reply can still be posted where it was asked.

    It needs no grant, so one that ran out meanwhile loses no work.
    """
    conversation = find_readable(tx, run.originator_id, run.conversation_id)
    involved = members_by_id(tx, {run.agent_id, *run.lineage.people}).values()
    return (
        conversation is not None
        and not top_level_of(tx, conversation).archived
        and is_member(tx, conversation, run.agent_id)
        and all(member.active for member in involved)
    )
