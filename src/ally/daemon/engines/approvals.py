"""Asking a person to approve an engine's action, or to answer its questions."""

from ally.daemon.engines.interface import Listener, Turn
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Decision, Question


async def ask_approval(turn: Turn, listener: Listener, request: ApprovalRequest) -> bool:
    """Whether an engine's action is approved.

    The engine is only ever told "this once", and Ally remembers longer answers itself.
    """
    if not (request.command or request.changes or turn.rights.asks_nobody):
        listener.show_error("An action was denied, because the engine did not say what it is.")
        return False
    return await turn.sandbox.approver.approves(request)


async def ask_questions(
    listener: Listener, questions: list[Question], subagent: str
) -> dict[str, str]:
    """Ask a person some questions, and return the answers. Empty if they were dismissed."""
    request = ApprovalRequest(kind=ApprovalKind.QUESTION, questions=questions, subagent=subagent)
    answer = await listener.ask(request)
    return {} if answer.decision is Decision.DENY else answer.answers
