"""Today: what needs a person, what is running for them, and what has finished."""

from datetime import datetime

from pydantic import Field

from ally.protocol.base import Input, Instant, Resource
from ally.protocol.inbox import InboxItem
from ally.protocol.messages import Message
from ally.protocol.runs import Approval, Run
from ally.protocol.tasks import Task
from ally.protocol.usage import Used

_OF_ROW = "By its task and those below it, or else by its run. Null if the caller sees none."


class Need(InboxItem):
    """An inbox entry, or something that waits with none. Then `id` is its task's or approval's."""

    approval: Approval | None = Field(description="If the caller can answer it.")
    stays: bool = Field(description="It goes once it is dealt with, and not by being marked done.")
    used: Used | None = Field(None, description=_OF_ROW)


class Running(Resource):
    task_id: str | None
    task: Task | None
    run: Run
    message: Message | None = Field(description="What it was asked, if it has no task.")
    used: Used | None = Field(None, description=_OF_ROW)


class Finished(Resource):
    """A task that was closed, or else a run that gave an answer outside any task."""

    task_id: str | None
    task: Task | None
    run: Run | None
    message: Message | None = Field(description="The entry that closed the task, or the answer.")
    finished_at: datetime
    used: Used | None = Field(None, description=_OF_ROW)


class Today(Resource):
    needs_you: list[Need] = Field(description="The most pressing first.")
    running: list[Running]
    finished: list[Finished] = Field(description="After `since`, newest first.")
    used: Used | None = Field(
        None, description="By the runs that were live after `since`. Null if the token reads none."
    )
    has_more: bool = Field(description="A list was cut short. Each holds at least 100 rows.")
    mentions: int = Field(description="How many plain mentions wait in the inbox.")
    since: datetime = Field(description="When the caller last looked, before this visit.")
    as_of: datetime
    is_new: bool = Field(description="No work has been done for the caller yet, or asked of them.")


class Seen(Input):
    as_of: Instant = Field(description="Of the Today that was shown.")
    clear: bool = Field(False, description="Drop what has finished now, not at the next visit.")
