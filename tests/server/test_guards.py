"""Safe by default: origins, tokens, limits, and input that must never give a 500."""

import pytest
from websockets.exceptions import InvalidStatus

from tests.kit.api import Api, refused
from tests.kit.team import PASSWORD

pytestmark = pytest.mark.extra("postgres")

JSON = {"Content-Type": "application/json"}


def browser_cookie(team):
    code = team.lin.post("/me/sign-in-links").code
    origin = {"Origin": team.server.url}
    response = team.stranger.raw("POST", "/sign-in/link", json={"code": code}, headers=origin)
    return response.headers["set-cookie"]


def test_a_persons_token_opens_neither_the_link_nor_the_tools(team):
    with team.lin.socket("/link") as socket:
        assert '"bad_token"' in socket.recv(20)
    with refused("stale_attempt", 401):
        team.lin.post("/attempt/mcp")


def test_the_cookie_is_guarded_and_works_only_from_our_origin(team):
    cookie = browser_cookie(team)
    sent = {"Cookie": cookie.partition(";")[0]}
    assert "HttpOnly" in cookie
    assert "SameSite=lax" in cookie

    def invite(**origin):
        return team.stranger.raw("POST", "/invites", json={}, headers=sent | origin).status_code

    assert invite(Origin=team.server.url) == 200
    assert [invite(), invite(Origin="null"), invite(Origin="http://127.0.0.1:1")] == [403] * 3
    team.stranger.socket("/events", additional_headers=sent, origin=team.server.url).close()
    with pytest.raises(InvalidStatus):
        team.stranger.socket("/events", additional_headers=sent, origin="https://other.example")


def test_a_cookie_that_a_page_on_another_port_adds_signs_nobody_else_in(team):
    real = browser_cookie(team).partition(";")[0]
    name = real.partition("=")[0]

    def me(*cookies):
        return team.stranger.raw("GET", "/me", headers={"Cookie": "; ".join(cookies)})

    for made_up in (f"{name}=junk", f"{name}=ally_{'0' * 24}_{'0' * 48}"):
        assert me(made_up, real).json()["id"] == team.lin.id
        assert me(real, made_up).json()["id"] == team.lin.id
    assert me(real, f"{name}={team.omar.token}").status_code == 401


def test_another_origins_page_cannot_read_the_api_but_a_person_can_follow_its_link(team):
    def status(path="/api/v1/me", **fetch):
        sent = {f"Sec-Fetch-{name}": value for name, value in fetch.items()} | team.lin.headers
        return team.server.http.get(team.server.url + path, headers=sent).status_code

    assert status(site="same-origin", dest="empty") == 200
    assert status(site="same-site", dest="image") == 403
    assert status(site="same-site", dest="iframe", user="?1") == 403
    assert status(site="same-site", dest="document") == 403
    assert status(site="cross-site", dest="document", user="?1") == 200
    assert status("/inbox", site="cross-site", dest="document") != 403


def test_behind_a_tls_proxy_links_and_origins_use_the_public_url(team_with):
    team = team_with(public_url="https://ally.example/")
    link = team.lin.post("/me/sign-in-links")

    response = team.stranger.raw(
        "POST",
        "/sign-in/link",
        json={"code": link.code},
        headers={"Origin": "https://ally.example"},
    )

    assert link.url == f"https://ally.example/welcome#{link.code}"
    assert "Secure" in response.headers["set-cookie"]


def test_pages_carry_a_strict_policy(team):
    policy = team.server.http.get(team.server.url).headers["content-security-policy"]

    assert "default-src 'none'; script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy


def test_secret_files_are_private(team):
    folder = team.server.settings.folder

    assert folder.stat().st_mode & 0o777 == 0o700
    secrets = [folder / "admin.json", *folder.glob("ally.db"), *folder.glob("ally.db-*")]
    assert {path.stat().st_mode & 0o777 for path in secrets} == {0o600}


def test_input_at_a_limit_works_and_past_it_is_refused(team_with):
    team = team_with(max_file_bytes=1000)
    lin, messages = team.lin, f"{team.lin.path('#general')}/messages"

    assert lin.send("#general", "x" * 65_536).seq == 1
    with refused("message_too_long", 413):
        lin.send("#general", "长" * 21_846)
    with refused("body_too_large", 413):
        lin.send("#general", "x" * 2**20)
    with refused("body_too_large", 413):
        lin.request("POST", messages, content=iter([b" " * 2**20, b"{}"]), headers=JSON)

    assert lin.upload("a", bytes(1000)).size == 1000
    for content in (bytes(1001), iter([bytes(600)] * 2)):
        with refused("file_too_large", 413):
            lin.upload("a", content)
    assert list((team.server.settings.folder / "uploads").iterdir()) == []

    assert len(lin.messages("#general", limit=200)) == 1
    with refused("bad_limit"):
        lin.messages("#general", limit=201)


def test_writes_and_failed_sign_ins_are_rate_limited(team_with):
    team = team_with(rate_limit="on", write_burst=5, failed_sign_ins_per_minute=2)
    omar, general = team.omar, team.lin.conversation("#general")

    for _ in range(5):
        omar.send(general, "quick")
    with refused("rate_limited", 429):
        omar.send(general, "too quick")
    team.lin.send(general, "unaffected")

    def sign_in(password):
        return team.stranger.post("/sign-in", handle="omar", password=password, workspace=team.name)

    for why in ("bad_sign_in", "bad_sign_in", "rate_limited"):
        with refused(why):
            sign_in("wrong")
    with refused("rate_limited"):
        sign_in(PASSWORD)

    team.server.advance(60)
    assert Api(team.server, sign_in(PASSWORD).token).post(
        f"{omar.path(general)}/messages", text="a"
    )


@pytest.mark.parametrize(
    "body",
    [
        rb'{"text": "a\u0000b"}',
        rb'{"text": "\ud800"}',
        rb'{"\ud800": 1}',
        rb'{"text": "a", "client_id": "\udfff"}',
        rb'{"text": "a", "file_ids": ["\u0000"]}',
        b'{"text": ' + b"9" * 5000 + b"}",
        b'{"text": NaN}',
        b"[" * 100_000,
        b'{"text": "a", "x": ' + b"[" * 900 + b"]" * 900 + b"}",
        b"\xff\xfe{",
        b"null",
        b"",
    ],
    ids=range(12),
)
def test_a_bad_body_gets_a_clear_refusal(team, body):
    path = f"{team.lin.path('#general')}/messages"

    response = team.lin.raw("POST", path, content=body, headers=JSON)

    assert response.status_code in (400, 422)
    assert response.json()["error"]["message"]
    assert team.lin.messages("#general") == []


def test_a_bad_address_gets_a_clear_refusal(team):
    messages = f"{team.lin.path('#general')}/messages"

    for path, status in [
        ("/messages/a%00b", 422),
        ("/runs?agent_id=%00", 422),
        ("/messages/%ed%a0%80", 404),
        (f"{messages}?before={'9' * 30}", 422),
        (f"{messages}?after=-1", 422),
        (f"{messages}?limit={'9' * 30}", 422),
        ("/no/such/route", 404),
        ("/invites", 405),
    ]:
        response = team.lin.raw("GET", path)
        assert (response.status_code, "error" in response.json()) == (status, True), path
