"""Tasks. A task's record is its discussion: see `ally.protocol.entries`."""

from datetime import datetime
from typing import Annotated

from pydantic import Field, StringConstraints

from ally.protocol.agents import Mode, Model
from ally.protocol.base import Change, Id, Input, OpenEnum, Ordinal, Resource, Url
from ally.protocol.conversations import NotificationLevel
from ally.protocol.entries import AnnouncementKind, ArtifactKind, Priority, Status
from ally.protocol.messages import MOST_FILES, Message, Outsider
from ally.protocol.reviews import ReviewVerdict
from ally.protocol.runs import Run
from ally.protocol.usage import CostBudget
from ally.protocol.workdirs import BranchName, CommitId, DeliveryState, Provider

Title = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200, pattern=r"^[^\n\r]*$"),
]
Line = Annotated[str, Field(max_length=500)]
Ids = Annotated[list[Id], Field(max_length=50)]
Urls = Annotated[list[Url], Field(max_length=20)]


class DiscussionWakes(OpenEnum):
    """Which agents a person's plain entry wakes. A mention always does."""

    ASSIGNEE_AND_WATCHERS = "assignee_and_watchers"
    ASSIGNEE = "assignee"
    NOBODY = "nobody"


class Output(Resource):
    """A task's settings for what agents post and who is woken.

    A subtask starts with its parent's.
    """

    announcements: list[AnnouncementKind] = Field(
        list(AnnouncementKind), description="The kinds that agents may announce."
    )
    replies_in_source: bool = False
    discussion_wakes: DiscussionWakes = DiscussionWakes.ASSIGNEE_AND_WATCHERS


class Task(Resource):
    """A task as its board shows it."""

    id: str
    discussion_id: str
    home_id: str = Field(description="The channel or DM whose board it is on.")
    number: int
    title: str
    status: Status
    priority: Priority
    assignee_id: str | None
    reviewer_id: str | None
    creator_id: str
    parent_id: str | None
    root_id: str = Field(description="Its topmost ancestor, or itself.")
    source_id: str = Field(description="The thread, channel or DM that announcements go to.")
    source_message_id: str | None = Field(description="The message, or thread root, it came from.")
    blocked_by: list[str] = Field(description="The tasks that it waits for, done ones too.")
    blocked_reason: str
    progress: str = Field(description="The start of its latest checkpoint.")
    stalled: bool
    delivery: DeliveryState | None = Field(None, description="Null while it has no changes in git.")
    version: int
    created_at: datetime
    updated_at: datetime


class BoardTask(Task):
    watching: bool
    read_seq: int
    last_seq: int = Field(description="Of its discussion. Those past `read_seq` are unread.")


class TaskSearch(Input):
    """What to find on all boards. A task must match every filter that is given."""

    q: str = Field(
        "",
        max_length=200,
        description="Words that must all be in its title, or in `#channel/number`.",
    )
    descriptions: bool = Field(False, description="The words may be in its description too.")
    status: list[Status] = Field([], max_length=20, description="Any of these.")
    unfinished: bool = Field(False, description="It is open, or has unmerged work.")
    priority: list[Priority] = Field([], max_length=20, description="Any of these.")
    assignee_id: Id | None = None
    unassigned: bool = False
    conversation_id: Id | None = Field(None, description="It is on this one's board.")
    offset: int = Field(0, ge=0, lt=2**31, description="How many tasks to skip.")
    limit: int | None = None


class Target(Resource):
    """Makes a task the active one for runs in a conversation: one agent's, or in a thread all."""

    conversation_id: str
    agent_id: str | None = Field(description="Null for a thread's focus.")
    task_id: str
    set_by_id: str
    reason: str
    expires_at: datetime = Field(description="If no run uses it before then.")


class Workdir(Resource):
    agent_id: str
    provider: str
    machine_name: str
    project_name: str
    session_id: str = Field(description="The session that is bound to it.")
    unsandboxed: bool = Field(description='It is sealed, but its owner has set `sandbox = "none"`.')


class TaskDetail(BoardTask):
    description: str
    outsider: Outsider | None = Field(None, description="If set, the brief is theirs.")
    urls: list[str]
    referenced: list[Message]
    planner_id: str | None = Field(description="Its parent's assignee.")
    worker_ids: list[str] = Field(description="The assignees of the tasks below it.")
    watcher_ids: list[str]
    checkpoint: Message | None = Field(description="The latest: summary, focus and next step.")
    artifacts: list[Message] = Field(description="The newest 50 of it and the tasks below it.")
    decisions: list[Message] = Field(description="Decision requests that wait for an answer.")
    descendants: list[Task]
    rollup: dict[Status, int] = Field(description="The descendants, counted by status.")
    runs: list[Run] = Field(description="The live runs on it and on the tasks below it.")
    provider: Provider | None = Field(description="Null: a worktree in git, and else the folder.")
    model: str | None = Field(None, description="Of its assignee's runs. Null: the agent's own.")
    mode: Mode | None = None
    cost_budget: float | None = Field(None, description="US dollars, for it and its subtasks.")
    workdirs: list[Workdir]
    targets: list[Target]
    output: Output
    notifications: NotificationLevel


class NewTask(Input):
    title: Title
    description: str = ""
    priority: Priority = Priority.NORMAL
    assignee_id: Id | None = None
    parent_id: Id | None = None
    blocked_by: Ids = []
    source_message_id: Id | None = Field(None, description="A message in that conversation.")
    message_ids: Ids = Field([], description="Messages of the same channel or DM to refer to.")
    urls: Urls = []
    provider: Provider | None = Field(None, description="Default: its parent's.")
    branch: BranchName | None = Field(None, description="An existing branch to go on with.")
    model: Model | None = None
    mode: Mode | None = None
    cost_budget: CostBudget | None = None
    client_id: str | None = Field(None, min_length=1, max_length=128)


class TaskChange(Change):
    """A change to a task.

    What is left out stays. Null clears `assignee_id`, `provider`, `model`, `mode` and the budget.
    """

    version: Ordinal | None = Field(None, description="Refuse the change if it is no longer this.")
    title: Title | None = None
    description: str | None = None
    message_ids: Ids | None = None
    urls: Urls | None = None
    priority: Priority | None = None
    status: Status | None = None
    blocked_reason: str = Field("", description="Needed with `blocked`.")
    note: str = Field("", description="Goes with a change of status.")
    assignee_id: Id | None = None
    blocked_by: Ids | None = None
    provider: Provider | None = None
    model: Model | None = None
    mode: Mode | None = None
    cost_budget: CostBudget | None = None


class OutputChange(Change):
    announcements: list[AnnouncementKind] | None = Field(None, max_length=20)
    replies_in_source: bool | None = None
    discussion_wakes: DiscussionWakes | None = None


class NewCheckpoint(Input):
    text: str
    focus: Line = ""
    next_step: Line = ""


class NewArtifact(Input):
    kind: ArtifactKind
    title: Title
    url: Url | None = None
    file_id: Id | None = None


class NewAnnouncement(Input):
    kind: AnnouncementKind
    text: str
    file_ids: list[Id] = Field([], max_length=MOST_FILES)


class NewReviewRequest(Input):
    reviewer_id: Id
    text: str = ""


class NewReview(Input):
    verdict: ReviewVerdict
    text: str = Field("", description="The findings. Needed with `request_changes`.")


class LineComment(Input):
    file: Annotated[str, Field(min_length=1, max_length=1000)]
    first_line: Ordinal = Field(description="In the file as it now is.")
    last_line: Ordinal | None = None
    text: Annotated[str, Field(min_length=1)]


class NewCommentedReview(NewReview):
    """A review with comments on lines.

    With comments, changes can be requested of a task that is not in review.
    """

    comments: list[LineComment] = Field([], max_length=200)
    head: CommitId | None = Field(None, description="Refuse if its branch is no longer at this.")


class NewTarget(Input):
    task_id: Id
    reason: Line = ""


class HistoryKind(OpenEnum):
    DISCUSSION = "discussion"
    CHECKPOINT = "checkpoint"
    ARTIFACT = "artifact"
    ACTIVITY = "activity"
    REVIEW = "review"


class HistoryFilter(Input):
    kind: list[HistoryKind] = Field([], max_length=20, description="Default: all.")
    author_id: Id | None = None
    subtask_id: Id | None = Field(None, description="Only this task: one below it, or itself.")
    before: Id | None = Field(None, description="The first entry of the page after.")
    limit: int | None = None
