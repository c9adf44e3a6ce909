"""Making a token. It lies here because a token can be limited to some conversations."""

from ally.protocol.members import IssuedToken, NewToken
from ally.server.chat.conversations.access import access_conversation
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.people import tokens
from ally.server.people.actors import Actor
from ally.server.people.scopes import TokenLimits


def create_token(tx: Transaction, actor: Actor, new: NewToken) -> IssuedToken:
    home_ids = tuple(dict.fromkeys(new.conversation_ids or ()))
    if not all(access_conversation(tx, actor, each).is_top_level for each in home_ids):
        raise Invalid(
            "not_top_level",
            "A token is limited to channels and DMs. Name the one that the thread or task is in.",
        )
    limits = TokenLimits(new.scope, home_ids or None, new.expires_at)
    return tokens.create_token(tx, actor, new.name, limits)
