"""The fake Slack is only worth testing against if the SDK, used as its docs say, works with it."""

import asyncio

import pytest
from slack_sdk.errors import SlackApiError
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.response import SocketModeResponse
from slack_sdk.web.async_client import AsyncWebClient

from tests.kit.slack import FakeSlack


def client_of(slack):
    web = AsyncWebClient(slack.secret, f"{slack.url}/api/")
    web.proxy = None
    return web


def test_the_official_sdk_works_with_the_fake():
    async def story(slack):
        web, lin, group = client_of(slack), slack.user("Lin"), slack.group()
        socket, heard = SocketModeClient(slack.app_token, web_client=web), asyncio.Queue()

        async def listener(_, request):
            await socket.send_socket_mode_response(SocketModeResponse(request.envelope_id))
            await heard.put(request.payload["event"])

        socket.proxy = None
        socket.socket_mode_request_listeners.append(listener)
        await socket.connect()
        await asyncio.to_thread(lin.say, "{bot} 你好", group)
        event = await heard.get()
        here = {"channel": event["channel"], "thread_ts": event["ts"]}
        await web.chat_postMessage(**here, text="Hello")
        await web.files_upload_v2(**here, filename="a.txt", content=b"uploaded")
        pages = await web.conversations_replies(channel=group.id, ts=event["ts"], limit=1)
        texts = [each.get("text") async for page in pages for each in page["messages"]]
        await socket.close()
        assert texts == [f"<@{slack.bot_user_id}> 你好", "Hello", None]
        assert group.files == [b"uploaded"]

    with FakeSlack() as slack:
        slack.share_after = 0
        asyncio.run(story(slack))


def test_the_fake_enforces_the_documented_limits():
    def button(**fields):
        made = {"type": "button", "text": {"type": "plain_text", "text": "Go"}} | fields
        return [{"type": "actions", "elements": [made]}]

    def error_of(**message):
        with pytest.raises(SlackApiError) as raised:
            asyncio.run(client_of(slack).chat_postMessage(channel="C1", **{"text": "a"} | message))
        return raised.value.response["error"]

    with FakeSlack(second=60) as slack:
        assert error_of(text="a" * 4001) == "msg_too_long"
        assert error_of(blocks=[{"type": "divider"}] * 51) == "invalid_blocks"
        assert error_of(blocks=button(value="a" * 2001)) == "invalid_blocks"
        assert (
            error_of(blocks=button(text={"type": "plain_text", "text": "a" * 76}))
            == "invalid_blocks"
        )
        assert (
            error_of(blocks=[{"type": "markdown", "text": "a" * 12_001}]) == "msg_blocks_too_long"
        )
        for _ in range(3):
            asyncio.run(client_of(slack).chat_postMessage(channel="C1", text="a", blocks=button()))
        assert error_of() == "ratelimited"
        slack.scopes.remove("chat:write")
        assert error_of() == "missing_scope"
