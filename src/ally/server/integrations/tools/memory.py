"""The tool with which an agent changes its project's memory, when its owner asks."""

from ally.protocol.base import Input
from ally.protocol.machines import Project
from ally.protocol.memory import EntryText
from ally.protocol.runs import Purpose
from ally.server.agents.machines.projects import access_project, project_folder
from ally.server.agents.queries import access_agent
from ally.server.core.errors import Forbidden, Invalid
from ally.server.core.transaction import Transaction
from ally.server.dispatch.memory import is_given_memory
from ally.server.integrations.tools.tool import run_scope_of
from ally.server.people.actors import Actor
from ally.server.people.callers import Caller
from ally.server.runs.memory.access import ProjectMemory
from ally.server.runs.memory.readers import readable_homes
from ally.server.runs.queries import load_run


class ChangeMemoryArgs(Input):
    remember: EntryText | None = None
    forget: EntryText | None = None


async def change_memory(caller: Caller, args: ChangeMemoryArgs) -> str:
    """Remember or forget a sentence, only when your owner asks."""
    if not (args.remember or args.forget):
        raise Invalid("bad_arguments", "Give `remember`, `forget` or both.")
    project, run_id, top_levels = await caller.write(_access)
    memory = ProjectMemory(caller, project.machine_id, project_folder(project))
    await memory.change(
        remember=args.remember, forget=args.forget, run_id=run_id, readable_homes=top_levels
    )
    return "Memory is changed."


def _access(tx: Transaction, actor: Actor) -> tuple[Project, str, list[str] | None]:
    scope = run_scope_of(actor)
    agent, run = access_agent(tx, actor.member_id), load_run(tx, scope.run_id)
    if run.guest or run.purpose is not Purpose.CHAT or not is_given_memory(tx, agent, run):
        raise Forbidden("owner_only", "Only your owner can change memory. They can in your DM.")
    return (
        access_project(tx, agent.machine_id, agent.project_id),
        run.id,
        readable_homes(tx, scope),
    )
