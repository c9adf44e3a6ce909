"""Reading what was sent to a hook: its id, its event, and its body as text. Pure."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from email.message import Message
from urllib.parse import parse_qsl

from ally.protocol.base import storable
from ally.text import decode

MOST_HEADER_CHARACTERS = 200
HIDDEN = "[hidden]"

# A signature covers the first, so no other may stand in for it.
_KEY_HEADERS = ("webhook-id", "idempotency-key", "x-github-delivery", "x-gitea-delivery")
_EVENT_HEADERS = ("x-github-event", "x-gitea-event", "x-gitlab-event", "x-event")
_FORM = "application/x-www-form-urlencoded"
# `curl -d` calls whatever it sends a form, so the body has to look like one too.
_FORM_FIELDS = re.compile(rb'[^\s=&"{]+=\S*\s*')


@dataclass(frozen=True)
class Arrival:
    key: str | None
    event: str | None
    size: int
    text: str


def read_arrival(headers: Mapping[str, str], body: bytes, secrets: Iterable[str]) -> Arrival:
    """Read a request. Its secrets are hidden, since some senders repeat their own settings."""

    def cleaned(text: str) -> str:
        for secret in secrets:
            text = text.replace(secret, HIDDEN)
        return storable(text)

    key, event = (cleaned(_first(headers, names)) for names in (_KEY_HEADERS, _EVENT_HEADERS))
    if len(key) > MOST_HEADER_CHARACTERS:
        key = hashlib.sha256(key.encode()).hexdigest()
    text = cleaned(_as_text(headers.get("content-type", ""), body))
    return Arrival(key or None, event[:MOST_HEADER_CHARACTERS] or None, len(body), text)


def _first(headers: Mapping[str, str], names: Iterable[str]) -> str:
    return next(filter(None, map(headers.get, names)), "")


def _as_text(content_type: str, body: bytes) -> str:
    header = Message()
    header["content-type"] = content_type
    charset = header.get_content_charset("utf-8")
    if header.get_content_type() == _FORM and _FORM_FIELDS.fullmatch(body):
        return _form_as_json(body, charset)
    return _decoded(body, charset)


def _form_as_json(body: bytes, charset: str) -> str:
    """Write a form as a JSON object. A lone `payload` is how forges send their JSON in one."""
    fields: dict[str, list[str]] = {}
    # Latin-1 keeps each byte as it is, for the declared charset to read.
    pairs = parse_qsl(body.strip().decode("latin-1"), keep_blank_values=True, encoding="latin-1")
    for pair in pairs:
        name, value = (_decoded(part.encode("latin-1"), charset) for part in pair)
        fields.setdefault(name, []).append(value)
    if len(pairs) == 1 and "payload" in fields:
        return fields["payload"][0]
    record = {name: values[0] if len(values) == 1 else values for name, values in fields.items()}
    return json.dumps(record, ensure_ascii=False)


def _decoded(data: bytes, charset: str) -> str:
    try:
        return decode(data, charset)
    except LookupError:  # Its sender cannot be asked for another, and most of it will be legible.
        return decode(data)
