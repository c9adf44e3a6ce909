"""The wording of commit messages."""

import re
from pathlib import PurePosixPath

_TRAILER = re.compile(r"[A-Za-z][\w-]*: \S.*")


def with_trailers(message: str, trailers: list[str]) -> str:
    """A message that ends with these trailers, after those that it has. None is there twice."""
    text, present = _split(message)
    return f"{text}\n\n{chr(10).join(dict.fromkeys([*present, *trailers]))}".strip()


def about_files(names: list[str]) -> str:
    """A subject for a commit that nobody has described."""
    short = [" ".join(PurePosixPath(name).name.split()) for name in names]
    if len(short) > 3:
        short = [*short[:2], f"{len(short) - 2} more"]
    *most, last = short
    return f"Update {', '.join(most)} and {last}" if most else f"Update {last}"


def joined(messages: list[str]) -> str:
    """One message for several commits: their texts in order, and then all their trailers."""
    parts = [_split(message) for message in messages]
    texts = dict.fromkeys(text for text, _ in parts)
    return with_trailers("\n\n".join(texts), [each for _, found in parts for each in found])


def _split(message: str) -> tuple[str, list[str]]:
    """A message's text, and its trailers."""
    whole = message.replace("\0", "").replace("\r\n", "\n").strip()
    text, _, last = whole.rpartition("\n\n")
    if text and all(map(_TRAILER.fullmatch, last.split("\n"))):
        return text.rstrip(), last.split("\n")
    return whole, []
