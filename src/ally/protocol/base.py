"""What all wire types share."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from enum import StrEnum
from typing import Annotated, Generic, Self, TypeVar

from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    JsonValue,
    field_validator,
)

from ally.protocol.prefix import API_PREFIX as API_PREFIX

# NUL and lone surrogates: JSON can spell them, but UTF-8 or PostgreSQL cannot hold them.
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")

Item = TypeVar("Item")
_tolerant = ContextVar("tolerant", default=False)


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def spelled_out(text: str) -> str:
    """Escape the characters that hide or reorder text, which could disguise a command."""
    return "".join(
        f"\\u{ord(each):04x}"
        if each not in "\n\t" and unicodedata.category(each) in ("Cc", "Cf", "Zl", "Zp")
        else each
        for each in text
    )


Id = Annotated[str, Field(min_length=1, max_length=64)]
Ordinal = Annotated[int, Field(ge=0, lt=2**53)]
Url = Annotated[str, Field(max_length=2000, pattern=r"^https?://\S+$")]
Instant = Annotated[
    AwareDatetime, Field(gt=datetime(1970, 1, 1, tzinfo=UTC), lt=datetime(9999, 1, 1, tzinfo=UTC))
]
_CONTROL = r"\x00-\x1f\x7f-\x9f"
Name = Annotated[
    str, Field(min_length=1, max_length=80, pattern=rf"^[^{_CONTROL}\s][^{_CONTROL}]*$")
]
# Text from a program, which cannot be asked to mend it: mended here rather than refused.
Output = Annotated[str, BeforeValidator(lambda raw: storable(raw) if isinstance(raw, str) else raw)]


class OpenEnum(StrEnum):
    """An enum that later releases may add values to.

    Within `tolerating_newer`, an unknown value is kept: it equals its text, and no member.
    """

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not (_tolerant.get() and isinstance(value, str)):
            return None
        newer = str.__new__(cls, value)
        newer._name_, newer._value_ = value.upper(), value
        return newer


@contextmanager
def tolerating_newer() -> Iterator[None]:
    """Accept unknown enum values in the block, for reading what a later release's server said."""
    before = _tolerant.set(True)
    try:
        yield
    finally:
        _tolerant.reset(before)


class _Wire(BaseModel):
    # A type's validator is built at its first use, since most are only ever used within others.
    model_config = ConfigDict(frozen=True, defer_build=True)


class Resource(_Wire):
    """The base of what the server answers with.

    Unknown fields are ignored, so that a client works with later releases.
    """

    model_config = ConfigDict(json_schema_serialization_defaults_required=True)


class Input(_Wire):
    """The base of what a program is asked to act on. Unknown fields are refused."""

    model_config = ConfigDict(extra="forbid")

    @field_validator("*")
    @classmethod
    def _refuse_unstorable_text(cls, value: object) -> object:
        if _holds_unstorable_text(value):
            raise ValueError("holds a NUL or half of a surrogate pair, which is not text")
        return value


def _holds_unstorable_text(value: object) -> bool:
    if isinstance(value, str):
        return _UNSTORABLE.search(value) is not None
    if isinstance(value, dict):
        return _holds_unstorable_text(list(value.items()))
    return isinstance(value, list | tuple) and any(map(_holds_unstorable_text, value))


class Change(Input):
    """An edit of something that others may be editing too."""

    expected: dict[str, JsonValue] | None = Field(
        None,
        description="Fields as the caller last read them. If one has changed since, nothing is "
        "saved, and the answer is `edit_clash`.",
    )


class Empty(Input):
    """The body `{}`."""


class Page(Resource, Generic[Item]):
    items: list[Item]
    has_more: bool = False


class Problem(Resource):
    code: str
    message: str


class ErrorBody(Resource):
    error: Problem
