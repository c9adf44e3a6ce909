"""The tools' endpoint as MCP's own client finds it, and what it makes of other requests."""

import asyncio
import json
from unittest.mock import Mock

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from ally.protocol.link import TOOLS_PATH
from ally.server.core.errors import FilesAway
from tests.kit.api import refused
from tests.kit.engines import one_pixel_png

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


def test_the_official_client_lists_and_calls_the_tools(team):
    file_id = team.lin.upload("dot.png", one_pixel_png()).id
    attempt = team.lin.wake("#general", "@scout go", file_ids=[file_id])

    async def use():
        headers = {"Authorization": f"Bearer {attempt.start.token}"}
        async with (
            httpx2.AsyncClient(headers=headers, trust_env=False) as http,
            Client(streamable_http_client(team.server.url + TOOLS_PATH, http_client=http)) as mcp,
        ):
            tools = {each.name: each for each in (await mcp.list_tools()).tools}
            assert tools["read_history"].annotations.read_only_hint
            assert "text" in tools["send_message"].input_schema["properties"]
            assert not (await mcp.call_tool("send_message", {"text": "hello"})).is_error
            assert (await mcp.call_tool("no_such_tool")).is_error
            picture = (await mcp.call_tool("read_file", {"file_id": file_id})).content[-1]
            assert picture.mime_type == "image/png"

    asyncio.run(use())

    assert team.lin.texts("#general")[-1] == "hello"


@pytest.mark.parametrize(
    ("wanted", "spoken"), [("2025-06-18", "2025-06-18"), ("3000", "2025-11-25"), ([], "2025-11-25")]
)
def test_the_greeting_settles_on_a_revision_that_both_know(team, wanted, spoken):
    attempt = team.lin.wake("#general", "@scout go")

    assert attempt.rpc("initialize", {"protocolVersion": wanted}).protocolVersion == spoken


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", -32600),
        (b"[]", -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "resources/list"}', -32601),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "tools/call"}', -32602),
    ],
)
def test_what_is_no_call_of_a_tool_gets_an_error(team, body, code):
    attempt = team.lin.wake("#general", "@scout go")

    assert attempt.api.request("POST", "/attempt/mcp", content=body).error.code == code


def test_even_a_notification_takes_the_token_of_a_live_run(team):
    attempt = team.lin.wake("#general", "@scout go")
    note = {"jsonrpc": "2.0", "method": "notifications/cancelled"}
    assert attempt.api.raw("POST", "/attempt/mcp", json=note).status_code == 202

    attempt.finish()

    with refused("stale_attempt"):
        attempt.api.request("POST", "/attempt/mcp", json=note)
    with refused("stale_attempt"):
        team.lin.request("POST", "/attempt/mcp", json=note)


def test_half_of_an_emoji_is_refused_in_an_answer_to_its_own_call(team):
    attempt = team.lin.wake("#general", "@scout go")
    call = {"name": "send_message", "arguments": {"text": "\ud83d"}}
    body = json.dumps({"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": call})

    answer = attempt.api.request("POST", "/attempt/mcp", content=body)

    assert answer.id == 7
    assert answer.result.content[0].text.startswith("bad_arguments")


@pytest.mark.parametrize("fault", [FilesAway("The bucket is down."), KeyError("a bug")])
def test_a_tool_that_breaks_fails_its_call_at_once(team, monkeypatch, fault):
    attempt = team.lin.wake("#general", "@scout go")
    monkeypatch.setattr("ally.server.integrations.tools.mcp.call_tool", Mock(side_effect=fault))
    body = {"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": {"name": "read_file"}}

    answer = attempt.api.request("POST", "/attempt/mcp", json=body)

    assert (answer.id, answer.error.code) == (7, -32603)
