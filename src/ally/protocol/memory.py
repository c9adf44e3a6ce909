"""A project's memory. It lies in files on the project's machine, and the server stores none."""

from datetime import date, datetime
from typing import Annotated

from pydantic import Field

from ally.protocol.base import Id, Input, Name, OpenEnum, Output, Resource

MAX_FILE_BYTES = 2**19
MAX_ENTRY_CHARACTERS = 1000

EntryText = Annotated[str, Field(min_length=1, max_length=MAX_ENTRY_CHARACTERS)]
FileId = Annotated[str, Field(min_length=1, max_length=300)]


class Writer(OpenEnum):
    DIGEST = "digest"
    OWNER = "owner"  # In Ally or in an editor. No digest changes what they wrote.


class MemoryFileKind(OpenEnum):
    CORE = "core"
    TOPIC = "topic"
    DAILY = "daily"


class MemoryEntry(Resource):
    id: str = Field(description="Follows from its text, so a corrected entry has a new one.")
    number: int = Field(description="Its place in the list, as `/memory forget N` takes it.")
    file_id: str
    subject: Output = Field(description="The heading that it stands under.")
    text: Output
    writer: Writer
    everywhere: bool = Field(
        description="If not, it is given only where every reader could read what it came from."
    )
    sources: list[str] = Field(description="The archive records that it rests on.")


class MemoryFile(Resource):
    id: Output = Field(description="`core`, `topic-NAME` or `daily-YYYY-MM-DD`.")
    kind: MemoryFileKind
    path: Output = Field(description="Within the project.")


class DigestStatus(Resource):
    waiting_days: list[date] = Field(description="Those with records that no digest has read.")
    succeeded_at: datetime | None
    failure: Output | None = Field(description="Why the latest digest failed, if it did.")


class MemoryLoss(Resource):
    """What has vanished from the project's folder, and can be restored from the Ally home."""

    at: datetime = Field(description="When that was noticed.")
    entries: int
    days: int = Field(description="Of the archive.")


class Memory(Resource):
    entries: list[MemoryEntry] = Field(description="The core, the topics, and the latest notes.")
    files: list[MemoryFile]
    core_bytes: int
    core_limit_bytes: int
    digest: DigestStatus
    loss: MemoryLoss | None = None


class NewMemoryEntry(Input):
    text: EntryText
    subject: Name | None = None


class MemoryCorrection(Input):
    text: EntryText


class MemoryChange(Resource):
    forgotten: MemoryEntry | None
    added: MemoryEntry | None


class MemoryText(Resource):
    text: Output
    version: str = Field(description="To be sent back with an edit.")


class MemoryEdit(Input):
    text: str = Field(max_length=MAX_FILE_BYTES // 4)
    if_version: Id = Field(description="The edit is refused if the file has changed since.")


class MemoryVersion(Resource):
    number: int = Field(description="Counts from 1 for each file.")
    at: datetime
    writer: Writer


class RecordKind(OpenEnum):
    INPUT = "input"
    OUTPUT = "output"
    APPROVAL = "approval"
    MERGE = "merge"
    ACTIVITY = "activity"
    BLOCKER = "blocker"
    OUTCOME = "outcome"
    SESSION = "session"
    FIRING = "firing"
    CANCELLATION = "cancellation"


class PromptMessage(Input):
    """A message as the archive keeps it. People and agents are named by handle."""

    message_id: Id
    author: str
    principal: str
    at: datetime
    text: str
    kind: RecordKind = RecordKind.INPUT
    state: str | None = None


class Decided(Input):
    """A merge or an approval of an agent's task."""

    agent: str
    owner: str
    place: str
    conversation_id: Id
    home_id: Id
    said: PromptMessage


class ArchiveRecord(Resource):
    """One line of a project's archive. People and agents are named by handle."""

    v: int = Field(1, description="The version of this format.")
    id: str = Field(description="`DAY/RUN.RECORD`. The records of one run have the same `RUN`.")
    at: datetime
    kind: RecordKind
    agent: str
    owner: str
    guest: bool
    place: str
    conversation_id: str
    home_id: str | None = Field(None, description="The conversation's channel or DM.")
    session_id: str
    run_id: str
    author: str
    principal: str
    message_id: str | None = None
    state: str | None = Field(None, description="A word for what happened, by kind.")
    text: Output = ""
