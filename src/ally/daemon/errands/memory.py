"""The errands on a project's memory."""

import asyncio

from pydantic import BaseModel

from ally.daemon.core.folders import FileRefused
from ally.daemon.errands.interface import ErrandRefused, Means
from ally.daemon.memory import editing
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.run_memory import store_of
from ally.protocol import errands
from ally.protocol.base import Page


async def serve(means: Means, request: errands.MemoryRequest) -> BaseModel:
    try:
        return await asyncio.to_thread(_answer, means, request)
    except MemoryRefused as refused:
        raise ErrandRefused(refused.code, str(refused)) from refused
    except (FileRefused, OSError) as error:
        raise ErrandRefused("memory_unusable", str(error)) from error


def _answer(means: Means, request: errands.MemoryRequest) -> BaseModel:
    store = store_of(means.home, request.workdir, means.clock)
    match request:
        case errands.ReadMemory():
            return editing.show_memory(store)
        case errands.ChangeMemory():
            return editing.change_memory(store, **request.model_dump(exclude={"type", "workdir"}))
        case errands.ReadMemorySources():
            return Page(items=editing.find_sources(store, request.entry_id))
        case errands.ReadMemoryFile():
            return editing.read_file(store, request.file_id, request.number)
        case errands.ReplaceMemoryFile():
            return editing.replace_file(store, request.file_id, request.edit)
        case errands.ListMemoryVersions():
            return Page(items=editing.list_versions(store, request.file_id))
