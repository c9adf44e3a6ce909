"""Parsing Feishu's messages and clicks into the bridge's types. Pure."""

import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from ally.protocol.base import storable
from ally.server.integrations.bridges.feishu.api import Body
from ally.server.integrations.bridges.feishu.tables import AppRecord
from ally.server.integrations.bridges.reading import PAYLOAD, fields_in_order
from ally.server.integrations.bridges.service import Arrival, Click, Mention, RemoteFile
from ally.server.integrations.bridges.splitting import Block

_PLACEHOLDER = re.compile(r"(@_user_\d+|@_all)")
_EVERYONE = "@_all"


def _at(*paths: str, **options: Any) -> Any:
    """Declare a field that is found at any of these paths.

    An event and a listing give the same facts in different places.
    """
    choices = (AliasPath(*path.split(".")) for path in paths)
    return Field(validation_alias=AliasChoices(*choices), **options)


class _Mention(BaseModel):
    key: str
    user_id: str | None = _at("id.open_id", "id")
    name: str | None = None


class _Message(BaseModel):
    message_id: str = Field(min_length=1, max_length=80)
    chat_id: str = Field(min_length=1)
    create_time: int = Field(ge=0, lt=10**14)
    sender_id: str = _at("sender.sender_id.open_id", "sender.id")
    message_type: str = _at("message_type", "msg_type")
    content: str = _at("content", "body.content", default="")
    mentions: list[_Mention] | None = None
    root_id: str | None = None
    parent_id: str | None = None
    thread_id: str | None = None


def is_by_a_person(message: Body) -> bool:
    return message["sender"].get("sender_type") == "user" and not message.get("deleted")


def read_message(app: AppRecord, raw: Body, *, private: bool) -> Arrival:
    message = _Message.model_validate(raw)
    mentions = {each.key: each for each in message.mentions or []}
    bot = {key for key, each in mentions.items() if each.user_id in (app.bot_id, app.app_id)}
    content = _read_content(message)
    text, files = content or ("", [])
    # Within a topic, every reply has the first message for a parent without quoting it.
    root_id = (message.root_id or message.message_id) if message.thread_id else None
    return Arrival(
        id=message.message_id,
        chat_id=message.chat_id,
        sender_id=message.sender_id,
        sent_at=datetime.fromtimestamp(message.create_time / 1000, UTC),
        private=private,
        to_bot=bool(bot),
        supported=content is not None,
        parts=[_part(each, mentions) for each in _PLACEHOLDER.split(text) if each not in bot],
        files=files,
        topic_id=message.thread_id or None,
        root_id=root_id,
        quoted_id=message.parent_id if message.parent_id not in ("", root_id) else None,
    )


def read_click(event: Body) -> Click:
    action = event["action"]
    typed = action.get("form_value") or {}
    return Click(
        event["operator"]["open_id"],
        PAYLOAD.validate_python(action["value"]),
        [storable(str(typed.get(name) or "")) for name in fields_in_order(typed)],
    )


def _part(piece: str, mentions: dict[str, _Mention]) -> str | Mention:
    if piece == _EVERYONE:
        return Mention(user_id=None, name="(everyone)")
    if mention := mentions.get(piece):
        return Mention(user_id=mention.user_id, name=mention.name or "(someone)")
    return piece


def _read_content(message: _Message) -> tuple[str, list[RemoteFile]] | None:
    """Read a message's text and files. None for a kind or a shape that is not known here."""
    try:
        content = json.loads(message.content)
        match message.message_type:
            case "text":
                return str(content["text"]), []
            case "image" | "file":
                return "", list(_files(message, [content]))
            case "post":
                return _read_post(message, content)
    except (ValueError, KeyError, TypeError, AttributeError):
        return None
    return None


def _read_post(message: _Message, content: Body) -> tuple[str, list[RemoteFile]]:
    post = content if "content" in content else next(iter(content.values()), {})
    lines = ["".join(map(_markdown, nodes)) for nodes in post["content"]]
    nodes = [*(node for nodes in post["content"] for node in nodes), *(post.get("files") or [])]
    return "\n".join([post.get("title") or "", *lines]).strip(), list(_files(message, nodes))


def _markdown(node: Body) -> str:
    match node.get("tag"):
        case "a":
            return f"[{node.get('text', '')}]({node.get('href', '')})"
        case "at":
            return _EVERYONE if node["user_id"] == "all" else str(node["user_id"])
        case "code_block":
            language = re.sub(r"\W", "", node.get("language") or "").lower()
            return "\n" + Block(node["text"].removesuffix("\n"), language).markdown + "\n"
        case "emotion":
            return f"[{node.get('emoji_type', '')}]"
        case "hr":
            return "\n---"
    return str(node.get("text", ""))


def _files(message: _Message, nodes: list[Body]) -> Iterator[RemoteFile]:
    folder = f"/im/v1/messages/{quote(message.message_id, safe='')}/resources"
    for node in nodes:
        kind = "file" if node.get("file_key") else "image"
        if key := node.get(f"{kind}_key"):
            name = node.get("file_name") or kind
            yield RemoteFile(name=name, address=f"{folder}/{quote(key, safe='')}?type={kind}")
