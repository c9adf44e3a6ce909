"""Reading a board, or across boards, in a number of queries that does not grow with them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from sqlalchemy import ColumnElement, Select, Text, cast, func, or_, select

from ally.protocol.base import Page
from ally.protocol.tasks import BoardTask, Task, TaskSearch
from ally.protocol.workdirs import UNDELIVERED
from ally.server.chat.conversations.access import access_conversation, readable
from ally.server.chat.conversations.queries import READ_SEQ, is_followed_by, own_cursor
from ally.server.chat.conversations.tables import conversations, read_cursors
from ally.server.core.paging import page_size, split_page
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.tables import CLOSED, TaskRecord, dependencies, tasks

BOARD_PAGE = 5000


def list_tasks(
    tx: Transaction, actor: Actor, conversation_id: str, *, before: int | None, number: int | None
) -> Page[BoardTask]:
    """List the board of a conversation's channel or DM, newest first."""
    which = [tasks.c.home_id == access_conversation(tx, actor, conversation_id).home_id]
    if before is not None:
        which.append(tasks.c.number < before)
    if number is not None:
        which.append(tasks.c.number == number)
    found = board_tasks(tx, actor, *which)
    return Page(items=found[:BOARD_PAGE], has_more=len(found) > BOARD_PAGE)


def find_tasks(tx: Transaction, actor: Actor, asked: TaskSearch) -> Page[Task]:
    """List or search the tasks on every board that the actor reads.

    Open ones come first, then the latest changed.
    """
    size = page_size(tx, asked.limit)
    query = (
        _select_readable(tx, actor)
        .where(*_filters(tx, actor, asked))
        .order_by(tasks.c.status.in_(CLOSED), tasks.c.updated_at.desc(), tasks.c.id.desc())
        .offset(asked.offset)
    )
    found, has_more = split_page(tx.all(TaskRecord, query.limit(size + 1)), size)
    return Page(items=show_tasks(tx, found), has_more=has_more)


def tasks_by_id(tx: Transaction, actor: Actor, ids: Iterable[str | None]) -> dict[str, Task]:
    """Show those of these tasks that the actor can read."""
    query = _select_readable(tx, actor).where(tasks.c.id.in_(set(ids) - {None}))
    return {task.id: task for task in show_tasks(tx, tx.all(TaskRecord, query))}


def _select_readable(tx: Transaction, actor: Actor) -> Select[*tuple[object, ...]]:
    on_board = select(tasks).join(conversations, conversations.c.id == tasks.c.home_id)
    return on_board.where(readable(tx, actor))


def _filters(tx: Transaction, actor: Actor, asked: TaskSearch) -> Iterator[ColumnElement[bool]]:
    number, board = cast(tasks.c.number, Text), func.coalesce(conversations.c.name, "")
    names = tasks.c.title + " #" + board + "/" + number + " #" + number
    text = names + " " + tasks.c.description if asked.descriptions else names
    yield from (_holds(text, word) for word in asked.q.split())
    if asked.status:
        yield tasks.c.status.in_(asked.status)
    if asked.unfinished:
        yield tasks.c.status.not_in(CLOSED) | tasks.c.delivery.in_(UNDELIVERED)
    if asked.priority:
        yield tasks.c.priority.in_(asked.priority)
    if asked.assignee_id:
        yield tasks.c.assignee_id == asked.assignee_id
    if asked.unassigned:
        yield tasks.c.assignee_id.is_(None)
    if asked.conversation_id:
        yield tasks.c.home_id == access_conversation(tx, actor, asked.conversation_id).home_id


def _holds(text: ColumnElement[str], word: str) -> ColumnElement[bool]:
    # SQLite knows the case of ASCII letters only, so the usual spellings are all tried.
    spellings = sorted({word, word.lower(), word.capitalize(), word.upper()})
    return or_(*(text.icontains(each, autoescape=True) for each in spellings))


def board_tasks(tx: Transaction, actor: Actor, *which: ColumnElement[bool]) -> list[BoardTask]:
    query = (
        select(tasks, is_followed_by(actor.member_id), READ_SEQ, conversations.c.last_seq)
        .join_from(tasks, conversations, conversations.c.id == tasks.c.id)
        .outerjoin(read_cursors, own_cursor(actor))
        .where(*which)
        .order_by(tasks.c.number.desc())
    )
    rows = tx.rows(query.limit(BOARD_PAGE + 1))
    shown = show_tasks(tx, [TaskRecord(*row[:-3]) for row in rows])
    return [
        BoardTask(**vars(task), watching=watching, read_seq=read_seq, last_seq=last_seq)
        for task, (*_, watching, read_seq, last_seq) in zip(shown, rows, strict=True)
    ]


def show_tasks(tx: Transaction, found: Sequence[TaskRecord]) -> list[Task]:
    blockers: dict[str, list[str]] = defaultdict(list)
    query = select(dependencies).where(dependencies.c.task_id.in_([task.id for task in found]))
    for task_id, blocker_id in tx.rows(query.order_by(dependencies.c.blocker_id)):
        blockers[task_id].append(blocker_id)
    return [
        Task.model_validate(
            {**vars(each), "discussion_id": each.id, "blocked_by": blockers[each.id]}
        )
        for each in found
    ]
