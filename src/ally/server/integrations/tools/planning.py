"""The tools for opening tasks and moving them along."""

import re

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from ally.protocol.base import Input, Ordinal
from ally.protocol.conversations import ConversationKind
from ally.protocol.entries import ArtifactKind, Priority, Status
from ally.protocol.tasks import NewArtifact, NewReview, NewReviewRequest, NewTask, TaskChange, Title
from ally.server.chat.conversations.access import load_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.access import files_to_attach, load_message
from ally.server.core.errors import Invalid, Refused
from ally.server.core.phrases import Phrase
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.delivery import (
    CommitMessage,
    Finished,
    reword,
    submit,
    submitted,
    who_is_told,
)
from ally.server.integrations.tools.reached import who_is_reached
from ally.server.integrations.tools.tasks import (
    OnTask,
    Ref,
    access_task_ref,
    make_active,
    summary_lines,
)
from ally.server.integrations.tools.tool import Files, conversation_for, run_scope_of
from ally.server.people.actors import Actor
from ally.server.people.queries import find_by_handle
from ally.server.runs.queries import load_run
from ally.server.runs.queue import MOST_WAKES
from ally.server.tasks import assign, change, create, progress
from ally.server.tasks.access import load_task
from ally.server.tasks.branches.queries import current_branches, is_in_use
from ally.server.tasks.delivery.submission import branch_to_submit
from ally.server.tasks.dependencies import blockers_of
from ally.server.tasks.exchange import request_behind
from ally.server.tasks.reviews import request, verdict
from ally.server.tasks.tables import TaskRecord

_WORK_IS_KEPT = (
    "If it had changed files, they stay on its branch, and in your owner's Inbox, until a person "
    "presses Discard on its page. Say so."
)
_AFTER_A_MERGE = (
    "In git, a task with no parent is done only once a person has merged it, so what waits for it "
    "starts then. Say so when you ask for its review."
)
_FOR_REVIEW = Phrase("For review", "供评审")
_PLANNED = (
    "Each assignee is told when its turn comes, so mention none. In git it starts from the "
    "parent's branch. End your turn: the parent's assignee is woken in the parent when a subtask "
    "needs it, and when the last is done. Its own part waits until then, unless that is a subtask."
)


class PlannedTask(Input):
    title: Title
    description: str = ""
    assignee: str | None = None
    parent: Ref | None = None
    blocked_by: list[Ref] = Field([], max_length=50)
    priority: Priority = Priority.NORMAL


class CreateTasksArgs(Input):
    tasks: list[PlannedTask] = Field(min_length=1)


def create_tasks(tx: Transaction, actor: Actor, args: CreateTasksArgs) -> str:
    """Open tasks. In `parent` and `blocked_by`, $1 is this call's first."""
    if len(args.tasks) > (most := tx.settings.max_tasks_per_call):
        raise Invalid("too_many_tasks", f"One call opens at most {most} tasks. Split it.")
    place, asked_by = _source(tx, actor)
    made: list[TaskRecord] = []
    for number, planned in enumerate(args.tasks, 1):
        try:
            new = _new_task(tx, actor, planned, made, asked_by)
            made.append(create.create_task(tx, actor, place.id, new))
        except Refused as refused:
            raise Invalid(
                refused.code, f"Nothing was opened. ${number}: {refused.message}"
            ) from None
    own = next((task for task in made if task.assignee_id == actor.member_id), None)
    if (
        own
        and own.parent_id is None
        and load_run(tx, run_scope_of(actor).run_id).conversation_id == place.id
    ):
        # A thread is about one thing. A channel or DM goes on to others, so there it does not last.
        make_active(tx, actor, own, "Opened it", lasting=not place.is_top_level)
    delegated = any(task.parent_id and task.assignee_id != actor.member_id for task in made)
    awaits_root = any(each.parent_id is None for task in made for each in blockers_of(tx, task))
    notes = [_PLANNED] * delegated + [_AFTER_A_MERGE] * awaits_root
    return _result(tx, actor, *made, note="\n".join(notes))


class UpdateTaskArgs(OnTask):
    status: Status | None = None
    note: str = ""
    blocked_reason: SkipJsonSchema[str] = ""  # A model is shown `note`, which does the same.
    assignee: str | None = Field(None, description='"" for nobody')
    blocked_by: list[Ref] | None = Field(None, max_length=50)
    priority: Priority | None = None
    title: Title | None = None
    description: str | None = None
    version: Ordinal | None = Field(None, description="Needed with `description`")
    commit_message: CommitMessage = ""


def update_task(tx: Transaction, actor: Actor, args: UpdateTaskArgs) -> str:
    """Change a task. `note` goes with `status`."""
    if args.description is not None and args.version is None:
        raise Invalid(
            "version_needed", "Read it with get_task, and pass the `version` that you saw."
        )
    fields = args.model_dump(exclude={"task", "assignee", "blocked_by", "commit_message"})
    if args.assignee is not None:
        fields["assignee_id"] = _member(tx, actor, args.assignee)
    if args.blocked_by is not None:
        fields["blocked_by"] = [access_task_ref(tx, actor, ref).id for ref in args.blocked_by]
    task = access_task_ref(tx, actor, args.task)
    branch = branch_to_submit(tx, actor, task)
    stays_its_own = fields.get("assignee_id", task.assignee_id) == task.assignee_id
    if not (branch and stays_its_own and args.status in (Status.DONE, Status.IN_REVIEW)):
        task = change.change_task(tx, actor, task.id, TaskChange(**fields))
        reword(tx, branch, args.commit_message)
        if args.status is Status.CANCELLED and _may_have_work(tx, task):
            return _result(tx, actor, task, note=_WORK_IS_KEPT)
        if args.status:
            return _result(tx, actor, task, note=_ending(actor, task))
        if (args.title, args.description) == (None, None) or task.id == run_scope_of(actor).task_id:
            return _result(tx, actor, task)
        brief = load_message(tx, load_conversation(tx, task.id).brief_id or "")
        return _result(tx, actor, task, note=who_is_reached(tx, actor, task, brief))
    task = change.change_task(
        tx, actor, task.id, TaskChange(**fields | {"status": None, "note": ""})
    )
    said = Finished(args.status, None, args.note, args.commit_message)
    return submitted(submit(tx, actor, task, branch, said))


def claim_task(tx: Transaction, actor: Actor, args: OnTask) -> str:
    """Take an unassigned task."""
    task = assign.claim_task(tx, actor, access_task_ref(tx, actor, args.task).id)
    make_active(tx, actor, task, "Claimed it")
    return _result(tx, actor, task)


class RequestReviewArgs(OnTask):
    reviewer: str | None = None
    text: str = ""
    files: Files = ()
    commit_message: CommitMessage = ""


def request_review(tx: Transaction, actor: Actor, args: RequestReviewArgs) -> str:
    """Finish a task for review. `text` is your note; `reviewer` defaults to your asker."""
    reviewer_id = _member(tx, actor, args.reviewer) or actor.principal_id
    task = access_task_ref(tx, actor, args.task)
    if files := files_to_attach(tx, actor, args.files):
        result = NewArtifact(kind=ArtifactKind.FILE, title=_FOR_REVIEW.say(actor.language))
        progress.add_artifact(tx, actor, task.id, result, files)
    if branch := branch_to_submit(tx, actor, task):
        said = Finished(Status.IN_REVIEW, reviewer_id, args.text, args.commit_message)
        return submitted(submit(tx, actor, task, branch, said))
    new = NewReviewRequest(reviewer_id=reviewer_id, text=args.text)
    task = request.request_review(tx, actor, task.id, new)
    return _result(tx, actor, task, note=_ending(actor, task))


class ReviewTaskArgs(OnTask, NewReview):
    text: str = ""


def review_task(tx: Transaction, actor: Actor, args: ReviewTaskArgs) -> str:
    """Judge a task in review."""
    return _result(
        tx, actor, verdict.review_task(tx, actor, access_task_ref(tx, actor, args.task).id, args)
    )


def _source(tx: Transaction, actor: Actor) -> tuple[ConversationRecord, list[str]]:
    """Where the run was asked, and by which messages. For a run in a task, that task's source."""
    place = conversation_for(tx, actor, None)
    if place.kind is ConversationKind.TASK:
        return load_conversation(tx, load_task(tx, place.id).source_id), []
    asked = request_behind(tx, actor, place, load_run(tx, run_scope_of(actor).run_id))
    return place, [each.id for each in asked[-MOST_WAKES:]]


def _new_task(
    tx: Transaction,
    actor: Actor,
    planned: PlannedTask,
    made: list[TaskRecord],
    asked_by: list[str],
) -> NewTask:
    def id_of(ref: str) -> str:
        if not (earlier := re.fullmatch(r"\$([0-9]{1,4})", ref.strip())):
            return access_task_ref(tx, actor, ref).id
        if not 1 <= int(earlier[1]) <= len(made):
            raise Invalid("bad_task", f"{ref} must come earlier in the list than what names it.")
        return made[int(earlier[1]) - 1].id

    origin_ids = [] if planned.parent else asked_by
    return NewTask(
        **planned.model_dump(include={"title", "description", "priority"}),
        assignee_id=_member(tx, actor, planned.assignee),
        parent_id=id_of(planned.parent) if planned.parent else None,
        blocked_by=[id_of(ref) for ref in planned.blocked_by],
        source_message_id=origin_ids[-1] if origin_ids else None,
        message_ids=origin_ids,
    )


def _member(tx: Transaction, actor: Actor, handle: str | None) -> str | None:
    if not handle:
        return None
    if member := find_by_handle(tx, handle):
        return member.id
    if handle.strip("@ ").lower() in ("me", "self"):
        return actor.member_id
    raise Invalid(
        "unknown_member", f"Nobody is called {handle[:40]}. list_members has the handles."
    )


def _result(tx: Transaction, actor: Actor, *changed: TaskRecord, note: str = "") -> str:
    return "\n".join([*summary_lines(tx, actor, list(changed)), *filter(None, [note])])


def _may_have_work(tx: Transaction, task: TaskRecord) -> bool:
    return any(each.is_undelivered or is_in_use(tx, each) for each in current_branches(tx, task.id))


def _ending(actor: Actor, task: TaskRecord) -> str:
    """What an agent is told once it has finished or blocked a task of its own."""
    is_over = task.status in (Status.DONE, Status.IN_REVIEW, Status.BLOCKED)
    if not (is_over and task.id == run_scope_of(actor).task_id):
        return ""
    return f"End your turn. {who_is_told(task)}" if task.assignee_id == actor.member_id else ""
