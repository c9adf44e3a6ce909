"""Routes for chat commands."""

from ally.protocol.base import Page
from ally.protocol.sessions import Command, CommandAnswer, CommandInfo
from ally.server.core.http.routers import api_router
from ally.server.integrations.commands import catalogue
from ally.server.people.callers import Person

router = api_router("commands")


@router.get("/commands")
async def list_commands(caller: Person) -> Page[CommandInfo]:
    return Page(items=catalogue.describe_commands((await caller.identify()).language))


@router.post("/conversations/{conversation_id}/commands")
async def run_command(caller: Person, conversation_id: str, command: Command) -> CommandAnswer:
    return await catalogue.run_command(caller, conversation_id, command.text)
