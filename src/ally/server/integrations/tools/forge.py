"""The tool by which an agent answers on its pull request."""

from pydantic import Field

from ally.protocol.base import Input, Ordinal
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor
from ally.server.tasks.forge.replies import reply_on_pull


class Reply(Input):
    text: str
    seq: Ordinal | None = Field(None, description="Of the comment that it answers")


def reply_on_forge(tx: Transaction, actor: Actor, args: Reply) -> str:
    """Comment on the task's pull request, in public."""
    reply_on_pull(tx, actor, args.text, args.seq)
    return "It is posted, marked as an agent's, after your turn and the push of what you change."
