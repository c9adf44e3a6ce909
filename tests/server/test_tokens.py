"""Tokens with a scope, conversations or an expiry. `test_access_walk.py` tries every route."""

from datetime import timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from tests.kit.api import Events, refused

pytestmark = pytest.mark.extra("postgres")


def after(team, **span):
    return (team.server.clock() + timedelta(**span)).isoformat()


@pytest.mark.store_matters
def test_a_token_is_full_unless_it_is_limited_and_knows_its_limits(team):
    general = team.lin.conversation("#general")
    plain = team.lin.post("/tokens", name="plain")
    limited = team.lin.with_token("send", general, general, expires_at=after(team, days=1))

    own = limited.get("/me/token")

    assert (plain.scope, plain.conversation_ids, plain.expires_at) == ("full", None, None)
    assert (own.scope, own.conversation_ids) == ("send", [general.id])
    assert own | {"current": False} == team.lin.list("/tokens")[-1]
    assert team.lin.list("/audit")[0].detail.keys() == {"scope", "conversations", "expires_at"}


def test_limits_that_make_no_sense_are_refused(team):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    secret = team.omar.channel("secret", private=True)
    for code, terms in [
        ("bad_request", {"scope": "admin"}),
        ("bad_request", {"conversation_ids": []}),
        ("not_found", {"conversation_ids": [secret.id]}),
        ("not_top_level", {"conversation_ids": [thread.id]}),
        ("expiry_in_past", {"expires_at": after(team, seconds=-1)}),
    ]:
        with refused(code):
            team.lin.post("/tokens", name="x", **terms)


def test_a_token_makes_none_that_lasts_longer(team):
    brief = team.lin.with_token(expires_at=after(team, hours=2))

    with refused("out_of_scope", 403):
        brief.with_token(expires_at=after(team, hours=3))
    inherited = brief.with_token().get("/me/token")
    shorter = brief.with_token(expires_at=after(team, hours=1)).get("/me/token")

    assert shorter.expires_at < inherited.expires_at == brief.get("/me/token").expires_at


def test_a_limited_token_is_no_wider_in_a_cookie(team):
    name = f"ally_{team.server.url.rpartition(':')[2]}"
    cookie = {"cookie": f"{name}={team.lin.with_token('read').token}"}

    assert team.stranger.raw("GET", "/me", cookie).status_code == 200
    assert team.stranger.raw("GET", "/tokens", cookie).status_code == 403


def test_a_token_reaches_the_threads_and_tasks_of_its_channel_and_opens_no_dm(team):
    ci = team.lin.with_token("send", team.lin.channel("builds"))

    thread = ci.thread(ci.send("#builds", "red"))
    ci.send(ci.task(thread, "Mend it"), "the log")

    assert ci.search("log") == ["the log"]
    with refused("not_found"):
        ci.dm(team.omar)
    assert [each.kind for each in team.omar.list("/conversations")] == ["channel", "channel"]


def test_a_token_attaches_its_own_uploads_and_not_its_members(team):
    ci = team.lin.with_token("send", "#general")
    draft, own = team.lin.upload("draft.txt", b"mine"), ci.upload("log.txt", b"red")

    with refused("not_found"):
        ci.send("#general", "", file_ids=[draft.id])
    assert ci.send("#general", "", file_ids=[own.id]).attachments == [own]


@pytest.mark.parametrize("replayed", [False, True])
def test_a_socket_carries_only_the_tokens_conversations_and_nothing_personal(team, scout, replayed):
    ci, start = team.lin.with_token("read", "#general"), team.lin.get("/workspace").position
    live = ci.events(signals=True)
    live.through("caught_up")
    team.omar.send(team.omar.channel("other", team.lin), "@lin Confidential")
    team.lin.wake("#general", "@scout go").ask(kind="command", command="Confidential")
    team.lin.send("#general", "the end")

    frames = (ci.events(after=start) if replayed else live).through(
        "message.created", text="the end"
    )

    assert "@scout go" in str(frames)
    assert "Confidential" not in str(frames)
    assert "'other'" not in str(frames)


def test_an_open_socket_ends_with_its_token(team):
    revoked = team.lin.with_token("read")
    expiring = team.lin.with_token("read", expires_at=after(team, seconds=5))
    sockets = [each.events(signals=True) for each in (revoked, expiring)]
    for each in sockets:
        each.through("caught_up")

    team.lin.delete(f"/tokens/{revoked.token_id}")
    team.server.clock.advance(5)
    team.lin.send("#general", "too late")

    for each in sockets:
        with pytest.raises(ConnectionClosed) as closed:
            each.through("message.created")
        assert closed.value.rcvd.code == 4401
    with expiring.socket("/events") as again:
        assert Events(again).close_code() == 4401


def test_a_limited_token_sees_a_run_as_a_teammate_does(team, scout):
    run = team.lin.wake("#general", "@scout go")
    run.step(key="1", kind="command", input="cat memory/MEMORY.md")
    run.ask(kind="command", command="make")
    path = f"/runs/{run.run_id}/transcript"

    assert team.lin.list(path)
    assert team.lin.with_token("read").list(path) == []
    assert team.lin.with_token("full", "#general").list(path) == []
    assert team.lin.with_token("send").list("/approvals") == []


def test_a_full_token_for_one_channel_answers_there_but_not_for_the_project(team, scout):
    team.lin.wake("#general", "@scout go").ask(kind="network", host="example.com")
    deputy = team.lin.with_token("full", "#general")
    [approval] = deputy.list("/approvals")

    with refused("out_of_scope"):
        deputy.post(f"/approvals/{approval.id}/answer", decision="allow_project")
    deputy.post(f"/approvals/{approval.id}/answer", decision="allow_once")

    assert team.lin.list("/approvals") == []


def test_a_send_token_stops_the_run_that_it_started_and_not_its_members(team, scout):
    ci = team.lin.with_token("send")
    own = team.lin.wake("#general", "@scout mine")
    theirs = ci.delivery(ci.send("#general", "@scout theirs"), scout).run

    with refused("out_of_scope"):
        ci.post(f"/runs/{own.run_id}/cancel")
    assert ci.post(f"/runs/{theirs.id}/cancel").state == "cancelled"
