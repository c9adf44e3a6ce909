"""What only Feishu has: posts, topics that begin as such, tokens that expire, and its own pings."""

import asyncio
import threading

import pytest

from tests.kit.api import refused
from tests.kit.chat_service import ACK_SECONDS, BAD_GATEWAY
from tests.kit.feishu import refusal
from tests.kit.feishu_chats import nodes
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.extra("postgres")

PNG = b"\x89PNG\r\n\x1a\n and so on"


def test_set_up_names_a_wrong_secret_and_a_wrong_domain(team, service):
    with refused("feishu_refused"):
        team.lin.put("/feishu", **service.credentials | {"app_secret": "wrong"})
    until(lambda: service.health(team.lin).connected, "the connection")
    service.faults["endpoint"].append(refusal(1000040351, 200))

    with refused("feishu_refused") as wrong_domain:
        team.lin.put("/feishu", **service.credentials)

    assert "Lark" in wrong_domain.value.message


def test_posts_files_and_events_in_parts_are_read_and_stickers_are_not(team, scout, service, lin):
    machine = team.lin.machine
    assert lin.deliver(lin.write("长" * 3000), parts=4).result(ACK_SECONDS)
    machine.next_attempt().finish("[silent]")
    service.files |= {"img": PNG, "doc": b"a,b"}
    code = {"tag": "code_block", "language": "PYTHON", "text": "print('@scout')\n"}
    lines = [[{"tag": "a", "text": "see", "href": "https://example.com"}], [code]]
    post = {"title": "Look", "content": [*lines, [{"tag": "img", "image_key": "img"}]]}
    lin.say({"zh_cn": post}, kind="post")
    machine.next_attempt().finish("[silent]")
    lin.say({"file_key": "doc", "file_name": "table.csv"}, kind="file")
    lin.say({"file_key": "x"}, kind="sticker")
    lin.chat.shows("not supported")

    long, rich, with_file = team.lin.messages(team.lin.dm(scout))
    assert long.text == "长" * 3000
    assert rich.text == "Look\n[see](https://example.com)\n\n```python\nprint('@scout')\n```"
    files = [(file.name, file.image) for file in rich.attachments + with_file.attachments]
    assert files == [("image", True), ("table.csv", False)]


def test_a_topic_that_begins_by_asking_is_answered_there(team, scout, lin, group):
    opening = lin.say("{bot} a new topic", group, in_topic=True)
    attempt = team.lin.machine.next_attempt()
    attempt.finish("In the topic")

    assert (team.lin.run(attempt).agent_id, attempt.texts) == (scout.id, ["a new topic"])
    assert group.shows("In the topic").topic == opening.topic


def test_each_table_has_a_node_of_its_own_and_a_picture_goes_as_one(team, lin):
    tables = [f"| Table {number} | b |\n|---|---|\n| 1 | 2 |" for number in range(10)]
    lin.say("go")
    attempt = team.lin.machine.next_attempt()

    attempt.call("send_message", text="\n\n".join(tables), files=[attempt.upload("a.png", PNG)])

    shown = lin.chat.shows("Table 9")
    assert [node.text for node in nodes(shown.content) if node.tag == "md"] == tables
    assert lin.chat.shows("image_key").file == PNG


def test_an_expired_token_and_a_rate_limit_that_comes_as_a_400_are_got_over(team, service, group):
    service.tokens.clear()
    service.faults["token"].append(BAD_GATEWAY)
    service.faults["send"].append(refusal(230020))

    team.lin.send("#general", "after all that")

    group.shows("after all that")
    assert team.lin.inbox() == []


def test_a_secret_that_has_been_reset_is_a_lasting_refusal(team, service, group):
    service.tokens.clear()
    service.faults["token"] += [refusal(10014, 200)] * 3

    team.lin.send("#general", "held back")

    assert until(team.lin.inbox, "the admin to be told") == ["bridge_refused"]
    assert "10014" in service.health(team.lin).problem


def test_the_answer_to_a_click_carries_the_new_card(team, lin):
    lin.say("deploy")
    team.lin.machine.next_attempt().ask()
    card = lin.chat.shows("needs your approval")

    answer = lin.click(card, "Allow once")

    assert (answer.toast.type, "Allowed by @lin." in str(answer.card)) == ("success", True)


def test_a_socket_that_answers_no_ping_is_replaced(team, service, lin):
    service.ping_seconds, old, listed = 1, service.sockets[0], len(service.calls["history"])
    team.lin.put("/feishu", **service.credentials)
    until(lambda: service.health(team.lin).connected and old not in service.sockets, "quick pings")
    until(lambda: len(service.calls["history"]) > listed, "it to catch up")

    async def down_until_seen(_):
        await asyncio.to_thread(seen.wait, PATIENCE_SECONDS)
        return BAD_GATEWAY

    seen = threading.Event()
    service.faults["endpoint"].append(down_until_seen)
    service.deaf.update(service.sockets)
    lin.write("missed")

    down = until(lambda: (now := service.health(team.lin)).problem and now, "the fault")
    assert (down.connected, down.refused, team.lin.list("/runs")) == (False, False, [])
    seen.set()
    assert team.lin.machine.next_attempt().texts == ["missed"]
    until(lambda: service.health(team.lin).connected, "it to be healthy again")


def test_a_file_that_is_too_large_is_named_in_the_chat(team, lin, monkeypatch):
    monkeypatch.setattr("ally.server.integrations.bridges.feishu.sending.MOST_FILE_BYTES", 3)
    lin.say("go")
    attempt = team.lin.machine.next_attempt()

    attempt.call("send_message", text="Here.", files=[attempt.upload("film.mp4", b"long")])

    assert "film.mp4" in lin.chat.shows("takes no file of more than").content.text
