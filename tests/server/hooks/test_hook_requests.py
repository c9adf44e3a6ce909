"""What a hook's URL takes and refuses, and who may see or change what."""

import hmac
import json
import socket
from datetime import UTC, datetime, timedelta
from urllib.parse import urlencode, urlsplit

import pytest
from standardwebhooks import Webhook

from ally.server.core.ids import Secret
from ally.server.core.settings import DAY
from ally.server.ops.retention import prune
from tests.kit.api import refused
from tests.kit.hooks import Hook, delivered
from tests.kit.waiting import PATIENCE_SECONDS

pytestmark = pytest.mark.extra("postgres")

BODY = b'{"status": "firing", "note": "\xff"}'


def github(secret, body):
    return {
        "X-Hub-Signature-256": "sha256=" + hmac.new(secret.encode(), body, "sha256").hexdigest()
    }


def gitlab(secret, body):
    return {"X-Gitlab-Token": secret}


def standard(secret, body, age=timedelta()):
    at = datetime.now(UTC) - age
    signature = f"v1,AAAA {Webhook(secret).sign('msg_1', at, body)}"
    stamp = str(int(at.timestamp()))
    return {"webhook-id": "msg_1", "webhook-timestamp": stamp, "webhook-signature": signature}


@pytest.mark.parametrize("sign", [github, gitlab, standard])
def test_a_signed_hook_takes_only_what_its_secret_has_signed(team, scout, sign):
    hook = Hook(team.lin, scout, signature=sign.__name__)
    secret, key = hook.made.signing_secret, {"Idempotency-Key": "1"}
    garbled = dict.fromkeys(sign(secret, BODY), b"\xff,\xfe")

    for wrong in ({}, sign("whsec_b3RoZXIga2V5", BODY), garbled):
        with refused("bad_signature", 401):
            hook.send(BODY, wrong | key)
    assert hook.send(BODY, sign(secret, BODY) | key) == "started"

    assert hook.outcomes() == ["rejected"] * 3 + ["started"]
    with refused("not_replayable"):
        hook.replay(hook.deliveries()[0])
    newer = hook.change(signature=sign.__name__).signing_secret
    with refused("bad_signature"):
        hook.send(BODY, sign(secret, BODY))
    assert hook.send(BODY, sign(newer, BODY) | key) == "duplicate"
    hook.change(signature=None)
    assert hook.raw(BODY).is_success


def test_a_signature_covers_the_body_and_the_time(team, scout):
    secret = "whsec_c2VuZGVyJ3Mgb3du"
    with refused("bad_signing_secret"):
        Hook(team.lin, scout, signature="standard", signing_secret="not base64!")
    with refused("bad_signing_secret"):
        Hook(team.lin, scout, signing_secret=secret)

    for sign in (github, standard):
        hook = Hook(team.lin, scout, signature=sign.__name__, signing_secret=secret)
        assert hook.made.signing_secret is None
        with refused("bad_signature"):
            hook.send(BODY + b" ", sign(secret, BODY))
    with refused("bad_signature"):
        hook.send(BODY, standard(secret, BODY, age=timedelta(minutes=6)))
    assert hook.send(BODY, standard(secret, BODY)) == "started"


def test_a_form_is_signed_whole_as_by_github_or_by_its_payload_as_by_gitea(team, scout):
    hook, payload = Hook(team.lin, scout, signature="github"), '{"title": "1 + 1 & 二"}'
    form, secret = urlencode({"payload": payload}).encode(), hook.made.signing_secret
    as_form = {"Content-Type": "application/x-www-form-urlencoded"}

    for signed in (form, payload.encode()):
        hook.send(form, github(secret, signed) | as_form)
    with refused("bad_signature"):
        hook.send(b"payload=a&b=c", github(secret, b"a&b=c") | as_form)

    assert [hook.body(each) for each in hook.deliveries()] == [payload, payload, None]


def test_a_filtered_delivery_starts_nothing_until_it_is_replayed(team, scout):
    hook = Hook(team.lin, scout, filter={"events": ["issues"], "fields": {"action": ["opened"]}})

    assert hook.send({"action": "opened"}, {"X-GitHub-Event": "push"}) == "filtered"
    assert hook.send({"action": "closed"}, {"X-GitHub-Event": "issues"}) == "filtered"

    assert team.lin.list("/runs") == []
    assert "`action`" in hook.deliveries()[1].explanation
    hook.replay(hook.deliveries()[1])
    assert delivered(team.lin.machine.next_attempt()) == ['{"action":"closed"}']
    assert hook.send({"action": "opened"}, {"X-GitHub-Event": "issues"}) == "waiting"


@pytest.mark.store_matters
def test_any_body_is_kept_as_text_from_any_origin(team, scout):
    hook = Hook(team.lin, scout)
    odd = {"Idempotency-Key": b"\xff" * 5000, "Origin": "https://example.com", "Cookie": "a=b"}

    assert hook.send(b"a\0b\xed\xa0\x80", odd) == "started"
    run = team.lin.machine.next_attempt()
    assert hook.send(b"") == "waiting"
    with refused("compressed_body"):
        hook.send(b"\x1f\x8b", {"Content-Encoding": "gzip"})

    assert delivered(run) == ["a\ufffdb\ufffd\ufffd\ufffd"]
    assert [hook.body(each) for each in hook.deliveries()][1] == ""


def test_its_secrets_are_shown_once_and_its_url_is_stored_nowhere(team_with, capfd, monkeypatch):
    team = team_with(metrics_token="m" * 16)
    lin, events = team.lin, team.lin.events()
    hook = Hook(lin, team.scout, signature="gitlab")
    in_url, signing = hook.url.rpartition("/")[2], hook.made.signing_secret
    signed = gitlab(signing, b"")
    hook.send({"config": {"url": hook.url, "secret": signing}}, signed)  # As a forge's ping has.
    hook.raw("unsigned")
    team.server.http.get(hook.url)
    with monkeypatch.context() as patch:
        patch.setattr("ally.server.tasks.hooks.deliver.shortened", lambda _: 1 / 0)
        assert hook.raw("x", signed | {"Connection": "close"}).status_code == 500
    lin.send("#general", "the end")

    metrics = lin.raw("GET", "/metrics", headers={"Authorization": f"Bearer {'m' * 16}"}).text
    log = "".join(capfd.readouterr())
    assert "deliver_to_hook" in metrics
    assert "ZeroDivisionError" in log
    shown = [lin.list("/hooks"), hook.change(paused=False), lin.list("/audit"), hook.deliveries()]
    shown += [hook.body(hook.deliveries()[0]), events.through("message.created", text="the end")]
    everything = json.dumps(shown) + metrics + log + lin.machine.next_attempt().prompt
    assert in_url not in everything
    assert signing not in everything
    stored = [path for path in team.server.settings.folder.rglob("*") if path.is_file()]
    assert not [path for path in stored if in_url.encode() in path.read_bytes()]


def test_only_its_current_url_opens_a_hook_and_opens_nothing_else(team, scout):
    lin, hook = team.lin, Hook(team.lin, scout)
    old, rotated = hook.url, lin.post(f"{hook.path}/rotate")
    start, _, secret = rotated.url.rpartition("/")

    for wrong in (
        old,
        f"{start}/{lin.token}",
        f"{start}/x",
        f"{start}/{Secret.new('0' * 24).text}",
    ):
        hook.url = wrong
        with refused("not_found", 404):
            hook.send()
    hook.url = rotated.url
    assert hook.send() == "started"
    assert lin.raw("GET", "/me", headers={"Authorization": f"Bearer {secret}"}).status_code == 401

    lin.delete(hook.path)
    with refused("not_found"):
        hook.send()
    with refused("hook_cancelled"):
        lin.post(f"{hook.path}/rotate")
    assert (lin.list("/hooks"), lin.list("/hooks", ended=True)[0].id) == ([], hook.id)
    audited = [each.action for each in lin.list("/audit") if each.subject_id == hook.id]
    assert audited == ["hook_cancelled", "hook_rotated", "hook_created"]


def test_readers_see_outcomes_and_only_its_managers_change_it_or_read_bodies(team, scout):
    hook = Hook(team.lin, scout)
    hook.send()
    [delivery], hook.person = hook.deliveries(), team.omar

    assert hook.outcomes() == ["started"]
    for act in (
        lambda: hook.body(delivery),
        lambda: hook.replay(delivery),
        lambda: hook.change(paused=True),
        lambda: team.omar.post(f"{hook.path}/rotate"),
        lambda: team.omar.delete(hook.path),
    ):
        with refused("not_yours"):
            act()


@pytest.mark.parametrize(
    "start",
    [
        b"Content-Length: 262145\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n40001\r\n" + b"x" * 262_145 + b"\r\n",
    ],
    ids=["declared", "chunked"],
)
def test_a_body_past_256_kb_is_refused_before_it_has_all_come(team, scout, start):
    hook = Hook(team.lin, scout)
    url = urlsplit(hook.url)

    with socket.create_connection((url.hostname, url.port), PATIENCE_SECONDS) as sender:
        sender.sendall(f"POST {url.path} HTTP/1.1\r\nHost: {url.netloc}\r\n".encode() + start)
        assert sender.recv(12) == b"HTTP/1.1 413"

    assert hook.send("x" * 262_144) == "started"
    assert hook.outcomes() == ["started"]


def test_each_hook_has_a_rate_limit_and_a_longest_backlog(team_with):
    limits = {"deliveries_per_minute": 2, "max_waiting_deliveries": 2, "max_hooks_per_agent": 2}
    team = team_with(rate_limit="on", **limits)
    hook, other = Hook(team.lin, team.scout, signature="gitlab"), Hook(team.lin, team.scout)
    with refused("too_many_hooks"):
        Hook(team.lin, team.scout)
    signed = gitlab(hook.made.signing_secret, b"")

    assert [hook.raw("unsigned").status_code for _ in range(3)] == [401, 401, 429]
    hook.send("one", signed)
    team.lin.machine.next_attempt()
    hook.send("two", signed)
    too_soon = hook.raw("three", signed)
    assert (too_soon.status_code, too_soon.headers["Retry-After"]) == (429, "30")
    assert other.send() == "started"

    team.server.clock.advance(60)
    assert hook.send("three", signed) == "waiting"
    assert hook.raw("four", signed).headers["Retry-After"] == "60"


@pytest.mark.store_matters
def test_old_deliveries_are_pruned_unless_they_still_have_work(team_with):
    team = team_with(keep_delivery_bodies=1)
    hook = Hook(team.lin, team.scout, filter={"events": ["push"]})
    hook.send("at work", {"X-Event": "push"})
    team.lin.machine.next_attempt()
    hook.send("waiting", {"X-Event": "push"})
    hook.send("older")
    hook.send("newer")

    team.server.wait_for(prune(team.server.database))
    assert list(map(hook.body, hook.deliveries())) == ["at work", "waiting", None, "newer"]
    assert [each.replayable for each in hook.deliveries()] == [True, True, False, True]

    team.server.clock.advance(31 * DAY)
    team.server.wait_for(prune(team.server.database))
    assert list(map(hook.body, hook.deliveries())) == ["at work", "waiting"]


@pytest.mark.extra("read")
@pytest.mark.parametrize("scope", ["read", "send"])
def test_only_a_full_token_makes_changes_or_replays_one(team, scout, scope):
    lin, hook = team.lin, Hook(team.lin, scout)
    hook.send()
    [delivery] = hook.deliveries()

    lin.token = lin.post("/tokens", name="CI", scope=scope).token

    assert hook.outcomes() == ["started"]
    for act in (
        lambda: Hook(lin, scout),
        lambda: hook.change(trusted=True),
        lambda: hook.body(delivery),
        lambda: hook.replay(delivery),
        lambda: lin.post(f"{hook.path}/rotate"),
        lambda: lin.delete(hook.path),
    ):
        with refused("out_of_scope", 403):
            act()
