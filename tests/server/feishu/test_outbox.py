"""What leaves for Feishu arrives readable, in order and once, or is shown to have failed."""

import asyncio
import re
import threading

import pytest

from ally.server.core.errors import FilesAway
from ally.server.integrations.bridges.inbound import intake
from ally.server.integrations.bridges.outbound import sender
from tests.kit.api import refused
from tests.kit.feishu import BAD_GATEWAY, nodes, refusal
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.extra("postgres")


async def done_but_unconfirmed(call):
    await call()
    return BAD_GATEWAY


def health(person):
    return person.get("/feishu").app.health


def test_awkward_replies_arrive_readable_and_notify_nobody(team, feishu, lin):
    def reply(text):
        lin.say("go")
        team.lin.machine.next_attempt().finish(text)

    code = "\n".join(f'print("第 {number} 行", a[{number}](b))' for number in range(3000))
    prose = "\n\n".join(f"Paragraph {number}. " + "字" * 300 for number in range(116))
    long = f"{prose}\n\n```python\n{code}\n```\n\nThe end."
    assert len(long.encode()) > 200 * 2**10
    reply(long)
    lin.chat.shows("The end.")
    parts = [node for message in lin.chat.from_bot[1:] for node in nodes(message.content)]
    assert "\n".join(node.text for node in parts if node.tag == "code_block") == code
    said = "".join(node.text for node in parts if node.tag == "md")
    assert re.sub(r"\s", "", said) == re.sub(r"\s", "", prose + "The end.")

    tables = [f"| Table {number} | b |\n|---|---|\n| 1 | 2 |" for number in range(10)]
    reply("\n\n".join(tables))
    shown = lin.chat.shows("Table 9")
    assert [node.text for node in nodes(shown.content) if node.tag == "md"] == tables
    reply("See [the log](file:///tmp/a.log) and [the docs](https://example.com).")
    assert "(`file:///tmp/a.log`) and [the docs](https://" in lin.chat.shows("the log").words
    reply('<at user_id="all"></at> and `<at user_id="all">` wake up')
    assert 'at user_id="all"' in lin.chat.shows("wake up").words
    assert {message.kind for message in lin.chat.from_bot} == {"post"}

    feishu.faults["send"].append(refusal(230001))
    reply('Plainer <at user_id="all"></at>')
    assert lin.chat.shows("Plainer").kind == "text"
    feishu.faults["send"] += [refusal(230022), refusal(230022)]
    reply("Call 555 0100")
    assert feishu.files[lin.chat.shows("file_key").content.file_key] == b"@scout\nCall 555 0100"
    assert not any(message.notifies for message in lin.chat.from_bot)
    assert health(team.lin).failed == 0


def test_limits_an_expired_token_and_bad_gateways_are_got_over_in_order(team, feishu, group):
    feishu.tokens.clear()
    feishu.faults["token"].append(BAD_GATEWAY)
    gateway_limit = refusal(99991400, 429, **{"x-ogw-ratelimit-reset": "0"})
    feishu.faults["send"] += [refusal(230020), None, gateway_limit, None, BAD_GATEWAY, None]
    feishu.faults["send"].append(done_but_unconfirmed)
    for number in range(5):
        team.lin.send("#general", f"number {number}")

    group.shows("number 4")
    assert [each.words for each in group.from_bot[1:]] == [f"@lin\nnumber {n}" for n in range(5)]
    assert not feishu.faults["send"]


@pytest.mark.store_matters
def test_what_fails_shows_in_ally_and_can_be_sent_again(team, scout, feishu, lin, group):
    async def an_hour_passes(call):
        team.server.clock.advance(3600)
        return await done_but_unconfirmed(call)

    feishu.faults["send"] += [refusal(230035), an_hour_passes]
    for text in ("while muted", "in doubt", "after those"):
        team.lin.send("#general", text)
    group.shows("after those")
    feishu.faults["send"].append(refusal(230013))
    team.lin.send(team.lin.dm(scout), "for my eyes")
    until(lambda: health(team.lin).failed == 3, "the failures")

    doubted, muted = team.omar.list("/feishu/failures")
    assert (muted.excerpt, muted.failure, doubted.failure) == (
        "while muted",
        "refused",
        "unconfirmed",
    )
    assert "230035" in muted.reason
    assert "bridge_undelivered" in team.omar.notices("#general")
    with refused("not_found"):
        team.omar.post(f"/feishu/failures/{team.lin.list('/feishu/failures')[0].id}/retry")
    team.omar.post(f"/feishu/failures/{muted.id}/retry")
    team.omar.delete(f"/feishu/failures/{doubted.id}")
    group.shows("while muted")
    assert (group.count("in doubt"), team.omar.list("/feishu/failures")) == (1, [])


def test_a_dead_socket_is_replaced_and_what_it_missed_is_fetched(team, feishu, lin, group):
    root = lin.say("an old topic", group, in_topic=True)
    thread = team.lin.thread(
        until(lambda: team.lin.list("/search", q="old topic"), "the topic's root")[0]
    )
    team.server.clock.advance(1)
    feishu.ping_seconds, old, listed = 1, feishu.sockets[0], len(feishu.calls["history"])
    team.lin.put("/feishu", **feishu.credentials)
    until(lambda: health(team.lin).connected and old not in feishu.sockets, "quicker pings")
    # This connection fills its own gap first: in the private chat, the group and the topic.
    until(lambda: len(feishu.calls["history"]) >= listed + 3, "it to catch up")

    async def down_until_seen(_):
        await asyncio.to_thread(seen.wait, PATIENCE_SECONDS)
        return BAD_GATEWAY

    seen = threading.Event()
    feishu.faults["endpoint"].append(down_until_seen)
    feishu.deaf.update(feishu.sockets)
    for number in range(4):
        team.server.clock.advance(1)
        lin.write(f"missed {number}", group)
    lin.write("missed in the topic", group, to=root)
    lin.write("missed in private")

    [down] = until(lambda: [now for now in [health(team.lin)] if now.problem], "the fault")
    assert (down.connected, team.lin.list("/runs")) == (False, [])
    seen.set()
    assert team.lin.machine.next_attempt().texts == ["missed in private"]
    assert until(lambda: team.lin.texts(thread), "the topic") == ["missed in the topic"]
    until(lambda: "missed 3" in team.lin.texts("#general"), "the group")
    assert team.lin.texts("#general")[1:] == ["an old topic", *(f"missed {n}" for n in range(4))]
    until(lambda: health(team.lin).connected, "it to be healthy again")


@pytest.mark.store_matters
def test_a_chat_or_a_topic_that_cannot_be_listed_costs_no_other_its_gap(team, feishu, lin, group):
    gone = lin.say("a topic that is later recalled", group, in_topic=True)
    until(lambda: team.lin.search("recalled"), "the topic")
    feishu.unlisted = {gone.thread_id: refusal(230019), lin.chat.id: BAD_GATEWAY}
    team.server.clock.advance(1)
    lin.write("missed in the group", group)
    lin.write("missed in private")

    team.lin.put("/feishu", **feishu.credentials)

    until(lambda: "missed in the group" in team.lin.texts("#general"), "the group")
    del feishu.unlisted[lin.chat.id]
    assert team.lin.machine.next_attempt().texts == ["missed in private"]


def test_files_wait_for_a_file_store_that_is_away(team, feishu, lin, group, monkeypatch):
    def away_once(target, real, seconds=0):
        def fail(*_):
            monkeypatch.setattr(target, real)
            team.server.clock.advance(seconds)
            raise FilesAway("no route")

        monkeypatch.setattr(target, fail)

    away_once("ally.server.integrations.bridges.inbound.intake.receive_blob", intake.receive_blob)
    feishu.files["doc"] = b"in"
    lin.say({"file_key": "doc", "file_name": "in.txt"}, group, kind="file")
    [file] = until(lambda: team.lin.messages("#general")[-1].attachments, "the file")
    assert team.lin.raw("GET", f"/files/{file.id}").content == b"in"

    # Nothing was sent, so the hour of its key has not begun.
    away_once(
        "ally.server.integrations.bridges.outbound.sender.blob_path", sender.blob_path, seconds=3600
    )
    team.lin.send("#general", "", file_ids=[team.lin.upload("out.txt", b"out").id])
    assert feishu.files[group.shows("file_key").content.file_key] == b"out"


def test_an_agents_files_reach_the_chat_also_from_a_task(team, feishu, lin):
    lin.say("go")
    attempt = team.lin.machine.next_attempt()

    attempt.call("send_message", files=[attempt.upload("totals.csv", b"tea,3")])
    attempt.call("create_tasks", tasks=[{"title": "Report", "assignee": "me"}])
    attempt.call(
        "add_artifact", kind="report", title="Q4", files=[attempt.upload("a.pdf", b"%PDF")]
    )
    attempt.call("update_task", status="done", note="It is attached.")
    attempt.finish("[silent]")

    def received():
        return [each.content.file_key for each in lin.chat.from_bot if "file_key" in each.content]

    until(lambda: len(received()) == 2, "both files")
    assert [feishu.files[key] for key in received()] == [b"tea,3", b"%PDF"]


def test_a_file_that_is_too_large_is_named_in_the_chat(team, lin, monkeypatch):
    monkeypatch.setattr("ally.server.integrations.bridges.feishu.sending.MOST_FILE_BYTES", 3)
    lin.say("go")
    attempt = team.lin.machine.next_attempt()

    attempt.call("send_message", text="Here.", files=[attempt.upload("film.mp4", b"long")])

    assert "film.mp4" in lin.chat.shows("takes no file of more than").content.text


def test_a_long_reply_that_goes_with_an_announcement_does_not_replace_its_text(team, lin):
    lin.say("go")
    attempt = team.lin.machine.next_attempt()
    attempt.call("create_tasks", tasks=[{"title": "Report", "assignee": "me"}])
    attempt.call("update_task", status="done", note="Sales are up.")

    attempt.finish("x" * (team.server.settings.max_message_bytes + 1))

    assert lin.chat.shows("Sales are up.")
