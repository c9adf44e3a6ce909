"""What follows from each fact that a verb records, in the same transaction.

A verb can call only into its own area and those below. Whatever must happen further up is listed
here, so that it happens whichever route, tool or bridge called the verb.
"""

from typing import assert_never

from ally.server.agents.configure import announce_agent
from ally.server.agents.machines.registration import revoke_machine_tokens_of
from ally.server.agents.queries import access_agent
from ally.server.chat.conversations.general import create_general, join_general
from ally.server.chat.sharing.grants import end_grants_of
from ally.server.core import facts
from ally.server.core.facts import Fact
from ally.server.core.transaction import Transaction
from ally.server.integrations.bridges.accounts import unlink_accounts_of
from ally.server.ops.clock_changes import follow_clock_back
from ally.server.runs.approvals import take_approvals_from
from ally.server.runs.overdue import lapse_disallowed, lapse_with_task, settle_overdue
from ally.server.runs.permissions import withdraw_disallowed_runs
from ally.server.runs.queries import load_run
from ally.server.runs.quota import end_quota_waits
from ally.server.runs.stop import interrupt_if_stopped
from ally.server.runs.usage.budget import hold_to_budget
from ally.server.tasks.after_run import give_up_waiting, settle_tasks_of
from ally.server.tasks.beginning import unblock_if_answered
from ally.server.tasks.branches.state import remind_owners_of_agent
from ally.server.tasks.delivery.answers import stop_waiting_for
from ally.server.tasks.delivery.submission import advance_submission
from ally.server.tasks.forge.advance import advance_pulls
from ally.server.tasks.hooks.fire import follow_hook_run, stop_disallowed_hooks
from ally.server.tasks.previews.record import end_preview_of_task
from ally.server.tasks.removal.projects import restore_project_of
from ally.server.tasks.schedules.fire import count_firing, stop_disallowed_schedules
from ally.server.tasks.watching import watch_assigned_tasks


def apply_consequences(tx: Transaction, fact: Fact) -> None:  # noqa: C901 - one flat list
    match fact:
        case facts.RunEnded():
            run = load_run(tx, fact.run_id)
            settle_overdue(tx, run)
            settle_tasks_of(tx, run, failed=fact.failed, by_person=fact.by_person)
            count_firing(tx, run, failed=fact.failed)
            follow_hook_run(tx, run, failed=fact.failed)
        case facts.ApprovalGivenUp():
            give_up_waiting(tx, load_run(tx, fact.run_id), quietly=fact.quietly)
        case facts.TaskRedirected():
            lapse_with_task(tx, fact.task_id, fact.by_run_id)
        case facts.BranchFreed():
            advance_submission(tx, fact.task_id)
            advance_pulls(tx, fact.task_id)
        case facts.AccessNarrowed():
            withdraw_disallowed_runs(tx)
            lapse_disallowed(tx)
            stop_disallowed_schedules(tx)
            stop_disallowed_hooks(tx)
        case facts.AgentReconfigured():
            agent = access_agent(tx, fact.agent_id)
            interrupt_if_stopped(tx, agent)
            hold_to_budget(tx, agent)
            if fact.other_model:
                end_quota_waits(tx, agent)
        case facts.MaintainersChanged():
            take_approvals_from(tx, fact.agent_id, fact.removed_ids)
            remind_owners_of_agent(tx, fact.agent_id)
        case facts.AgentActivationChanged():
            announce_agent(tx, fact.agent_id)
            restore_project_of(tx, fact.agent_id)
        case facts.AgentAddedToChannel():
            watch_assigned_tasks(tx, fact.agent_id, fact.channel_id)
        case facts.LeftPrivateChannel():
            end_grants_of(tx, fact.member_id, fact.channel_id, by_id=fact.by_id)
        case facts.PersonJoined():
            join_general(tx, fact.person_id)
        case facts.PersonLockedOut():
            revoke_machine_tokens_of(tx, fact.person_id)
            unlink_accounts_of(tx, fact.person_id)
        case facts.PersonDeactivated():
            end_grants_of(tx, fact.person_id, by_id=fact.by_id)
        case facts.MachineRevoked():
            stop_waiting_for(tx, fact.machine_id)
        case facts.TaskAnswered():
            unblock_if_answered(tx, fact.task_id)
        case facts.TaskClosed():
            end_preview_of_task(tx, fact.task_id)
            lapse_with_task(tx, fact.task_id, None)
        case facts.ClockSetBack():
            follow_clock_back(tx)
        case facts.WorkspaceCreated():
            create_general(tx, fact.admin_id)
        case _:
            assert_never(fact)
