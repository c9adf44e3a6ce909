"""What a message carries when it is part of a task's record, and the words that tasks use."""

from pydantic import Field

from ally.protocol.base import OpenEnum, Resource


class Status(OpenEnum):
    BACKLOG = "backlog"
    TODO = "todo"
    IN_PROGRESS = "in_progress"
    BLOCKED = "blocked"
    IN_REVIEW = "in_review"
    DONE = "done"
    CANCELLED = "cancelled"


class Priority(OpenEnum):
    LOW = "low"
    NORMAL = "normal"
    HIGH = "high"
    URGENT = "urgent"


class AnnouncementKind(OpenEnum):
    MILESTONE = "milestone"
    BLOCKER = "blocker"
    DECISION_REQUEST = "decision_request"
    REVIEW_REQUEST = "review_request"
    ARTIFACT = "artifact"
    COMPLETION = "completion"


class ArtifactKind(OpenEnum):
    PULL_REQUEST = "pull_request"
    BRANCH = "branch"
    DIFF = "diff"
    FILE = "file"
    LOG = "log"
    SCREENSHOT = "screenshot"
    REPORT = "report"
    LINK = "link"


class Action(OpenEnum):
    # Of a `brief`, whose text is the title, a blank line and the description.
    CREATED = "created"
    EDITED = "edited"  # Also of an `activity`, for its URLs or referenced messages.
    # Of an `activity` with an author.
    ASSIGNED = "assigned"  # To `member_id`, or to nobody.
    CLAIMED = "claimed"
    STATUS_CHANGED = "status_changed"  # The text is the reason, or a note. Also by Ally.
    PRIORITY_CHANGED = "priority_changed"
    DEPENDENCIES_CHANGED = "dependencies_changed"  # To `numbers`.
    ANNOUNCED = "announced"
    PROVIDER_CHANGED = "provider_changed"  # The text names it, or is empty for the default.
    MODEL_CHOSEN = "model_chosen"  # The text has the model and the mode. Empty: the agent's own.
    BUDGET_SET = "budget_set"  # The text has the amount. Empty: it has none any more.
    MERGED = "merged"  # The text names the branch that it went into. With `urls`, on the forge.
    CHECK_SKIPPED = "check_skipped"
    DISCARDED = "discarded"
    BRANCH_UPDATED = "branch_updated"  # Its base was brought in, with no conflict.
    # Of an `activity` by Ally itself, which has no author and no text.
    READY = "ready"  # Nothing that it waited for is left.
    TAKEN_UP = "taken_up"  # By its agent, in a run elsewhere. A new run here goes on with it.
    STALLED = "stalled"
    MERGE_CONFLICT = "merge_conflict"  # In `files`. With none, the merge failed otherwise.
    MERGE_FAILED = "merge_failed"  # Into the base branch. The branch's `refusal` says why.
    NOT_COMMITTED = "not_committed"
    CHECK_PASSED = "check_passed"  # These two are of `commit`.
    CHECK_FAILED = "check_failed"
    CHANGED_SINCE_DONE = "changed_since_done"  # So it is in review again.
    SUBTASK_CHANGED = "subtask_changed"  # These four are about the one task in `numbers`.
    SUBTASK_FAILED = "subtask_failed"
    SUBTASK_STALLED = "subtask_stalled"
    DEPENDENCY_CANCELLED = "dependency_cancelled"  # That task waits for one that was cancelled.
    PUSHED = "pushed"  # Unasked, to its pull request. It is of `commit`, like the next two.
    PULL_CHECK_FAILED = "pull_check_failed"
    PULL_CONFLICT = "pull_conflict"  # In `files`.
    PULL_MERGED = "pull_merged"  # The text is the account that merged it, if that is known.
    PULL_HELD_UP = "pull_held_up"  # The text says by what, and the message's `notice` is its code.
    # Of an `activity` from a forge, which has an `outsider`. One on a line has `files` and `line`.
    # Until it is released, a withheld one has no author, and the `notice` is `withheld`.
    FORGE_OPENED = "forge_opened"  # The text is an issue's or a pull request's, as in a `brief`.
    FORGE_COMMENTED = "forge_commented"
    FORGE_APPROVED = "forge_approved"
    FORGE_CHANGES_REQUESTED = "forge_changes_requested"
    FORGE_REPLIED = "forge_replied"  # By an agent, and so with no `outsider`.
    # Of a `review`.
    REVIEW_REQUESTED = "review_requested"  # Of `member_id`.
    APPROVED = "approved"
    CHANGES_REQUESTED = "changes_requested"


class Entry(Resource):
    """The details of a message in a task's record.

    Only the fields that the message's kind and its action call for are set.
    """

    task_id: str
    number: int
    action: Action | None = None
    status: Status | None = None
    priority: Priority | None = None
    member_id: str | None = None
    numbers: list[int] = Field([], description="Other tasks on the board.")
    announcement: AnnouncementKind | None = None
    linked_id: str | None = Field(
        None,
        description="From an announcement to its activity and back; from the notice of a new task "
        "to the message that it came from.",
    )
    artifact: ArtifactKind | None = None
    urls: list[str] = []
    files: list[str] = []
    line: int | None = None
    commit: str = ""
    focus: str = ""
    next_step: str = ""
