"""Pages of a list."""

from typing import TypeVar

from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction

T = TypeVar("T")

DEFAULT_PAGE = 50


def page_size(tx: Transaction, asked: int | None) -> int:
    most = tx.settings.max_page
    if asked is not None and not 1 <= asked <= most:
        raise Invalid("bad_limit", f"A page holds 1 to {most} items. Ask for that many.")
    return asked or min(DEFAULT_PAGE, most)


def split_page(rows: list[T], size: int) -> tuple[list[T], bool]:
    """Split rows fetched with a limit of `size + 1` into a page and whether there is more."""
    return rows[:size], len(rows) > size
