"""Opening a task."""

from sqlalchemy import func, select

from ally.protocol.conversations import ConversationKind
from ally.protocol.events import TaskEvent
from ally.protocol.messages import MessageKind
from ally.protocol.tasks import NewTask, Output
from ally.protocol.workdirs import Provider
from ally.server.chat.conversations.access import (
    access_conversation,
    check_writable,
    load_conversation,
    top_level_of,
)
from ally.server.chat.conversations.create import add_conversation
from ally.server.chat.conversations.membership import add_participants
from ally.server.chat.conversations.tables import ConversationRecord, task_key
from ally.server.chat.messages.access import access_message, load_message
from ally.server.chat.messages.store import store_message
from ally.server.core.errors import Forbidden, Invalid
from ally.server.core.events.log import Audience, append_event
from ally.server.core.phrases import Phrase, as_text
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.people.queries import access_member
from ally.server.people.scopes import out_of_scope
from ally.server.tasks.access import access_on_board, check_may_write, check_not_closed, has_agent
from ally.server.tasks.assign import assign
from ally.server.tasks.board import show_tasks
from ally.server.tasks.brief import references, write_brief
from ally.server.tasks.budget import set_budget
from ally.server.tasks.dependencies import store_blockers
from ally.server.tasks.model_choice import choose_model
from ally.server.tasks.record import entry_for
from ally.server.tasks.seals import check_may_lift, find_seal, inherit_seal, set_seal
from ally.server.tasks.tables import Start, TaskRecord, tasks

_OPENED = Phrase("{who} opened task {task}.", "{who} 创建了任务 {task}。")


def create_task(tx: Transaction, actor: Actor, conversation_id: str, new: NewTask) -> TaskRecord:
    """Open a task in the backlog of a channel's or DM's board, and record where it came from."""
    place = access_conversation(tx, actor, conversation_id)
    if earlier := _opened_before(tx, actor, place, new.client_id):
        return earlier
    check_writable(tx, actor, place)
    parent = _parent(tx, actor, place, new)
    task = _add(tx, actor, place, parent, new)
    _seal(tx, actor, task, parent, new.provider)
    store_blockers(tx, actor, task, new.blocked_by)
    event = TaskEvent(type="task.created", data=show_tasks(tx, [task])[0])
    append_event(tx, event, Audience(task.home_id))
    task = tx.change(tasks, task, links_id=write_brief(tx, actor, task).id)
    if task.parent_id is None or actor.run_scope is None:
        add_participants(tx, load_conversation(tx, task.id), [actor.principal_id])
    if task.parent_id is None and task.source_message_id:
        _tell_the_channel(tx, actor, top_level_of(tx, place), task)
    if new.model or new.mode:
        task = choose_model(tx, actor, task, new.assignee_id, new.model, new.mode)
    task = set_budget(tx, actor, task, new.cost_budget)
    return assign(tx, actor, task, new.assignee_id)


def _opened_before(
    tx: Transaction, actor: Actor, place: ConversationRecord, client_id: str | None
) -> TaskRecord | None:
    own = select(tasks).filter_by(home_id=place.home_id, creator_id=actor.member_id)
    return tx.find(TaskRecord, own.filter_by(client_id=client_id)) if client_id else None


def _parent(
    tx: Transaction, actor: Actor, place: ConversationRecord, new: NewTask
) -> TaskRecord | None:
    """Load and check a new task's parent.

    A task that is made in a task's discussion is its subtask.
    """
    made_in = place.id if place.kind is ConversationKind.TASK else None
    if (parent_id := new.parent_id or made_in) is None:
        if actor.run_scope and actor.run_scope.only_below_id:
            raise Forbidden("out_of_reach", "This run can open only subtasks. Give it a `parent`.")
        return None
    parent = access_on_board(tx, actor, place.home_id, parent_id)
    check_may_write(tx, actor, parent)
    check_not_closed(tx, actor, parent)
    if not actor.limits.is_full and _is_planned_for_a_member(tx, parent):
        raise out_of_scope("adds to no plan that a member gave an agent", "with `full`")
    if parent.depth >= (most := tx.settings.max_task_depth):
        raise Invalid(
            "too_deep", f"Tasks nest {most} deep. Put this one beside its parent instead."
        )
    return parent


def _is_planned_for_a_member(tx: Transaction, task: TaskRecord) -> bool:
    """Whether news of a subtask would wake its agent on a member's terms."""
    return has_agent(tx, task) and not load_message(tx, task.assignment_id or "").outsider_led


def _add(
    tx: Transaction,
    actor: Actor,
    place: ConversationRecord,
    parent: TaskRecord | None,
    new: NewTask,
) -> TaskRecord:
    origin = access_message(tx, actor, new.source_message_id) if new.source_message_id else None
    if origin and origin.conversation_id != place.id:
        raise Invalid("bad_source", "`source_message_id` must be a message of this conversation.")
    number = 1 + (tx.scalar(select(func.max(tasks.c.number)).filter_by(home_id=place.home_id)) or 0)
    above = load_conversation(tx, parent.id) if parent else place
    key = task_key(place.home_id, number)
    discussion = add_conversation(
        tx,
        actor,
        ConversationKind.TASK,
        key,
        above,
        name=str(number),
        provider=new.provider or above.provider or (Provider.WORKTREE if new.branch else None),
    )
    came_from = place.root_id or new.source_message_id
    referenced = [
        *([origin.id] if origin and origin.id not in new.message_ids else []),
        *new.message_ids,
    ]
    task = TaskRecord(
        id=discussion.id,
        home_id=place.home_id,
        number=number,
        creator_id=actor.member_id,
        client_id=new.client_id,
        parent_id=parent.id if parent else None,
        root_id=parent.root_id if parent else discussion.id,
        depth=parent.depth + 1 if parent else 1,
        source_id=parent.source_id if parent else place.id,
        source_message_id=parent.source_message_id if parent else came_from,
        title=new.title,
        description=new.description,
        urls=tuple(new.urls),
        message_ids=references(tx, actor, place.home_id, referenced),
        priority=new.priority,
        output=parent.output if parent else Output(),
        created_at=tx.now,
        updated_at=tx.now,
        start=_start(actor, parent, new),
    )
    return tx.add(tasks, task)


def _start(actor: Actor, parent: TaskRecord | None, new: NewTask) -> Start | None:
    if new.branch is None:
        return None
    if parent or new.provider not in (None, Provider.WORKTREE):
        raise Invalid("bad_branch", "Only a root task in a worktree can start on a branch.")
    return Start(new.branch, chosen_by_id=None if actor.outsider else actor.member_id)


def _seal(
    tx: Transaction,
    actor: Actor,
    task: TaskRecord,
    parent: TaskRecord | None,
    chosen: Provider | None,
) -> None:
    """Seal a new task if it or its parent asks for that. To choose otherwise is to lift a seal."""
    if parent and (seal := find_seal(tx, parent)):
        if chosen in (None, Provider.SEALED):
            inherit_seal(tx, task, seal)
        else:
            check_may_lift(tx, actor, parent, seal)
    elif chosen is Provider.SEALED:
        set_seal(tx, actor, task)


def _tell_the_channel(
    tx: Transaction, actor: Actor, top_level: ConversationRecord, task: TaskRecord
) -> None:
    ref = f"#{top_level.name}/{task.number}" if top_level.name else task.number
    handle = access_member(tx, actor.member_id).handle
    who = as_text(actor.outsider.name) if actor.outsider else f"@{handle}"
    text = _OPENED.say(actor.language, who=who, task=ref)
    entry = entry_for(task, linked_id=task.source_message_id)
    store_message(tx, top_level, MessageKind.SYSTEM, text, notice="task_opened", entry=entry)
