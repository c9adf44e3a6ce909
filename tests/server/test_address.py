"""The remembered address: who sets it, where it is used, and what comes through its proxy."""

import asyncio
import re
import ssl
import subprocess
import sys
from types import SimpleNamespace

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from ally.server.core.settings import MINUTE, Settings
from ally.server.ops import backups
from tests.kit.api import Api, parse, refused
from tests.kit.feishu import FakeFeishu
from tests.kit.hooks import Hook
from tests.kit.oidc import SingleSignOn
from tests.kit.server import Server
from tests.kit.team import PASSWORD
from tests.kit.waiting import PATIENCE_SECONDS

pytestmark = pytest.mark.extra("postgres")

URL = "https://ally.example.test"


@pytest.fixture
def team(team_with):
    return team_with()


def operator_of(team):
    return Api(team.server, team.server.login.token)


@pytest.fixture
def operator(team):
    return operator_of(team)


@pytest.fixture
def phone(tunnels):
    with tunnels.client(base_url=f"{URL}/api/v1", headers={"Origin": URL}) as client:
        yield client


@pytest.mark.store_matters
def test_links_use_it_at_once_and_after_a_restart_until_it_is_forgotten(team, operator):
    def beginnings():
        links = [
            team.lin.get("/workspace").url,
            team.lin.post("/invites").url,
            team.lin.post("/me/sign-in-links").url,
            team.lin.post(f"/members/{team.omar.id}/password-reset").url,
            team.stranger.post("/sign-in/terminal").url,
            team.lin.get("/sso").redirect_uri,
            Hook(team.lin, team.scout).url,
            team.lin.get(f"/tasks/{team.lin.task('#general').id}/preview").url,
        ]
        return {re.match(r"\w+://[^/]+", link)[0] for link in links}

    assert beginnings() == {team.server.url}
    operator.put("/address", url=URL)
    assert beginnings() == {URL}
    team.server.restart()
    assert beginnings() == {URL}
    operator.delete("/address")
    assert beginnings() == {team.server.url}
    team.server.restart()
    assert beginnings() == {team.server.url}


def test_a_bridge_that_is_running_already_links_to_it(team, operator):
    with FakeFeishu(team.server.clock) as feishu:
        team.lin.put("/feishu", **feishu.credentials)
        operator.put("/address", url=URL)

        (stranger := feishu.user("Mei")).say("hello")

        assert stranger.chat.shows(f"{URL}/settings/feishu")
        team.lin.delete("/feishu")


def test_an_invite_on_loopback_says_that_it_works_only_here(team, operator):
    assert team.lin.post("/invites").local_only

    operator.put("/address", url=URL)

    assert not team.lin.post("/invites").local_only


def test_only_an_admin_of_the_first_workspace_changes_it_and_that_is_audited(team, operator):
    code = operator.post("/invites").code
    member = team.stranger.post("/join", code=code, handle="mei", password=PASSWORD)

    for person in (Api(team.server, member.token), team.lin):
        assert not person.get("/address").may_change
        with refused("admin_only"):
            person.put("/address", url=URL)
        with refused("admin_only"):
            person.delete("/address")

    assert operator.put("/address", url=URL).may_change
    operator.put("/address", url=URL)
    operator.delete("/address")
    changes = [each for each in operator.list("/audit") if each.action.startswith("address")]
    assert [(each.action, each.detail) for each in changes] == [
        ("address_forgotten", {}),
        ("address_set", {"url": URL}),
    ]


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (" HTTPS://Ally.Example.test:443/ ", URL),
        ("https://[FD00::2]:8443", "https://[fd00::2]:8443"),
        ("https://bücher.test", "https://xn--bcher-kva.test"),
    ],
)
def test_it_is_kept_as_a_browser_spells_its_origin(operator, given, kept):
    assert operator.put("/address", url=given).url == kept


def test_what_is_no_bare_https_address_is_refused(operator):
    bad = ["http://a.test", "a.test", "https://", "https://a b", "https://a.test:0", "https://a)b"]
    bad += [f"{URL}/ally", f"{URL}?a", f"{URL}#a", "https://lin:secret@a.test"]

    for url in bad:
        with refused("bad_request"):
            operator.put("/address", url=url)

    assert operator.get("/address").source == "local"


def test_the_setting_wins_over_it(tmp_path):
    with Server(tmp_path) as server:
        Api(server, server.login.token).put("/address", url=URL)

    with Server(tmp_path, public_url="https://set.example.test") as server:
        operator = Api(server, server.login.token)
        assert operator.get("/address").source == "setting"
        assert operator.post("/invites").url.startswith("https://set.example.test/join#")
        with refused("address_is_a_setting"):
            operator.put("/address", url=URL)


def test_a_backup_leaves_it_out_since_it_leads_to_this_computer(tmp_path):
    with Server(tmp_path / "old") as server:
        Api(server, server.login.token).put("/address", url=URL)
        backups.back_up(server.settings, tmp_path / "ally.tar")

    backups.restore(Settings(home=tmp_path / "new"), tmp_path / "ally.tar")

    with Server(tmp_path / "new") as restored:
        assert Api(restored, restored.login.token).get("/workspace").url == restored.url


def test_a_damaged_file_does_not_keep_the_server_from_starting(team, operator):
    operator.put("/address", url=URL)
    (team.server.settings.folder / "address.json").write_text("{")

    team.server.restart()

    assert operator.get("/address").source == "local"
    assert operator.put("/address", url=URL).url == URL


@pytest.mark.parametrize("keeps_host", [True, False])
def test_a_browser_there_gets_a_secure_cookie_and_live_events(
    team, operator, tunnels, phone, keeps_host
):
    tunnels.open(URL, team.server.url, keeps_host=keeps_host)
    operator.put("/address", url=URL)
    signed_in = phone.post("/sign-in/link", json={"code": team.lin.post("/me/phone-links").code})
    cookie = signed_in.headers["set-cookie"]

    async def first_event(origin):
        socket = connect(
            f"wss://ally.example.test/api/v1/events?after={before}",
            proxy=tunnels.proxy,
            ssl=ssl.create_default_context(cafile=tunnels.variables["SSL_CERT_FILE"]),
            origin=origin,
            additional_headers={"Cookie": cookie.partition(";")[0]},
        )
        async with asyncio.timeout(PATIENCE_SECONDS), socket as events:
            return parse(await events.recv())

    before = team.lin.get("/workspace").position
    phone.post(f"{team.lin.path('#general')}/messages", json={"text": "on the bus"})

    assert "; Secure" in cookie
    assert team.server.wait_for(first_event(URL)).data.text == "on the bus"
    with pytest.raises(InvalidStatus):
        team.server.wait_for(first_event(f"{URL}:8450"))
    assert phone.get("/me", headers={"Origin": f"{URL}:8450"}).status_code == 403


def test_a_browser_on_loopback_goes_on_working(team, operator):
    operator.put("/address", url=URL)
    code, here = team.lin.post("/me/sign-in-links").code, {"Origin": team.server.url}

    signed_in = team.stranger.raw("POST", "/sign-in/link", json={"code": code}, headers=here)

    cookie = signed_in.headers["set-cookie"]
    assert "Secure" not in cookie
    sent = here | {"Cookie": cookie.partition(";")[0]}
    assert team.stranger.raw("POST", "/invites", json={}, headers=sent).status_code == 200


def test_coming_from_loopback_through_a_tunnel_opens_nothing(team, operator, tunnels, phone):
    tunnels.open(URL, team.server.url, client=None, keeps_host=False)
    operator.put("/address", url=URL)
    no_password_yet = {"handle": "admin", "password": "anything"}

    assert phone.get("/address/probe").json()["client"] == "127.0.0.1"
    assert phone.post("/sign-in", json=no_password_yet).status_code == 401
    assert {phone.get(path).status_code for path in ("/me", "/metrics", "/address")} == {401}
    assert phone.post("/me/phone-links", json={}).status_code == 401
    assert phone.put("/address", json={"url": URL}).status_code == 401


@pytest.fixture
def limited(team_with, phone):
    team = team_with(rate_limit="on", failed_sign_ins_per_minute=2)
    account = {"workspace": team.name, "handle": team.omar.get("/me").handle}

    def guess(claim):
        headers = {"X-Forwarded-For": claim}
        return phone.post(
            "/sign-in", json=account | {"password": "no"}, headers=headers
        ).status_code

    return SimpleNamespace(team=team, account=account, guess=guess)


def test_guesses_through_a_proxy_do_not_lock_the_computer_out(limited, tunnels):
    team = limited.team
    tunnels.open(URL, team.server.url)
    operator_of(team).put("/address", url=URL, names_clients=True)

    assert [limited.guess("127.0.0.1") for _ in range(30)] == [401, 401] + [429] * 28
    assert team.stranger.post("/sign-in", **limited.account, password=PASSWORD).token


def test_a_client_cannot_name_itself_through_a_tunnel_that_only_passes_bytes(limited, tunnels):
    tunnels.open(URL, limited.team.server.url, client=None)
    operator_of(limited.team).put("/address", url=URL)

    assert [limited.guess(f"192.0.2.{number}") for number in range(3)] == [401, 401, 429]


def test_guesses_are_limited_however_many_addresses_they_come_from(limited, tunnels):
    team = limited.team
    tunnels.open(URL, team.server.url, client=None)

    assert [limited.guess(f"192.0.2.{number}") for number in range(21)] == [401] * 20 + [429]
    team.server.advance(MINUTE)
    assert team.stranger.post("/sign-in", **limited.account, password=PASSWORD).token


@pytest.mark.slow
def test_single_sign_on_comes_back_to_it(team, operator, provider):
    operator.put("/address", url=URL)
    sso = SingleSignOn(team, provider)
    sso.link(team.lin, "lin")

    there = {"json": {"workspace": team.name}, "headers": {"Origin": URL}}
    started = team.stranger.request("POST", "/sso/start", **there)
    back = provider.visit(started.url, "lin")

    assert back.startswith(f"{URL}/sso/")
    finished = team.stranger.post("/sso/finish", attempt=started.attempt, url=back)
    assert finished.signed_in.member.id == team.lin.id


def test_a_phones_link_needs_an_address_and_lasts_five_minutes(team, operator):
    with refused("no_address"):
        team.omar.post("/me/phone-links")
    operator.put("/address", url=URL)
    early, late = (team.omar.post("/me/phone-links") for _ in range(2))

    team.server.clock.advance(5 * MINUTE - 1)
    assert team.stranger.post("/sign-in/link", code=early.code).member.id == team.omar.id
    team.server.clock.advance(1)
    with refused("bad_link"):
        team.stranger.post("/sign-in/link", code=late.code)


def test_a_chat_apps_preview_of_a_phones_link_neither_sees_nor_spends_it(
    team, operator, tunnels, phone
):
    tunnels.open(URL, team.server.url)
    operator.put("/address", url=URL)
    link = team.lin.post("/me/phone-links")

    for method in ("HEAD", "GET"):
        assert "set-cookie" not in phone.request(method, link.url).headers

    assert link.code not in str(tunnels.heads)
    assert link.code not in str(team.lin.list("/audit"))
    assert phone.post("/sign-in/link", json={"code": link.code}).status_code == 200


def test_no_narrower_token_and_no_agent_makes_a_phones_link(team, operator):
    operator.put("/address", url=URL)
    lin, run = team.lin, team.lin.wake("#general", f"@{team.scout.handle} sign my phone in")
    narrower = [lin.with_token("send"), lin.with_token("full", "#general")]
    narrower.append(lin.with_token(expires_at="2031-01-01T00:00:00Z"))

    for holder in narrower:
        with refused("out_of_scope"):
            holder.post("/me/phone-links")
    for holder in (run.api, lin.machine.api):
        with refused("bad_token"):
            holder.post("/me/phone-links")
    assert lin.with_token().post("/me/phone-links").url.startswith(URL)


@pytest.mark.slow
def test_nothing_loads_the_qr_library_before_a_code_is_asked_for():
    script = "import sys, ally.server.serve, ally.cli.phone; sys.exit('segno' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
