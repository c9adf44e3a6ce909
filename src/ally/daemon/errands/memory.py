"""The errands on a project's memory."""

import asyncio

from pydantic import BaseModel

from ally.daemon.core.folders import FileRefused
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.memory import editing
from ally.daemon.memory.archive_writer import archive_decisions
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.run_memory import store_of
from ally.protocol import errands
from ally.protocol.base import Empty, Page


async def serve(context: ErrandContext, request: errands.MemoryRequest) -> BaseModel:
    try:
        return await asyncio.to_thread(_answer, context, request)
    except MemoryRefused as refused:
        raise ErrandRefused(refused.code, str(refused)) from refused
    except (FileRefused, OSError) as error:
        raise ErrandRefused("memory_unusable", str(error)) from error


def _answer(context: ErrandContext, request: errands.MemoryRequest) -> BaseModel:
    store = store_of(context.home, request.workdir, context.clock)
    match request:
        case errands.ReadMemory():
            return editing.show_memory(store)
        case errands.ChangeMemory():
            return editing.change_memory(
                store,
                forget=request.forget,
                remember=request.remember,
                subject=request.subject,
                run_id=request.run_id,
                readable_channels=request.readable_homes,
            )
        case errands.ReadMemorySources():
            return Page(items=editing.find_sources(store, request.entry_id))
        case errands.ReadMemoryFile():
            return editing.read_file(store, request.file_id, request.number)
        case errands.ReplaceMemoryFile():
            return editing.replace_file(store, request.file_id, request.edit)
        case errands.ListMemoryVersions():
            return Page(items=editing.list_versions(store, request.file_id))
        case errands.ArchiveDecisions():
            archive_decisions(store, request.items, context.redactor)
            return Empty()
