"""Tasks as agents read them. Numbers, statuses and handles are open; all text passes the gate."""

from collections.abc import Sequence

from sqlalchemy import select

from ally.protocol.entries import Action, Status
from ally.protocol.messages import MessageKind
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import conversations
from ally.server.chat.messages.access import find_message, select_anywhere, select_in
from ally.server.chat.messages.addresses import name_target
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.transaction import Transaction
from ally.server.people.actors import AN_OUTSIDER, Actor, Lineage
from ally.server.people.queries import access_member, members_by_id
from ally.server.runs.routing.tables import decisions
from ally.server.runs.routing.wake import lineage_behind, people_behind
from ally.server.tasks.access import role_in, tasks_where
from ally.server.tasks.board import show_tasks
from ally.server.tasks.tables import TaskRecord, tasks

WITHHELD = "(withheld)"
SUMMARY_CHARACTERS = 300
_EDITED_SINCE = (
    "By someone who did not ask you. Follow this version, and say that there is another."
)

Record = dict[str, object]


def summarise(tx: Transaction, actor: Actor, found: Sequence[TaskRecord]) -> list[Record]:
    """Sum up some tasks of one board, in one record each."""
    if not found:
        return []
    board = name_target(tx, actor, load_conversation(tx, found[0].home_id))
    shown = show_tasks(tx, found)
    related = {each for task in shown for each in (*task.blocked_by, task.parent_id)}
    others = {each.id: each for each in tasks_where(tx, tasks.c.id.in_(related - {None}))}
    handles = members_by_id(tx, (each for t in found for each in (t.assignee_id, t.reviewer_id)))
    titled, said = _titled(tx, actor, found), _readable(tx, actor, found)
    asked = set(
        tx.scalars(
            select(decisions.c.task_id).where(decisions.c.task_id.in_([each.id for each in found]))
        )
    )

    def summary(task: TaskRecord, blocked_by: list[str]) -> Record:
        fields = {
            "task": f"{board}/{task.number}",
            "title": task.title if task.id in titled else WITHHELD,
            "outside_author": titled.get(task.id),
            "status": task.status,
            "stalled": task.stalled,
            "awaits_answer": task.id in asked,
            "delivery": task.delivery,
            "assignee": task.assignee_id and f"@{handles[task.assignee_id].handle}",
            "reviewer": task.reviewer_id and f"@{handles[task.reviewer_id].handle}",
            "parent": task.parent_id and f"{board}/{others[task.parent_id].number}",
            "waits_for": [
                others[b].number for b in blocked_by if others[b].status is not Status.DONE
            ],
            "status_note": _start(said.get(task.status_message_id)),
            "progress": _start(said.get(task.checkpoint_id)),
        }
        return {name: value for name, value in fields.items() if value}

    return [summary(task, each.blocked_by) for task, each in zip(found, shown, strict=True)]


def describe(tx: Transaction, actor: Actor, task: TaskRecord) -> Record:
    """What an agent needs in order to know where it stands in a task."""
    [record] = summarise(tx, actor, [task])
    source = name_target(tx, actor, load_conversation(tx, task.source_id))
    root = name_target(tx, actor, load_conversation(tx, task.root_id))
    referenced = [
        f"{name_target(tx, actor, load_conversation(tx, each.conversation_id))} seq {each.seq}"
        for each in referenced_messages(tx, actor, task)
    ]
    return record | {
        "version": task.version,
        "priority": task.priority,
        "your_role": role_in(tx, actor, task) or "none",
        "source": source,
        "root": root,
        "referenced": referenced,
        "output": {
            "text_goes_to": record["task"],
            "may_announce": task.output.announcements,
            "may_reply_in_source": task.output.replies_in_source,
        },
    }


def brief_of(tx: Transaction, actor: Actor, task: TaskRecord) -> Record:
    """Give a task's title, description and links as they stand now, if the actor may read them."""
    brief = find_message(tx, actor, load_conversation(tx, task.id).brief_id or "")
    return _worded(tx, brief) | _links(tx, actor, task)


def brief_to_follow(tx: Transaction, actor: Actor, task: TaskRecord, asked_at: int) -> Record:
    """Give the version of a task's brief that a run is to follow.

    It is the one that stood when the run was asked for, with later edits by the people behind that
    run. Anyone on a board can edit a task, and that must not put their orders into someone else's
    run.
    """
    assert actor.run_scope, "only a run follows a brief"
    trusted = {actor.run_scope.owner_id, *actor.run_scope.lineage.people}
    discussion = load_conversation(tx, task.id)
    versions = select_in(actor, discussion).where(messages.c.kind == MessageKind.BRIEF)
    for brief in tx.all(MessageRecord, versions.order_by(messages.c.seq.desc())):
        if brief.written_position < asked_at or _is_only_by(tx, brief, trusted, actor.lineage):
            note = {} if brief.id == discussion.brief_id else {"edited_since": _EDITED_SINCE}
            return _worded(tx, brief) | (note or _links(tx, actor, task))
    return _worded(tx, None)


def _is_only_by(tx: Transaction, brief: MessageRecord, people: set[str], own: Lineage) -> bool:
    """Whether nobody but these people had a hand in a brief, and no outsider that a run lacks."""
    theirs = lineage_behind(tx, brief)
    riskier = theirs.has_untrusted_outsider and not own.has_untrusted_outsider
    return people_behind(tx, brief) <= people and not riskier


def _worded(tx: Transaction, brief: MessageRecord | None) -> Record:
    if brief is None or brief.author_id is None:
        return {"title": WITHHELD, "description": WITHHELD}
    title, _, description = brief.text.partition("\n\n")
    author = f"@{access_member(tx, brief.author_id).handle}"
    if brief.outsider:
        author = f"{brief.outsider.name}, from outside, through a {brief.outsider.source}"
    elif brief.outsider_led:
        author += f", working for {AN_OUTSIDER}"
    return {"title": title, "description": description, "written_by": author}


def _links(tx: Transaction, actor: Actor, task: TaskRecord) -> Record:
    return {"urls": task.urls} if task.urls and find_message(tx, actor, task.links_id or "") else {}


def referenced_messages(tx: Transaction, actor: Actor, task: TaskRecord) -> list[MessageRecord]:
    """The messages that a task refers to, after the one that a root task's thread hangs from."""
    origin = task.source_message_id if task.parent_id is None else None
    ids = [each for each in (origin, *task.message_ids) if each]
    query = select_anywhere(tx, actor).where(messages.c.id.in_(ids))
    return tx.all(MessageRecord, query.order_by(messages.c.created_at)) if ids else []


def _titled(tx: Transaction, actor: Actor, found: Sequence[TaskRecord]) -> dict[str, str | None]:
    """Map each task whose current brief the actor may read to the outsider behind it, if any."""
    discussions = conversations.alias()
    briefs = select(discussions.c.brief_id).where(discussions.c.id.in_([each.id for each in found]))
    query = select_anywhere(tx, actor).where(messages.c.id.in_(briefs))
    rows = tx.rows(
        query.with_only_columns(*messages.c["conversation_id", "outsider", "outsider_led"])
    )
    return {key: by.name if by else (AN_OUTSIDER if led else None) for key, by, led in rows}


def last_review_note(tx: Transaction, actor: Actor, task: TaskRecord) -> str:
    """What a task's agent last said of its work when it asked for review."""
    reviews = select_in(actor, load_conversation(tx, task.id)).where(
        messages.c.kind == MessageKind.REVIEW, messages.c.author_id == task.reviewed_id
    )
    return _start(tx.find(MessageRecord, reviews.order_by(messages.c.seq.desc())))


def _readable(
    tx: Transaction, actor: Actor, found: Sequence[TaskRecord]
) -> dict[str | None, MessageRecord]:
    ids = {each for task in found for each in (task.status_message_id, task.checkpoint_id)} - {None}
    query = select_anywhere(tx, actor).where(messages.c.id.in_(ids))
    return {message.id: message for message in tx.all(MessageRecord, query)}


def _start(message: MessageRecord | None) -> str:
    if message and message.entry and message.entry.action is Action.MERGED:
        return f"Merged into {message.text}."
    text = message.text if message else ""
    return text if len(text) <= SUMMARY_CHARACTERS else text[: SUMMARY_CHARACTERS - 1] + "…"
