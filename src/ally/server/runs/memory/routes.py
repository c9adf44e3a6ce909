"""Routes for a project's memory and its digests."""

from typing import Annotated

from fastapi import Depends, Path

from ally.protocol.base import Empty, Page
from ally.protocol.errands.memory import (
    ListMemoryVersions,
    ReadMemory,
    ReadMemoryFile,
    ReadMemorySources,
    ReplaceMemoryFile,
    SettleMemoryLoss,
)
from ally.protocol.link.orders import Digest
from ally.protocol.memory import (
    ArchiveRecord,
    Memory,
    MemoryChange,
    MemoryCorrection,
    MemoryEdit,
    MemoryLoss,
    MemoryText,
    MemoryVersion,
    NewMemoryEntry,
)
from ally.protocol.runs import NewDigest, Run
from ally.server.core.http.routers import api_router
from ally.server.people.callers import Person
from ally.server.runs.memory import digests
from ally.server.runs.memory.access import ProjectMemory, access_memory

router = api_router("memory", prefix="/projects/{project_id}")

OwnMemory = Annotated[ProjectMemory, Depends(access_memory)]
# Not a number or some words, which could come to mean another entry than the one that was seen.
EntryId = Annotated[str, Path(pattern=r"^e[0-9a-f]{12}$")]
FileId = Annotated[str, Path(max_length=300, pattern=r"^[^\x00]+$")]


@router.get("/memory")
async def read_memory(memory: OwnMemory) -> Memory:
    return await memory.ask(ReadMemory)


@router.post("/memory/entries")
async def add_memory_entry(memory: OwnMemory, new: NewMemoryEntry) -> MemoryChange:
    return await memory.change(remember=new.text, subject=new.subject)


@router.put("/memory/entries/{entry_id}")
async def correct_memory_entry(
    memory: OwnMemory, entry_id: EntryId, correction: MemoryCorrection
) -> MemoryChange:
    return await memory.change(forget=entry_id, remember=correction.text)


@router.delete("/memory/entries/{entry_id}", status_code=204)
async def forget_memory_entry(memory: OwnMemory, entry_id: EntryId) -> None:
    await memory.change(forget=entry_id)


@router.get("/memory/entries/{entry_id}/sources")
async def list_memory_sources(memory: OwnMemory, entry_id: EntryId) -> Page[ArchiveRecord]:
    return await memory.ask(ReadMemorySources, entry_id=entry_id)


@router.get("/memory/files/{file_id}")
async def read_memory_file(memory: OwnMemory, file_id: FileId) -> MemoryText:
    return await memory.ask(ReadMemoryFile, file_id=file_id)


@router.put("/memory/files/{file_id}")
async def replace_memory_file(memory: OwnMemory, file_id: FileId, edit: MemoryEdit) -> MemoryText:
    return await memory.ask(ReplaceMemoryFile, file_id=file_id, edit=edit)


@router.get("/memory/files/{file_id}/versions")
async def list_memory_versions(memory: OwnMemory, file_id: FileId) -> Page[MemoryVersion]:
    return await memory.ask(ListMemoryVersions, file_id=file_id)


@router.get("/memory/files/{file_id}/versions/{number}")
async def read_memory_version(
    memory: OwnMemory, file_id: FileId, number: Annotated[int, Path(ge=1, lt=2**31)]
) -> MemoryText:
    return await memory.ask(ReadMemoryFile, file_id=file_id, number=number)


@router.post("/memory/restore")
async def restore_memory(memory: OwnMemory, _: Empty | None = None) -> MemoryLoss:
    return await memory.ask(SettleMemoryLoss, restore=True)


@router.delete("/memory/loss", status_code=204)
async def discard_lost_memory(memory: OwnMemory) -> None:
    await memory.ask(SettleMemoryLoss, restore=False)


@router.post("/digests")
async def start_digest(caller: Person, project_id: str, new: NewDigest | None = None) -> Run:
    return await caller.write(digests.start_digest, project_id, Digest((new or NewDigest()).kind))
