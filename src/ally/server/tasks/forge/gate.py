"""Deciding which texts on a forge an agent reads, and which of them call for it. Pure."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from hashlib import sha256

from ally.protocol.entries import Action
from ally.protocol.forge_items import Account, FoundIssue, FoundPull, mark_in
from ally.protocol.forges import ForgeStatus, PullVerdict

_ACTIONS = {
    PullVerdict.APPROVED: Action.FORGE_APPROVED,
    PullVerdict.CHANGES_REQUESTED: Action.FORGE_CHANGES_REQUESTED,
    PullVerdict.COMMENTED: Action.FORGE_COMMENTED,
}


class Access(IntEnum):
    """How far an account's words count with an owner's agents."""

    WITHHELD = 0
    READ = 1
    TRUSTED = 2


@dataclass(frozen=True)
class ForgeText:
    """One thing that someone has written on a forge."""

    id: str
    action: Action
    author: Account
    text: str
    url: str | None
    path: str = ""
    line: int | None = None

    @property
    def digest(self) -> str:
        return sha256(self.text.encode()).hexdigest()

    @property
    def calls_for_work(self) -> bool:
        """An approval does not, though its comments on lines do."""
        return self.action is not Action.FORGE_APPROVED


def access_of(account: Account, forge: ForgeStatus) -> Access:
    """A bot passes on what anyone writes, so only its name on a list lets it in."""
    login, policy = account.login.lower(), forge.policy
    if login in map(str.lower, policy.trust) or (login == forge.login.lower() and not account.bot):
        return Access.TRUSTED
    if account.can_write and policy.read_writers and not account.bot:
        return Access.TRUSTED if policy.trust_writers else Access.READ
    return Access.READ if login in map(str.lower, policy.read) else Access.WITHHELD


def may_label(account: Account, forge: ForgeStatus) -> bool:
    """Whether a label that this account has set makes a task."""
    return access_of(account, forge) > Access.WITHHELD if account.bot else account.can_write


def opening_of(found: FoundIssue | FoundPull) -> ForgeText:
    text = f"{' '.join(found.title.split())}\n\n{found.text}".strip()
    return ForgeText("opening", Action.FORGE_OPENED, found.author, text, found.url)


def texts_on(found: FoundIssue | FoundPull, own_login: str) -> Iterator[ForgeText]:
    """List the reviews and unresolved comments, less the replies of the owner's own agents.

    A reply by someone else's agent counts as a bot's, so that two cannot keep each other going.
    """
    for each in _all_on(found):
        if not mark_in(each.text):
            yield each
        elif each.author.login.lower() != own_login.lower():
            bot = each.author.model_copy(update={"bot": True})
            yield replace(each, author=bot)


def _all_on(found: FoundIssue | FoundPull) -> Iterator[ForgeText]:
    for review in found.reviews if isinstance(found, FoundPull) else []:
        if review.text.strip() or review.verdict is not PullVerdict.COMMENTED:
            action = _ACTIONS[review.verdict]
            yield ForgeText(review.id, action, review.author, review.text, review.url)
    for comment in found.comments:
        if comment.text.strip() and not comment.resolved:
            said = (comment.author, comment.text, comment.url, comment.path, comment.line)
            yield ForgeText(comment.id, Action.FORGE_COMMENTED, *said)
