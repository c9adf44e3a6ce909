"""Asking a person to approve an engine's action, or to answer its questions."""

from ally.daemon.engines.interface import Listener, Turn
from ally.protocol.runs import ApprovalKind, ApprovalRequest, Decision, NoAnswer, Question

_GO_ON = "Do what does not depend on it, and say in your final message what is still open."
_DISMISSED = f"(No answer: the person dismissed this question. Do not wait or ask again. {_GO_ON})"
_EXPIRED = f"(No answer: nobody answered this question in time. Do not wait. {_GO_ON})"


class WhyUnanswered(dict[str, str]):
    """In place of the answers: for each question, a sentence that tells the model why."""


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
    """Ask a person some questions, and return the answers. They may be `WhyUnanswered`."""
    request = ApprovalRequest(kind=ApprovalKind.QUESTION, questions=questions, subagent=subagent)
    answer = await listener.ask(request)
    if answer.decision is not Decision.DENY:
        return answer.answers
    why = _EXPIRED if isinstance(answer, NoAnswer) else _DISMISSED
    return WhyUnanswered({question.id: why for question in questions})
