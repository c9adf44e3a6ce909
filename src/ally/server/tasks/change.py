"""Editing a task. An edit is applied whole or not at all."""

from ally.protocol.entries import Action, Status
from ally.protocol.tasks import TaskChange
from ally.server.core.clashes import check_expected
from ally.server.core.errors import Conflict, Invalid
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.access import access_to_write, may_wake_assignee, name_task, tasks_where
from ally.server.tasks.assign import assign
from ally.server.tasks.branches.record import describe_again
from ally.server.tasks.brief import check_may_reword, references, write_brief
from ally.server.tasks.budget import set_budget
from ally.server.tasks.dependencies import blockers_of, change_blockers, waits_for_others
from ally.server.tasks.detail import get_task
from ally.server.tasks.model_choice import choose_model, find_choice
from ally.server.tasks.provider import change_provider
from ally.server.tasks.record import add_entry, entry_for, revise_task
from ally.server.tasks.seals import seal_linked_files
from ally.server.tasks.status import set_status
from ally.server.tasks.tables import TaskRecord, tasks


def change_task(tx: Transaction, actor: Actor, task_id: str, change: TaskChange) -> TaskRecord:
    """Apply an edit to a task.

    The assignee changes last, so that a new one is woken to the new text, and only if it is due.
    """
    task = access_to_write(tx, actor, task_id)
    if change.version not in (None, task.version):
        raise Conflict(
            "stale_task",
            f"{name_task(tx, actor, task)} is at version {task.version} now, and nothing was "
            "changed. Read it again, and apply your edit to that.",
        )
    if change.expected:
        check_expected(change, get_task(tx, actor, task.id))
    task = _change_links(tx, actor, _change_brief(tx, actor, task, change), change)
    if change.priority not in (None, task.priority):
        add_entry(tx, actor, entry_for(task, Action.PRIORITY_CHANGED, priority=change.priority))
        task = revise_task(tx, task, priority=change.priority)
    if "provider" in change.model_fields_set:
        task = change_provider(tx, actor, task, change.provider)
    task = _change_model(tx, actor, task, change)
    if "cost_budget" in change.model_fields_set:
        task = set_budget(tx, actor, task, change.cost_budget)
    if change.blocked_by is not None:
        task = _change_blockers(tx, actor, task, change.blocked_by)
    task = _change_status(tx, actor, task, change)
    if "assignee_id" in change.model_fields_set:
        task = assign(tx, actor, task, change.assignee_id)
    return task


def _change_brief(
    tx: Transaction, actor: Actor, task: TaskRecord, change: TaskChange
) -> TaskRecord:
    given = change.model_dump(include={"title", "description"}, exclude_none=True)
    if given:
        check_may_reword(tx, actor, task)
    if any(value != getattr(task, name) for name, value in given.items()):
        corrects = _corrects_work_begun(task, change) and not _has_to_wait(tx, task, change)
        wakes = corrects and may_wake_assignee(tx, actor.principal_id, task)
        task = revise_task(tx, task, **given)
        write_brief(tx, actor, task, wakes=wakes)
    return task


def _corrects_work_begun(task: TaskRecord, change: TaskChange) -> bool:
    """Whether an edit of the text changes what is asked, while the work stays as it is going."""
    only_renames = bool(task.description) and change.description in (None, task.description)
    changes_hands = (
        "assignee_id" in change.model_fields_set and change.assignee_id != task.assignee_id
    )
    is_going = task.status in (Status.IN_PROGRESS, Status.IN_REVIEW) and not task.stalled
    return is_going and change.status in (None, task.status) and not (only_renames or changes_hands)


def _has_to_wait(tx: Transaction, task: TaskRecord, change: TaskChange) -> bool:
    """Whether a task waits for another, before the edit or after it."""
    named = tasks.c.id.in_(change.blocked_by or [])
    return waits_for_others(tx, task) or bool(tasks_where(tx, named, tasks.c.status != Status.DONE))


def _change_links(
    tx: Transaction, actor: Actor, task: TaskRecord, change: TaskChange
) -> TaskRecord:
    """Change a task's links and referenced messages.

    They are kept apart from the brief, so that adding a link does not make someone else's text
    one's own.
    """
    urls = task.urls if change.urls is None else tuple(change.urls)
    ids = task.message_ids
    if change.message_ids is not None:
        ids = references(tx, actor, task.home_id, change.message_ids)
    if (urls, ids) == (task.urls, task.message_ids):
        return task
    new_urls = urls != task.urls
    entry = add_entry(
        tx, actor, entry_for(task, Action.EDITED, urls=list(urls) if new_urls else [])
    )
    links_id = entry.id if new_urls else task.links_id
    task = revise_task(tx, task, urls=urls, message_ids=ids, links_id=links_id)
    seal_linked_files(tx, task)
    return task


def _change_model(
    tx: Transaction, actor: Actor, task: TaskRecord, change: TaskChange
) -> TaskRecord:
    if not (given := change.model_fields_set) & {"model", "mode"}:
        return task
    chosen = find_choice(tx, task)
    model = change.model if "model" in given or not chosen else chosen.model
    mode = change.mode if "mode" in given or not chosen else chosen.mode
    assignee_id = change.assignee_id if "assignee_id" in given else task.assignee_id
    return choose_model(tx, actor, task, assignee_id, model, mode)


def _change_blockers(tx: Transaction, actor: Actor, task: TaskRecord, ids: list[str]) -> TaskRecord:
    """Change what a task waits for. The code of one that is taken out now counts as its own."""
    if any(each.delivery for each in blockers_of(tx, task) if each.id not in ids):
        describe_again(tx, task.id)
    return change_blockers(tx, actor, task, ids)


def _change_status(
    tx: Transaction, actor: Actor, task: TaskRecord, change: TaskChange
) -> TaskRecord:
    status = change.status or task.status
    if change.blocked_reason and status is not Status.BLOCKED:
        raise Invalid("not_blocked", "`blocked_reason` goes with the status `blocked`.")
    text = "\n\n".join(filter(None, (change.blocked_reason, change.note)))
    # On a blocked task, a note alone would be taken for a new reason.
    asked = change.status or change.blocked_reason
    moved = set_status(tx, actor, task, status, text) if asked else task
    if change.note and moved is task:  # The status is as it was, and the note is not to be lost.
        add_entry(tx, actor, entry_for(task, Action.STATUS_CHANGED, status=status), change.note)
    return moved
