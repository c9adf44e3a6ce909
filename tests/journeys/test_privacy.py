"""What reaches the model, judged by what the real Codex sent it."""

import httpx
import pytest

from ally.client import Client
from ally.protocol.base import Page
from ally.protocol.conversations import Conversation
from ally.protocol.messages import Message, NewMessage, NewQuotes
from tests.journeys.steps import answers_to, general, invite, runs
from tests.kit.machine import records
from tests.kit.model import ally_tool, say

pytestmark = pytest.mark.slow


def send_file(url, token, conversation_id, text, name, content):
    headers = {"Authorization": f"Bearer {token}"}
    upload = httpx.post(
        f"{url}/api/v1/files",
        params={"name": name},
        content=content,
        headers=headers,
        trust_env=False,
    )
    file_id = upload.raise_for_status().json()["id"]
    with Client(url, token) as client:
        body = NewMessage(text=text, file_ids=[file_id])
        client.request("POST", f"/conversations/{conversation_id}/messages", body, returns=Message)
    return file_id


def test_a_plain_message_causes_no_model_request(laptop, model):
    laptop.up()
    admin = laptop.client()
    channel = general(admin).id

    admin.send(channel, "Good morning")
    admin.send(channel, "One writes `@ally` to wake it, not ally@example.com")
    assert runs(admin) == []

    # By the time that a later mention is answered, any request for those would have come.
    assert answers_to(admin, admin.send(channel, "@ally hello")) == ["ok"]
    (request,) = model.requests
    assert "@ally hello" in request.prompt
    assert len(runs(admin)) == 1


def test_a_second_persons_message_is_in_no_model_request(laptop, model):
    laptop.up()
    admin = laptop.client()
    channel = general(admin).id
    omar = invite(admin, "omar")
    own_file = send_file(laptop.url, laptop.login.token, channel, "plans", "a.txt", b"tea at four")
    omars_file = send_file(laptop.url, omar, channel, "OMAR-TEXT", "OMAR-NAME.txt", b"OMAR-FILE")
    with Client(laptop.url, omar) as client:
        client.send(channel, "@ally OMAR-MENTION")
    model.push(
        [ally_tool("read_history")],
        [ally_tool("read_file", file_id=own_file)],
        [ally_tool("read_file", file_id=omars_file)],
        [ally_tool("list_members")],
        [say("There is tea at four.")],
    )

    assert answers_to(admin, admin.send(channel, "@ally summarise")) == ["There is tea at four."]

    history, own, _, members = (request.last_output for request in model.requests[1:])
    assert "plans" in history
    assert "tea at four" in own
    assert "ally" in members
    assert not any("OMAR-" in request.text for request in model.requests)


def test_a_bystanders_words_reach_the_model_only_as_a_quote_under_their_name(laptop, model):
    laptop.up()
    admin = laptop.client()
    channel = general(admin).id
    omar = invite(admin, "omar")
    omars_file = send_file(laptop.url, omar, channel, "launch OMAR-TEXT", "plan.txt", b"OMAR-FILE")
    (source,) = admin.messages(channel).items
    thread = admin.request("POST", f"/messages/{source.id}/thread", returns=Conversation).id
    reads = [
        ally_tool("read_history"),
        ally_tool("read_history", target="#general"),
        ally_tool("search_messages", query="launch"),
        ally_tool("list_members"),
        ally_tool("read_file", file_id=omars_file),
    ]
    model.push(*([read] for read in reads), [say("I see nothing.")])

    assert answers_to(admin, admin.send(thread, "@ally about the launch?")) == ["I see nothing."]
    assert "about the launch?" in model.requests[3].last_output
    assert not any("OMAR-" in request.text for request in model.requests)

    model.push([ally_tool("read_file", file_id=omars_file)], [say("Now I see.")])
    share = NewQuotes(message_ids=[source.id], note="@ally this one")
    shared = admin.request("POST", f"/conversations/{thread}/quotes", share, returns=Page[Message])

    assert answers_to(admin, shared.items[-1]) == ["Now I see."]
    quote = records(model.requests[-1].prompt)[0]
    assert quote["shared_by"] == "@admin"
    assert [(each["author"], each["text"]) for each in quote["quotes"]] == [
        ("@omar", "launch OMAR-TEXT")
    ]
    assert "OMAR-FILE" in model.requests[-1].last_output
