"""What both kinds of forge do alike with what they have read."""

from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urljoin

from pydantic import TypeAdapter, ValidationError

from ally.daemon.forges.api import not_understood
from ally.protocol.base import Url
from ally.protocol.forge_items import Account, FoundComment

GHOST = Account(login="ghost")

_URL = TypeAdapter[str](Url)


def web_url(link: str | None, page: str) -> str | None:
    """A link as a browser on `page` would follow it, if it leads to the web. Anyone can set one."""
    try:
        return _URL.validate_python(urljoin(page, link)) if link else None
    except ValueError:
        return None


def below(text: str, answering: FoundComment | None) -> str:
    """An answer that cannot go in its thread says what it answers."""
    if answering and answering.thread and answering.url:
        return f"{text}\n\nIn answer to {answering.url}"
    return text


@contextmanager
def understanding(host: str) -> Iterator[None]:
    """What Ally's own types refuse, such as a commit's id that is none, is the forge's failure."""
    try:
        yield
    except ValidationError:
        raise not_understood(host) from None
