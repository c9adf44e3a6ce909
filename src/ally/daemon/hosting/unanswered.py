"""What a model is told when nobody has answered its request for approval."""

from ally.protocol.runs import NoAnswer

_NOT_DONE = (
    "Nobody answered the request for approval in time, so this was not done. That is not a no."
)
_OVERDUE = (
    "The request stays in the Inbox, and if a person allows it, you are woken in this session to "
    "do it. A task waits for that by itself, and is not blocked."
)
_CLOSED = "The request has lapsed."
_MEANWHILE = (
    "Do not ask again now, or work around it. Do what does not depend on it, and then say in your "
    "final message what is left."
)


class Unanswered(Exception):
    """Raised in place of a denial, which an engine would report as a person's refusal.

    Its message is for the model.
    """

    def __init__(self, answer: NoAnswer) -> None:
        super().__init__(f"{_NOT_DONE} {_OVERDUE if answer.overdue else _CLOSED} {_MEANWHILE}")
