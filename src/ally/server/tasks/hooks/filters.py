"""Deciding whether a delivery passes its hook's filter. Pure."""

import json
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase

from ally.protocol.hooks import HookFilter
from ally.server.core.phrases import Phrase

_PING = Phrase("A ping only tests the address.", "ping 只用于测试地址。")
_EVENT = Phrase("Its event is not one that the filter names.", "它的事件不在过滤条件之内。")
_FIELD = Phrase("`{path}` has no value that the filter names.", "`{path}` 的值不符合过滤条件。")
_UNLESS = Phrase("`{path}` has a value that the filter leaves out.", "`{path}` 的值已被排除。")


def find_mismatch(wanted: HookFilter, event: str | None, text: str) -> tuple[Phrase, str] | None:
    """Find why a delivery does not pass: a sentence, and the `path` for it. None if it passes."""
    if wanted.events and not _any_matches([event] if event else [], wanted.events):
        return _EVENT, ""
    if event == "ping" and not wanted.events:
        return _PING, ""
    document = _parsed(text) if wanted.fields or wanted.unless else None
    for path, patterns in wanted.fields.items():
        if not _any_matches(_values_at(document, path), patterns):
            return _FIELD, path
    for path, patterns in wanted.unless.items():
        if _any_matches(_values_at(document, path), patterns):
            return _UNLESS, path
    return None


def _parsed(text: str) -> object:
    """Parse a body, with its numbers as they were written. What is not JSON has no fields."""
    try:
        return json.loads(text, parse_int=str, parse_float=str, strict=False)
    except (ValueError, RecursionError):
        return None


def _values_at(document: object, path: str) -> Iterator[str]:
    """Yield the values at a dotted path. A list stands for each item, and a key may hold dots."""
    places = [(document, f"{path}.")]
    while places:
        value, rest = places.pop()
        if isinstance(value, list):
            places += [(item, rest) for item in value]
        elif isinstance(value, dict):
            inner = (key for key in value if rest.startswith(f"{key}."))
            places += [(value[key], rest[len(key) + 1 :]) for key in inner]
        elif not rest:
            yield value if isinstance(value, str) else json.dumps(value)


def _any_matches(values: Iterable[str], patterns: Sequence[str]) -> bool:
    only_stars = [each.replace("[", "[[]").replace("?", "[?]") for each in patterns]
    return any(fnmatchcase(value, pattern) for value in values for pattern in only_stars)
