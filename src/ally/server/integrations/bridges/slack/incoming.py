"""Parsing Slack's messages and clicks into the bridge's types. Pure."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from typing import Annotated, Any
from urllib.parse import parse_qs, urlsplit

from pydantic import BaseModel, Field

from ally.protocol.base import storable
from ally.server.integrations.bridges.reading import PAYLOAD, fields_in_order
from ally.server.integrations.bridges.service import Arrival, Click, Mention, RemoteFile
from ally.server.integrations.bridges.slack.ids import MessageId
from ally.server.integrations.bridges.splitting import Block

Body = Mapping[str, Any]
_BY_PEOPLE = (None, "file_share", "thread_broadcast", "me_message")
_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
_REFERENCE = re.compile(r"(<[@!][^<>]*>)")
_FENCED = re.compile(r"```\n?(.+?)\n?```", re.DOTALL)
_INLINE = re.compile(r"(`[^`\n]+`)")
# In Markdown the line after a quote would belong to it.
_QUOTE_END = re.compile(r"^(&gt;.*\n)(?!&gt;|\n)", re.MULTILINE)
_ENTITIES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}
_Timestamp = Annotated[str, Field(pattern=r"^\d{1,11}\.\d{1,9}$")]


class _File(BaseModel):
    id: str
    name: str | None = None


class _Attachment(BaseModel):
    is_share: bool = False
    channel_id: str | None = None
    ts: str | float | None = None
    from_url: str = ""
    text: str = ""


class _Message(BaseModel):
    ts: _Timestamp
    thread_ts: _Timestamp | None = None
    user: str
    text: str = ""
    files: list[_File] = []
    attachments: list[_Attachment] = []


def is_by_a_person(raw: Body) -> bool:
    by_app = raw.get("bot_id") or raw.get("user") in (None, "USLACKBOT")
    return raw.get("subtype") in _BY_PEOPLE and not by_app


def read_message(bot_user_id: str, channel: str, raw: Body, *, private: bool) -> Arrival:
    """Read a message. Its parts are its text and any that it forwards, in Slack's markup."""
    message = _Message.model_validate(raw)
    own_id = MessageId.of(channel, message.ts, message.thread_ts)
    texts, quoted_id = [message.text], None
    for shared in (each for each in message.attachments if each.is_share):
        if shared.channel_id == channel and quoted_id is None:
            root = parse_qs(urlsplit(shared.from_url).query).get("thread_ts", [""])[0]
            quoted_id = str(MessageId.of(channel, str(shared.ts), root or None))
        else:  # The bot is not to fetch from elsewhere what its sender may be unable to read.
            texts.append(shared.text)
    return Arrival(
        id=str(own_id),
        chat_id=channel,
        sender_id=message.user,
        sent_at=datetime.fromtimestamp(float(message.ts), UTC),
        private=private,
        to_bot=bot_user_id in referred_to(message.text),
        parts=list(texts),
        files=[RemoteFile(name=file.name or "file", address=file.id) for file in message.files],
        topic_id=own_id.thread_id,
        root_id=own_id.thread_id,
        quoted_id=quoted_id,
    )


def referred_to(text: str) -> list[str]:
    """List the ids of the users and channels that a text refers to."""
    targets = (found[1] for found in _TOKEN.finditer(text))
    return list(dict.fromkeys(each[1:] for each in targets if each.startswith(("@", "#"))))


def as_parts(text: str, bot_user_id: str, names: Mapping[str, str]) -> list[str | Mention]:
    """Turn Slack's markup into Markdown and mentions. `names` is by the ids that it refers to."""
    parts: list[str | Mention] = []
    for number, stretch in enumerate(_FENCED.split(text)):
        if number % 2:
            parts.append(f"\n{Block(_literally(stretch, names), '').markdown}\n")
            continue
        for place, piece in enumerate(_INLINE.split(_QUOTE_END.sub("\\1\n", stretch))):
            parts += [_literally(piece, names)] if place % 2 else _prose(piece, bot_user_id, names)
    return parts


def as_quote(text: str, names: Mapping[str, str]) -> str:
    """Write someone else's words as a block quote, in which no mention counts."""
    words = "".join(
        each if isinstance(each, str) else each.name for each in as_parts(text, "", names)
    )
    return "".join(f"> {line}\n" for line in words.splitlines()) + "\n"


def read_click(payload: Body) -> Click | None:
    """Read a click. None for one that only opens a link."""
    [action] = payload["actions"]
    if action.get("type") != "button" or "value" not in action:
        return None
    values = (payload.get("state") or {}).get("values") or {}
    typed = (values.get(name, {}).get(name, {}) for name in fields_in_order(values))
    return Click(
        payload["user"]["id"],
        PAYLOAD.validate_json(action["value"]),
        [storable(str(each.get("value") or "")) for each in typed],
    )


def _prose(text: str, bot_user_id: str, names: Mapping[str, str]) -> Iterator[str | Mention]:
    for piece in _REFERENCE.split(text):
        found = _TOKEN.fullmatch(piece) if _REFERENCE.fullmatch(piece) else None
        if found is None:
            yield _unescape(_TOKEN.sub(lambda link: _as_markdown(link, names), piece))
        elif found[1].startswith("!"):
            yield Mention(user_id=None, name=_unescape(found[2] or "(everyone)"))
        elif (user_id := found[1][1:]) != bot_user_id:
            yield Mention(user_id=user_id, name=names.get(user_id) or "(someone)")


def _literally(code: str, names: Mapping[str, str]) -> str:
    return _unescape(_TOKEN.sub(lambda found: _as_typed(found, names), code))


def _as_markdown(found: re.Match[str], names: Mapping[str, str]) -> str:
    """Write a link or a channel. Slack makes links of words like `main.py` by itself."""
    target, label = found.groups()
    by_slack = not label or target.startswith("#") or re.sub(r"^\w+:/*", "", target) == label
    return _as_typed(found, names) if by_slack or label == target else f"[{label}]({target})"


def _as_typed(found: re.Match[str], names: Mapping[str, str]) -> str:
    target, label = found.groups()
    if target.startswith(("@", "#")):
        return target[0] + (label or names.get(target[1:]) or target[1:])
    return label or re.sub("^!", "@", target)


def _unescape(text: str) -> str:
    return re.sub("|".join(_ENTITIES), lambda found: _ENTITIES[found[0]], text)
