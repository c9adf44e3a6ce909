"""What a token is limited to, and whether that is enough for a route."""

from dataclasses import dataclass
from datetime import datetime

from ally.protocol.members import TokenScope
from ally.server.core.errors import Forbidden

_WIDTH = {TokenScope.READ: 0, TokenScope.SEND: 1, TokenScope.FULL: 2}


@dataclass(frozen=True)
class TokenLimits:
    """With no arguments, none."""

    scope: TokenScope = TokenScope.FULL
    home_ids: tuple[str, ...] | None = None  # The only channels and DMs that it reaches.
    expires_at: datetime | None = None

    @property
    def is_full(self) -> bool:
        return self.scope is TokenScope.FULL

    @property
    def has_all_rights(self) -> bool:
        return self.is_full and self.home_ids is None

    def reaches(self, home_id: str) -> bool:
        return self.home_ids is None or home_id in self.home_ids

    def has_expired(self, now: datetime) -> bool:
        return self.expires_at is not None and self.expires_at <= now


@dataclass(frozen=True)
class Needs:
    """What a route asks of a token. With no arguments, all of its member's rights."""

    scope: TokenScope = TokenScope.FULL
    # All that the route reads or changes is public to the workspace, or is found by `readable`.
    keeps_to_conversations: bool = False
    # The route gives a way in that would outlast the token.
    no_expiry: bool = False

    def check(self, limits: TokenLimits) -> None:
        if _WIDTH[limits.scope] < _WIDTH[self.scope]:
            raise out_of_scope(f"has the scope `{limits.scope}`", f"with `{self.scope}`")
        if limits.home_ids is not None and not self.keeps_to_conversations:
            raise out_of_scope("is limited to some conversations", "that is not")
        if limits.expires_at and self.no_expiry:
            raise out_of_scope("expires", "that does not")


NO_LIMITS = TokenLimits()
ALL_RIGHTS = Needs()


def out_of_scope(limit: str, remedy: str) -> Forbidden:
    return Forbidden("out_of_scope", f"This token {limit}, so it cannot do this. Use one {remedy}.")
