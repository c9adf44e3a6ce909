"""Web Push, to a push service on loopback whose browsers decrypt what arrives."""

import asyncio
import base64
import re

import jwt
import pytest

from ally.server.core.settings import DAY, Settings
from ally.server.integrations.push.batches import CLAIM_SECONDS, claim_batches
from ally.server.integrations.push.send import push_news
from ally.server.integrations.push.subscribe import is_push_service
from tests.kit.api import Api, refused
from tests.kit.push import PushService, public_key
from tests.kit.waiting import until

ROUTE = "/push/subscription"


@pytest.fixture
def service(tmp_path_factory, monkeypatch):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        monkeypatch.setenv("SSL_CERT_FILE", str(service.certificate))
        monkeypatch.setenv("no_proxy", "*")
        yield service


@pytest.fixture
def team(team, server, service, monkeypatch):
    monkeypatch.setattr(server.settings, "push_hosts", service.host)
    return team


def subscribed(person, service):
    browser = service.browser()
    person.put(ROUTE, **browser.subscription)
    return browser


def push(server, after_seconds=0):
    """As two replicas would, at the same moment."""

    async def race():
        await asyncio.gather(push_news(server.database), push_news(server.database))

    server.clock.advance(after_seconds)
    server.wait_for(race())


def test_the_push_service_is_given_the_remembered_address_as_the_contact(team_with, service):
    team, url = team_with(push_hosts=service.host), "https://ally.example.test"
    phone = subscribed(team.lin, service)
    Api(team.server, team.server.login.token).put("/address", url=url)

    team.omar.send("#general", "@lin look")
    push(team.server)

    token = re.search(r"t=([^,]+)", until(lambda: phone.requests, "the push")[0]["Authorization"])
    assert jwt.decode(token[1], options={"verify_signature": False})["sub"] == url


def test_an_entry_reaches_each_browser_of_its_person_once(team, server, service):
    lin, omar = team.lin, team.omar
    omar.send("#general", "@lin before")
    phone, omars = subscribed(lin, service), subscribed(omar, service)
    at_desk = Api(server, lin.post("/tokens", name="desk").token)
    desk = subscribed(at_desk, service)
    lin.patch("/me", language="zh")

    mention = omar.send("#general", "@lin " + "𠮷" * 2000)
    entry = lin.list("/inbox")[0]
    omar.send("#general", "@lin seen already")
    lin.patch(f"/inbox/{lin.list('/inbox')[0].id}", done=True)
    secret = omar.channel("secret", lin, private=True)
    omar.send(secret, "@lin no longer hers to read")
    omar.remove(secret, lin)
    lin.put(ROUTE, **phone.subscription)
    push(server)
    push(server, CLAIM_SECONDS)

    about = {"entry_id": entry.id, "kind": "mention", "message_id": mention.id, "handle": "omar"}
    words = {"outsider": None, "text": mention.text[:300], "task": "", "language": "zh"}
    assert phone.heard == desk.heard == [about | words]
    assert omars.requests == []
    [headers] = phone.requests
    token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
    assert key == lin.get("/push/key").public_key
    signer = public_key(base64.urlsafe_b64decode(key + "="))
    claims = jwt.decode(
        token, signer, ["ES256"], {"verify_exp": False}, audience=f"https://{service.host}"
    )
    assert 0 < claims["exp"] - server.clock().timestamp() < DAY
    assert headers["Content-Encoding"] == "aes128gcm"
    assert int(headers["Content-Length"]) <= 4096

    at_desk.post("/sign-out")
    omar.send("#general", "@lin after signing out")
    push(server)
    omar.put(ROUTE, **phone.subscription)
    omar.delete(ROUTE)
    omar.send("#general", "@lin after the phone changed hands")
    lin.send("#general", "@omar after turning it off")
    push(server)
    assert (phone.texts[1:], desk.texts[1:], omars.texts) == (["@lin after signing out"], [], [])


def test_failures_are_tried_again_and_a_gone_browser_is_forgotten(team, server, service):
    omar, phone = team.omar, subscribed(team.lin, service)
    omar.send("#general", "@lin one")
    omar.send("#general", "@lin two")
    phone.answers = [201, 503]
    push(server)
    push(server)
    assert phone.texts == ["@lin one"]
    push(server, CLAIM_SECONDS)
    assert phone.texts == ["@lin one", "@lin two"]

    omar.send("#general", "@lin claimed by a replica that dies")
    server.wait_for(server.database.write(team.lin.get("/workspace").id, claim_batches))
    push(server)
    assert len(phone.heard) == 2
    push(server, CLAIM_SECONDS)
    assert phone.texts[2:] == ["@lin claimed by a replica that dies"]

    omar.send("#general", "@lin stale")
    push(server, DAY)
    for status in (307, 410, 201):
        phone.answers = [status]
        omar.send("#general", f"@lin {status}")
        push(server, CLAIM_SECONDS)
    assert (len(phone.heard), len(phone.requests)) == (3, 6)


def test_pushing_goes_on_once_a_clock_that_ran_ahead_is_corrected(team, server, service):
    phone = subscribed(team.lin, service)
    server.advance(30 * DAY)
    team.omar.send("#general", "@lin ahead")
    push(server)

    server.advance(-30 * DAY)
    team.omar.send("#general", "@lin corrected")
    push(server)

    assert phone.texts == ["@lin ahead", "@lin corrected"]


def test_a_new_password_silences_ones_other_browsers(team, server, service):
    body = {"code": team.lin.post("/me/sign-in-links").code}
    page = {"Origin": server.url}
    signed_in = team.stranger.request("POST", "/sign-in/link", json=body, headers=page)
    here, lost = subscribed(team.lin, service), subscribed(Api(server, signed_in.token), service)

    team.lin.put("/me/password", password="a new password")
    team.omar.send("#general", "@lin hello")
    push(server)

    assert here.texts == ["@lin hello"]
    assert lost.requests == []


def test_only_a_listed_service_is_ever_called(team, server, service, monkeypatch):
    omar, phone = team.omar, subscribed(team.lin, service)
    unlisted = server.url.replace("http:", "https:")
    for endpoint in (f"http://{service.host}/a", f"{unlisted}/a", f"https://a@{service.host}/a"):
        with refused("unknown_push_service", 422):
            team.lin.put(ROUTE, **phone.subscription | {"endpoint": endpoint})
    for keys in ({"p256dh": "B" + "A" * 86}, {"p256dh": "密"}, {"auth": "AAAA"}):
        with refused("bad_push_keys", 422):
            team.lin.put(ROUTE, **phone.subscription | keys)

    monkeypatch.setattr(server.settings, "push_hosts", "none")
    omar.send("#general", "@lin hello")
    push(server)
    assert phone.requests == []


def test_a_listed_host_is_matched_whole():
    settings = Settings(push_hosts="one.test, *.many.test")
    hosts = ["one.test", "a.many.test", "one.test:8", "one.test.b.test", "b.test/.many.test"]
    listed = [host for host in hosts if is_push_service(settings, f"https://{host}/a")]
    assert listed == ["one.test", "a.many.test"]


def test_a_server_pushes_by_itself(team_with, service):
    team = team_with(push_hosts=service.host, sweep_seconds=0.05)
    phone = subscribed(team.lin, service)
    team.omar.send("#general", "@lin hello")
    until(lambda: phone.texts == ["@lin hello"], "the push")


def test_an_approval_is_pushed_with_its_task_and_without_its_host(team, scout, server, service):
    phone = subscribed(team.lin, service)
    team.lin.task("#general", "Install", assignee=scout)
    team.lin.machine.next_attempt().ask(kind="network", host="pypi.org:443")

    push(server)

    [pushed] = phone.heard
    assert (pushed["kind"], pushed["task"]) == ("approval", "#1 Install")
    assert "pypi.org" not in str(pushed)
