"""Bounding what strangers can make a daemon send. Anyone can write on a public forge. Pure."""

from typing import TypeVar

from ally.protocol.forge_items import (
    REST_ON_FORGE,
    Account,
    FoundComment,
    FoundIssue,
    FoundPull,
    FoundReview,
)
from ally.protocol.forges import ForgeStatus

MOST_TEXTS = 100  # Of each kind.
MOST_CHARACTERS = 20_000

Item = TypeVar("Item", FoundPull, FoundIssue)
Text = TypeVar("Text", FoundComment, FoundReview)


def trimmed(item: Item, forge: ForgeStatus) -> Item:
    kept: dict[str, object] = {"comments": _few_of(item.comments, forge)}
    if isinstance(item, FoundPull):
        kept["reviews"] = _few_of(item.reviews, forge)
    if _is_stranger(item.author, forge):
        kept["text"] = _cut(item.text)
    return item.model_copy(update=kept)


def _few_of(texts: list[Text], forge: ForgeStatus) -> list[Text]:
    strangers = [each.id for each in texts if _is_stranger(each.author, forge)]
    cut, dropped = set(strangers), set(strangers[MOST_TEXTS:])
    return [
        each.model_copy(update={"text": _cut(each.text)}) if each.id in cut else each
        for each in texts
        if each.id not in dropped
    ]


def _is_stranger(account: Account, forge: ForgeStatus) -> bool:
    named = (forge.login, *forge.policy.read, *forge.policy.trust)
    return not account.can_write and account.login.lower() not in map(str.lower, named)


def _cut(text: str) -> str:
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + REST_ON_FORGE
