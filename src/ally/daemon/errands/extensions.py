"""Telling the names of an agent's skills, MCP servers and secrets."""

import asyncio

from ally.daemon.errands.interface import ErrandContext
from ally.daemon.extensions.store import ExtensionStore
from ally.protocol.errands.projects import ListExtensions
from ally.protocol.extensions import ExtensionNames


async def list_extensions(context: ErrandContext, request: ListExtensions) -> ExtensionNames:
    return await asyncio.to_thread(ExtensionStore(context.home, request.agent_id).names)
