"""Errands about a project's memory."""

from typing import Generic, Literal

from pydantic import Field

from ally.protocol.base import Empty, Id, Name, Page
from ally.protocol.errands import Reply, Request
from ally.protocol.memory import (
    ArchiveRecord,
    Decided,
    EntryText,
    FileId,
    Memory,
    MemoryChange,
    MemoryEdit,
    MemoryLoss,
    MemoryText,
    MemoryVersion,
)


class ToMemory(Request[Reply], Generic[Reply]):
    """A request about memory.

    That lies in the project's own folder, whichever provider the selector names.
    """


class ReadMemory(ToMemory[Memory]):
    type: Literal["read_memory"] = "read_memory"


class ChangeMemory(ToMemory[MemoryChange]):
    """Add or delete an entry. With both `forget` and `remember`, it is a correction."""

    type: Literal["change_memory"] = "change_memory"
    forget: EntryText | None = Field(None, description="An entry's id, number or words.")
    remember: EntryText | None = None
    subject: Name | None = None
    run_id: Id | None = Field(None, description="The run in which the owner asked for it.")
    readable_homes: list[Id] | None = Field(None, description="Of that run, as in its `Start`.")


class ReadMemorySources(ToMemory[Page[ArchiveRecord]]):
    type: Literal["read_memory_sources"] = "read_memory_sources"
    entry_id: Id


class ReadMemoryFile(ToMemory[MemoryText]):
    type: Literal["read_memory_file"] = "read_memory_file"
    file_id: FileId
    number: int | None = Field(None, description="Of an earlier version.")


class ReplaceMemoryFile(ToMemory[MemoryText]):
    type: Literal["replace_memory_file"] = "replace_memory_file"
    file_id: FileId
    edit: MemoryEdit


class ListMemoryVersions(ToMemory[Page[MemoryVersion]]):
    type: Literal["list_memory_versions"] = "list_memory_versions"
    file_id: FileId


class SettleMemoryLoss(ToMemory[MemoryLoss]):
    type: Literal["settle_memory_loss"] = "settle_memory_loss"
    restore: bool = Field(description="If not, what was lost is discarded.")


class ArchiveDecisions(ToMemory[Empty]):
    """Archive the merges and approvals that the archive lacks. Nobody waits for the answer."""

    type: Literal["archive_decisions"] = "archive_decisions"
    items: list[Decided]


MemoryRequest = (
    ReadMemory
    | ChangeMemory
    | ReadMemorySources
    | ReadMemoryFile
    | ReplaceMemoryFile
    | ListMemoryVersions
    | SettleMemoryLoss
    | ArchiveDecisions
)
