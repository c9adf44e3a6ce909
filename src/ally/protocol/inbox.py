"""What needs a person: their inbox, and the threads that they follow."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import Input, OpenEnum, Page, Resource
from ally.protocol.conversations import Conversation
from ally.protocol.messages import Message
from ally.protocol.tasks import Task


class InboxKind(OpenEnum):
    MENTION = "mention"
    REFUSED_MENTION = "refused_mention"  # Of one's agent, by someone who may not wake it.
    BLOCKED_WAKE = "blocked_wake"  # Of one's agent, held by its auto-wake, budget or queue.
    APPROVAL = "approval"
    QUESTION = "question"
    FAILED_RUN = "failed_run"
    CHAIN_PAUSED = "chain_paused"
    SCHEDULE_HALTED = "schedule_halted"  # Its message, a notice, names the schedule.
    HOOK_HALTED = "hook_halted"  # Its message, a notice, names the hook.
    FORGE_LOGIN = "forge_login"  # Its message, a notice, has the remedy.
    BRIDGE_REFUSED = "bridge_refused"  # For admins. Its message, a notice, says what and why.
    # The message of each of these has an `entry`, which names the task.
    ASSIGNMENT = "assignment"
    REVIEW_REQUEST = "review_request"
    CHANGES_REQUESTED = "changes_requested"
    BLOCKER = "blocker"
    DECISION_REQUEST = "decision_request"
    STALLED = "stalled"
    NOT_COMMITTED = "not_committed"
    UNMERGED = "unmerged"  # It stays until the work is merged, pushed or discarded.
    PULL_REQUEST = "pull_request"  # It is held up, or was closed without a merge.
    WITHHELD = "withheld"  # A stranger has written on the forge.
    SUBTASK = "subtask"  # Something happened below a task that the person plans.


class InboxEntry(Resource):
    id: str
    kind: InboxKind
    conversation_id: str
    home_id: str
    from_id: str = Field(description="The member who caused it.")
    message_id: str | None = Field(description="The mention, or the notice.")
    run_id: str | None
    approval_id: str | None
    created_at: datetime
    done: bool


class InboxItem(InboxEntry):
    message: Message | None
    task_id: str | None = None
    task: Task | None = Field(None, description="The task that it is about, if there is one.")


class Inbox(Page[InboxItem]):
    waiting: int = Field(description="How many entries are not done, on any page.")


class InboxChange(Input):
    done: bool


class FollowedThread(Resource):
    thread: Conversation
    root: Message


class FollowedThreads(Page[FollowedThread]):
    unread: int = Field(description="How many followed threads have unread replies, on any page.")
