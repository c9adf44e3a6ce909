"""Reading the whole of a list. Many of Gitea's have pages, but no `Link` to the next."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from ally.daemon.forges.api import MAX_PAGES, Answer, Api, too_much

LIMIT = 50


class Identified(Protocol):
    id: int


Item = TypeVar("Item", bound=Identified)


async def whole(
    api: Api, path: str, items_of: Callable[[Answer], list[Item] | None], **query: str
) -> list[Item]:
    """A short page need not be the last: what the owner may not see is left out of it."""
    items: dict[int, Item] = {}
    for page in range(1, MAX_PAGES):
        answer = await api.ask("GET", path, None, page=page, limit=LIMIT, **query)
        more = {each.id: each for each in items_of(answer) or [] if each.id not in items}
        items |= more
        if not more or (
            len(more) < LIMIT and answer.headers.get("x-total-count") == str(len(items))
        ):
            return list(items.values())
    raise too_much(api.host)
