"""Each message crosses once, though Slack has no idempotency key and its socket can go silent."""

import json
from urllib.parse import parse_qs

import pytest
from starlette.responses import PlainTextResponse, StreamingResponse

from ally.server.integrations.bridges.slack.sending import MOST_LOST
from tests.kit.chat_service import BAD_GATEWAY, comes_to_say, done_but_unconfirmed
from tests.kit.slack import refusal, success, too_fast
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


def done_but(response):
    async def fault(call):
        await call()
        return response

    return fault


def cut_off():
    async def half():
        yield b'{"ok":'
        raise ConnectionAbortedError

    return StreamingResponse(half(), media_type="application/json")


def test_a_post_that_may_have_worked_is_looked_for_and_not_made_again(team, service, group):
    doubts = [refusal("internal_error"), cut_off(), PlainTextResponse("upstream failed", 503)]
    service.faults["send"] += map(done_but, doubts)
    service.faults["history"] += [too_fast(), BAD_GATEWAY]
    before = len(service.calls["send"])

    for _ in doubts:
        team.omar.send("#general", "the same words")
    team.omar.send("#general", "the end")

    group.shows("the end")
    assert (group.count("the same words"), len(service.calls["send"]) - before) == (3, 4)


def test_a_post_that_lands_late_is_waited_for(team, service, group, monkeypatch):
    monkeypatch.setattr("ally.server.integrations.bridges.slack.sending.SETTLE_SECONDS", 1)

    async def once_looked_for(call):
        async def land(look):
            nothing_yet = await look()
            await call()
            return nothing_yet

        service.faults["history"].append(land)
        return BAD_GATEWAY

    until(lambda: service.health(team.lin).waiting == 0, "quiet")
    service.faults["send"].append(once_looked_for)
    for text in ("late", "the end"):
        team.omar.send("#general", text)

    group.shows("the end")
    assert group.count("late") == 1


def test_a_reply_and_a_file_in_doubt_are_found_in_their_thread(team, service, lin, group):
    root = lin.say("a thread", group)
    thread = team.lin.thread(until(lambda: team.lin.list("/search", q="thread"), "the root")[0])
    service.faults["send"].append(done_but_unconfirmed)
    service.faults["share"].append(done_but_unconfirmed)
    service.share_after = 0

    team.omar.send(thread, "with a file", file_ids=[team.omar.upload("a.txt", b"a").id])
    team.omar.send(thread, "the end")

    group.shows("the end")
    sent = group.from_bot[1:]
    assert [each.words for each in sent] == ["@omar\nwith a file", "@omar\na.txt", "@omar\nthe end"]
    assert {each.topic for each in sent} == {root.topic}


def test_a_burst_keeps_to_the_rate_limit_and_an_empty_file_is_named(team, service, group):
    for number in range(12):
        team.omar.send("#general", f"number {number}")
    team.omar.send("#general", "", file_ids=[team.omar.upload("empty.txt", b"").id])

    group.shows("empty.txt: Slack takes no empty file.")
    assert (group.count("number"), service.rates.exceeded) == (12, 0)


def test_a_file_is_waited_for_and_one_that_never_shows_is_sent_again(team, service, group):
    async def dropped(_):
        shared = json.loads(parse_qs(service.calls["share"][-1].decode())["files"][0])
        service.file_facts[shared[0]["id"]]["shares"] = {}
        return success()

    service.faults["share"].append(dropped)
    team.omar.send("#general", "before", file_ids=[team.omar.upload("a.txt", b"a").id])
    team.omar.send("#general", "after")

    group.shows("after")
    assert [each.file for each in group.from_bot[1:]] == [None, b"a", None]


def test_a_message_that_slack_always_fails_on_is_given_up(team, service, group):
    service.faults["send"] += [refusal("internal_error")] * MOST_LOST

    for text in ("cursed", "the next"):
        team.omar.send("#general", text)

    group.shows("the next")
    assert [each.excerpt for each in team.omar.list("/slack/failures")] == ["cursed"]


def test_a_cards_update_outlasts_an_outage(team, service, lin):
    lin.say("deploy")
    team.lin.machine.next_attempt().ask(kind="command", command="make deploy")
    card = lin.chat.shows("needs your approval")
    outage = [BAD_GATEWAY] * MOST_LOST

    async def unless_over(call):
        return outage.pop() if outage else await call()

    for method in ("patch", "who"):
        service.faults[method] += [unless_over] * MOST_LOST
    team.lin.post(f"/approvals/{team.lin.list('/approvals')[0].id}/answer", decision="deny")

    comes_to_say(card, "Denied by @lin.")
    assert team.lin.list("/slack/failures") == []


def test_one_channels_refusal_holds_up_no_other(team, service, lin, group):
    service.faults["send"].append(refusal("ekm_access_denied"))

    team.omar.send("#general", "locked")

    until(lambda: service.health(team.lin).failed, "the failure")
    assert (service.health(team.lin).refused, team.lin.inbox()) == (False, [])


@pytest.mark.parametrize("others", ["can be read", "fail"])
def test_a_silent_socket_is_found_out_and_replaced(team_with, open_service, others):
    team = team_with(bridge_poll_seconds=0.1)
    with open_service(team.server.clock) as slack:
        team.lin.put("/slack", **slack.credentials)
        lin, group = slack.link(team.lin), slack.group()
        lin.say("{bot} /bind #general", group)
        root = lin.say("an old message", group)
        old = until(lambda: team.lin.list("/search", q="old message"), "the root")[0]
        team.server.clock.advance(3600)
        polls = len(slack.calls["history"])
        until(lambda: len(slack.calls["history"]) > polls + 6, "that to be past the overlap")
        slack.unlisted = {lin.chat.id: BAD_GATEWAY} if others == "fail" else {}
        slack.deaf.add(silent := slack.newest_socket())

        lin.write("a first reply, unheard", group, to=root, in_topic=True)

        until(lambda: silent not in slack.sockets, "the socket to be replaced")
        lin.say("a second, heard", group, to=root)
        until(lambda: len(team.lin.texts(team.lin.thread(old))) == 2, "both")
        assert team.lin.texts(team.lin.thread(old)) == ["a first reply, unheard", "a second, heard"]


def test_a_socket_that_is_recycled_or_drops_is_replaced_and_misses_nothing(team, service, lin):
    lin.write("while recycled")
    service.disconnect("refresh_requested")
    team.lin.machine.next_attempt().finish("One")
    lin.chat.shows("One")

    lin.write("while dropped")
    service.on_its_loop(service.newest_socket().close())

    assert team.lin.machine.next_attempt().texts == ["while dropped"]
    assert team.lin.list("/inbox", done=True) + team.lin.list("/inbox") == []


@pytest.mark.parametrize("way", ["link_disabled", "app_uninstalled"])
def test_an_app_that_is_switched_off_tells_the_admin(team, service, way):
    until(lambda: service.health(team.lin).connected, "the connection")
    if way == "link_disabled":
        service.hold("endpoint", once_done=False)
        service.disconnect(way)
    else:
        service.suspended = True
        service.tell({"type": way})

    assert until(team.lin.inbox, "the admin to be told") == ["bridge_refused"]
    assert not service.health(team.lin).connected
