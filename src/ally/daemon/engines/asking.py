"""Putting what an engine wants to a person."""

from ally.daemon.engines.interface import Listener
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Decision, Question


async def ask_approval(listener: Listener, request: ApprovalRequest) -> bool:
    """An engine is only ever told "this once". The server remembers `allow_session` itself."""
    if not (request.command or request.changes):
        listener.went_wrong("An action was denied, because the engine did not say what it is.")
        return False
    return (await listener.ask(request)).decision is not Decision.DENY


async def ask_questions(
    listener: Listener, questions: list[Question], subagent: str
) -> dict[str, str]:
    """The answers. Empty if the questions were dismissed."""
    request = ApprovalRequest(kind=ApprovalKind.QUESTION, questions=questions, subagent=subagent)
    answer = await listener.ask(request)
    return {} if answer.decision is Decision.DENY else answer.answers
