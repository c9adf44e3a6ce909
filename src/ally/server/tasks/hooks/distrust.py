"""Taking a hook's trust from what it started while it had that."""

from dataclasses import replace

from sqlalchemy import Select, select

from ally.protocol.entries import Action
from ally.server.chat.messages.access import load_message
from ally.server.chat.messages.tables import messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.runs import end
from ally.server.runs.end import end_run
from ally.server.runs.queries import runs_where
from ally.server.runs.routing.wake import lineage_behind
from ally.server.runs.tables import LIVE, runs
from ally.server.tasks.access import has_agent, tasks_where
from ally.server.tasks.hooks.tables import HookRecord, deliveries
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.tables import CLOSED, TaskRecord, tasks


def withdraw_trust(tx: Transaction, actor: Actor, hook: HookRecord) -> None:
    """End the trusted runs of a hook that is no longer trusted, and let its tasks start no more.

    Ally wakes a task's agent on the terms of its assignment, so that is written anew.
    """
    fired = runs.alias()
    chains = select(fired.c.chain_id).join(deliveries, deliveries.c.run_id == fired.c.id)
    chains = chains.where(deliveries.c.hook_id == hook.id)
    for task in _assigned_in(tx, chains):
        terms = lineage_behind(tx, load_message(tx, task.assignment_id or ""))
        if has_agent(tx, task) and not terms.has_untrusted_outsider:
            entry = entry_for(task, Action.ASSIGNED, member_id=task.assignee_id)
            anew = add_entry(tx, replace(actor, outsider=hook.outsider), entry)
            revise_task(tx, task, assignment_id=anew.id)
    for run in runs_where(tx, runs.c.state.in_(LIVE), runs.c.chain_id.in_(chains)):
        if not run.lineage.has_untrusted_outsider:
            end_run(tx, run.id, end.WITHDRAWN)


def _assigned_in(tx: Transaction, chains: Select[str]) -> list[TaskRecord]:
    """List the open tasks whose assignment began one of these chains, or is by a run of one."""
    by_a_run = select(messages.c.id).join(runs, runs.c.id == messages.c.run_id)
    by_a_run = by_a_run.where(runs.c.chain_id.in_(chains))
    theirs = tasks.c.assignment_id.in_(chains) | tasks.c.assignment_id.in_(by_a_run)
    return tasks_where(tx, theirs, tasks.c.status.not_in(CLOSED))
