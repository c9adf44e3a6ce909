"""What the server's `Start` means for an engine: the run's rights, and its turn."""

from ally.daemon.engines.interface import Picture, Tools, Turn
from ally.daemon.engines.slot import EngineSlot
from ally.daemon.hosting.policy import Rights
from ally.daemon.hosting.sandbox import Sandbox
from ally.daemon.runs.workdir_setup import PromptAddition
from ally.protocol.agents import Permission
from ally.protocol.link.orders import Start


def rights_for(start: Start) -> Rights:
    if start.digest:  # Its records may hold anyone's words, so it gets no more than a guest would.
        return Rights(Permission.READ_ONLY, guest=True)
    if not start.review:
        return Rights(start.permission, start.guest)
    # A reviewer runs someone else's code, so it stays in the sandbox even under full permission.
    runs_tests = start.reviewed and start.permission is not Permission.READ_ONLY and not start.guest
    return Rights(Permission.ASK if runs_tests else Permission.READ_ONLY, start.guest)


def turn_for(
    start: Start,
    sandbox: Sandbox,
    slot: EngineSlot,
    additions: list[PromptAddition],
    pictures: list[Picture],
    tools: Tools,
) -> Turn:
    instructions = [start.instructions, *(each.instructions for each in additions)]
    prompt = [*(each.prompt for each in additions), start.prompt]
    return Turn(
        sandbox=sandbox,
        slot=slot,
        engine_session_id=start.engine_session_id,
        instructions="\n\n".join(filter(None, instructions)),
        prompt="\n\n".join(filter(None, prompt)),
        pictures=pictures,
        tools=tools,
        model=start.model,
        effort=start.effort,
    )
