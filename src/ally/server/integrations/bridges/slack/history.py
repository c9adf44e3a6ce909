"""Reading what a channel and its threads hold."""

from collections.abc import Iterable
from datetime import datetime

from ally.server.integrations.bridges.slack.api import Api, Body, SlackError
from ally.server.integrations.bridges.slack.ids import MessageId

PAGE, MOST_PAGES = 200, 50


async def said_since(
    api: Api, channel: str, known_threads: Iterable[str], since: datetime
) -> list[Body]:
    """List a channel's messages and replies since a time, and some earlier ones.

    A channel's listing has no replies, but says when each message had its last. So one page is
    read however old it is. Only the known threads beyond that have to be asked one by one.
    """
    listed = await in_channel(api, channel, since)
    moved = [each["ts"] for each in listed if _is_after(each.get("latest_reply"), since)]
    seen = {each["ts"] for each in listed}
    for thread_ts in [*moved, *(each for each in known_threads if each not in seen)]:
        listed += await in_thread(api, channel, thread_ts, since)
    return listed


async def in_channel(api: Api, channel: str, since: datetime) -> list[Body]:
    found: list[Body] = []
    cursor = None
    for _ in range(MOST_PAGES):
        page = await api.read("conversations.history", channel=channel, limit=PAGE, cursor=cursor)
        found += page.get("messages") or []
        if not ((cursor := _cursor(page)) and found and _is_after(found[-1]["ts"], since)):
            break
    return found


async def in_thread(api: Api, channel: str, thread_ts: str, since: datetime) -> list[Body]:
    query = {"channel": channel, "ts": thread_ts, "oldest": f"{since.timestamp():.6f}"}
    found: list[Body] = []
    cursor = None
    for _ in range(MOST_PAGES):
        try:
            page = await api.read("conversations.replies", **query, limit=PAGE, cursor=cursor)
        except SlackError as error:
            if error.code == "thread_not_found":
                break
            raise
        found += page.get("messages") or []
        if not (cursor := _cursor(page)):
            break
    return found


async def one_message(api: Api, wanted: MessageId) -> Body | None:
    just = {"oldest": wanted.ts, "latest": wanted.ts, "inclusive": True}
    root = wanted.thread_ts or wanted.ts
    page = await api.read("conversations.replies", channel=wanted.channel, ts=root, **just)
    return next((each for each in page.get("messages") or [] if each["ts"] == wanted.ts), None)


def _cursor(page: Body) -> str | None:
    return (page.get("response_metadata") or {}).get("next_cursor") or None


def _is_after(ts: str | None, since: datetime) -> bool:
    return ts is not None and float(ts) >= since.timestamp()
