"""The errands on a project's memory."""

import asyncio

from pydantic import BaseModel

from ally.daemon.core.folders import FileRefused
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.memory import editing
from ally.daemon.memory.archive_writer import archive_decisions
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.loss import discard_loss, restore_loss
from ally.daemon.memory.run_memory import store_of
from ally.protocol.base import Empty, Page
from ally.protocol.errands.memory import (
    ArchiveDecisions,
    ChangeMemory,
    ListMemoryVersions,
    MemoryRequest,
    ReadMemory,
    ReadMemoryFile,
    ReadMemorySources,
    ReplaceMemoryFile,
    SettleMemoryLoss,
)


async def serve(context: ErrandContext, request: MemoryRequest) -> BaseModel:
    try:
        return await asyncio.to_thread(_answer, context, request)
    except MemoryRefused as refused:
        raise ErrandRefused(refused.code, str(refused)) from refused
    except (FileRefused, OSError) as error:
        raise ErrandRefused("memory_unusable", str(error)) from error


def _answer(context: ErrandContext, request: MemoryRequest) -> BaseModel:
    store = store_of(context.home, request.workdir, context.clock)
    match request:
        case ReadMemory():
            return editing.show_memory(store)
        case ChangeMemory():
            return editing.change_memory(
                store,
                forget=request.forget,
                remember=request.remember,
                subject=request.subject,
                run_id=request.run_id,
                readable_channels=request.readable_homes,
            )
        case ReadMemorySources():
            return Page(items=editing.find_sources(store, request.entry_id))
        case ReadMemoryFile():
            return editing.read_file(store, request.file_id, request.number)
        case ReplaceMemoryFile():
            return editing.replace_file(store, request.file_id, request.edit)
        case ListMemoryVersions():
            return Page(items=editing.list_versions(store, request.file_id))
        case SettleMemoryLoss():
            return restore_loss(store) if request.restore else discard_loss(store)
        case ArchiveDecisions():
            archive_decisions(store, request.items, context.redactor)
            return Empty()
