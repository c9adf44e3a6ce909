"""A preview's origin: who gets in, and what passes between a browser and the dev server."""

import hashlib
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from ally.server.core.settings import MINUTE, Settings
from ally.server.tasks.previews.addresses import origin_of
from tests.kit.api import Api, refused
from tests.kit.previews import INNER_PORT, Browser, PipedServer, path_of, start, task_with_worktree
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.extra("postgres")

INNER = f"localhost:{INNER_PORT}"


@pytest.fixture
def show():
    """Starts the previews of tasks in #vault, which Omar can read."""
    with ExitStack() as stack:

        def show(team, count=1):
            lin = team.lin
            lin.channel("vault", team.omar, team.scout, private=True)
            paths = [
                path_of(task_with_worktree(lin, team.scout, "#vault")[0]) for _ in range(count)
            ]
            for path in paths:
                start(lin, path)

            def browse(person, path=paths[0]):
                stack.callback((browser := Browser(person.post(f"{path}/links").url)).close)
                return browser

            dev = stack.enter_context(PipedServer(lin.machine)).server
            return SimpleNamespace(path=paths[0], paths=paths, dev=dev, browse=browse)

        yield show


@pytest.fixture
def shown(team, show):
    return show(team)


@pytest.fixture
def browser(team, shown):
    return shown.browse(team.omar)


def is_listening(origin):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", urlsplit(origin).port)) == 0


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as trial:
        return trial.getsockname()[1]


@pytest.mark.store_matters
def test_a_link_lets_one_browser_of_a_reader_in(team, shown):
    url = team.omar.post(f"{shown.path}/links").url
    first, second = Browser(url), Browser(url)

    assert first.entry.headers["location"] == "/"
    assert first.get("/a/b?c=%20").json()["path"] == "/a/b?c=%20"
    assert first.get(url).status_code == 303
    assert (second.entry.status_code, second.get("/").status_code) == (403, 403)
    assert second.get("/", headers=team.omar.headers).status_code == 403
    assert shown.dev.asked == ["/a/b"]
    with refused("not_found"):
        team.mei.post(f"{shown.path}/links")


def test_a_link_expires_and_its_secrets_open_nothing_else(team_with, show):
    team = team_with(heartbeat_seconds=3600)
    shown = show(team)
    browser, url = shown.browse(team.omar), team.omar.post(f"{shown.path}/links").url
    name, _, secret = browser.cookie.partition("=")
    code = url.partition("code=")[2]

    for each in (secret, code):
        with refused("bad_token"):
            Api(team.server, each).get("/me")
    assert browser.get("/", headers={"Cookie": f"{name}={code}"}).status_code == 403
    assert Browser(url.replace(code, secret)).entry.status_code == 403
    team.server.advance(10 * MINUTE)
    assert Browser(url).entry.status_code == 403
    assert browser.get("/").status_code == 200


@pytest.mark.parametrize("how", ["removed", "signed out", "deactivated"])
def test_access_ends_also_for_an_open_socket(team, browser, how):
    lin, omar = team.lin, team.omar
    with browser.socket() as echo:
        if how == "removed":
            lin.remove("#vault", omar)
        elif how == "signed out":
            omar.post("/sign-out")
        else:
            lin.post(f"/members/{omar.id}/deactivate")

        assert browser.get("/").status_code == 403
        with pytest.raises(ConnectionClosed):
            echo.recv(PATIENCE_SECONDS)


def test_a_websocket_passes_with_its_subprotocol_and_close_code(browser):
    with browser.socket(subprotocols=["other", "vite-hmr"]) as echo:
        echo.send("text")
        echo.send(b"\xff")

        assert echo.subprotocol == "vite-hmr"
        assert [echo.recv(PATIENCE_SECONDS) for _ in range(2)] == ["text", b"\xff"]
        echo.close(4001)
        assert echo.protocol.close_rcvd.code == 4001
    with pytest.raises(InvalidStatus), browser.socket(additional_headers={}):
        pass


def test_the_dev_server_sees_a_local_browser_and_none_of_allys_secrets(team, browser):
    cookies = f"theme=dark; ally={team.omar.token}; ally_7700=x; {browser.cookie}; ally_preview_b=y"
    given = {"Origin": browser.origin, "Referer": f"{browser.origin}/page", "Cookie": cookies}

    answer = browser.post("/", headers=given | team.omar.headers | {"X-Forwarded-Host": "a"})

    seen = answer.json()["headers"]
    assert seen["host"] == INNER
    assert (seen["origin"], seen["referer"]) == (f"http://{INNER}", f"http://{INNER}/page")
    assert seen["cookie"] == "theme=dark"
    assert not {"authorization", "x-forwarded-host"} & seen.keys()
    own = browser.get("/", headers={"Authorization": "Bearer mine"}).json()["headers"]
    assert own["authorization"] == "Bearer mine"


def test_a_response_cannot_touch_allys_cookies_or_outlast_its_preview(browser):
    ours = ["ally=1", "ally_7700=1", " ally_7700 =1", "=ally_7700=1", "ally_preview_a=1"]
    sent = [("set-cookie", each) for each in [*ours, "cart=3; Domain=localhost; Path=/"]]
    sent += [("clear-site-data", '"*"'), ("cache-control", "public, max-age=999")]
    sent += [("strict-transport-security", "max-age=9"), ("location", f"http://{INNER}/next?a")]

    got = browser.get("/", params=sent).headers

    assert got.get_list("set-cookie") == ["cart=3; Path=/"]
    assert not {"clear-site-data", "strict-transport-security"} & got.keys()
    assert got["cache-control"] == "private, no-cache"
    assert got["location"] == f"{browser.origin}/next?a"
    assert browser.get("/worker.js", headers={"Service-Worker": "script"}).status_code == 403


def test_one_previews_page_and_cookie_reach_neither_another_nor_the_api(team, show):
    shown = show(team, count=2)
    one, other = (shown.browse(team.omar, path) for path in shown.paths)
    stolen = other.cookie.partition("=")[0] + "=" + one.cookie.partition("=")[2]

    assert one.origin != other.origin
    assert other.get("/", headers={"Cookie": stolen}).status_code == 403
    for sent in (
        {"Origin": one.origin},
        {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "script"},
    ):
        assert other.get("/", headers=sent).status_code == 403
        with refused("bad_origin"):
            team.omar.request("GET", "/me", headers=sent)
    with pytest.raises(InvalidStatus), other.socket(origin=one.origin):
        pass
    assert shown.dev.asked == []
    assert other.get("/api/v1/me").json()["path"] == "/api/v1/me"


def test_bodies_stream_whole_and_pipes_are_used_again(browser):
    body = os.urandom(3 * 2**20)

    for content in (body, iter([body[:5], body[5:]])):
        assert (
            browser.post("/", content=content).json()["digest"] == hashlib.sha256(body).hexdigest()
        )
    assert len({browser.get("/").json()["caller"] for _ in range(5)}) == 1
    with ThreadPoolExecutor(20) as pool:
        paths = [f"/{number}" for number in range(100)]
        assert [each.json()["path"] for each in pool.map(browser.get, paths)] == paths


def test_a_browser_that_stops_reading_holds_up_only_its_own_response(shown, browser):
    with browser.stream("GET", "/endless") as response:
        next(pieces := response.iter_raw())
        levels = []

        def has_stalled():
            assert browser.get("/").status_code == 200
            levels.append(shown.dev.flooded)
            return len(levels) > 10 and levels[-10] == levels[-1]

        until(has_stalled, "the dev server to be held up")
        assert shown.dev.flooded < 64 * 2**20
        assert next(pieces)
    until(lambda: "hung up" in shown.dev.asked, "the dev server to hear of it", seconds=15)


def test_only_the_previews_own_machine_opens_its_pipe(team):
    lin, path = team.lin, path_of(task_with_worktree(team.lin, team.scout)[0])
    start(lin, path)
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(Browser(lin.post(f"{path}/links").url).get, "/")
        route = f"/link/pipes/{lin.machine.expect('open_pipe').pipe_id}"

        for other in (team.stranger, lin, team.omar.machine.api):
            with pytest.raises(InvalidStatus):
                other.socket(route)
        with lin.machine.api.socket(route) as pipe:
            assert pipe.recv(PATIENCE_SECONDS).startswith(b"GET / HTTP/1.1")
            pipe.send(b"HTTP/1.0 200 OK\r\n\r\nHello")
        assert asking.result().text == "Hello"


def test_a_dev_server_or_machine_that_is_away_is_named(team, shown, browser):
    shown.dev.shutdown()
    shown.dev.server_close()
    assert browser.get("/").status_code == 502

    team.lin.machine.go_offline()
    assert "offline" in browser.get("/").text
    assert "已离线" in browser.get("/", headers={"Accept-Language": "zh-CN"}).text


def test_the_port_is_open_only_while_the_preview_runs(team, shown, browser):
    with browser.socket() as echo:
        team.lin.delete(shown.path)

        with pytest.raises(ConnectionClosed):
            echo.recv(PATIENCE_SECONDS)
    until(lambda: not is_listening(browser.origin), "the port to close")


def test_a_preview_and_its_visits_outlast_a_restart_of_the_server(team_with):
    team = team_with()
    path = path_of(task_with_worktree(team.lin, team.scout)[0])
    start(team.lin, path)
    browser = Browser(team.lin.post(f"{path}/links").url)

    team.server.restart()
    until(lambda: is_listening(browser.origin), "the port to open")

    with PipedServer(team.lin.machine.connect()):
        assert browser.get("/").status_code == 200


def test_with_every_port_in_use_the_next_preview_is_refused(team_with):
    team = team_with(preview_ports=str(free_port()))
    first, second = (path_of(task_with_worktree(team.lin, team.scout)[0]) for _ in range(2))
    start(team.lin, first)

    with refused("no_preview_port"):
        team.lin.post(second)


def test_no_link_leads_to_another_programs_port(team_with):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = str(other.getsockname()[1])
        team = team_with(preview_url="https://{id}.previews.example", preview_ports=port)
        start(team.lin, path := path_of(task_with_worktree(team.lin, team.scout)[0]))

        with refused("no_preview_port"):
            team.lin.post(f"{path}/links")
    assert team.lin.post(f"{path}/links").url


@pytest.mark.parametrize(
    ("listens_on", "ally", "origin"),
    [
        ("0.0.0.0", "http://box.lan:7700/", "http://box.lan:17701"),
        ("::", "http://[fd00::2]:7700", "http://[fd00::2]:17701"),
    ],
)
def test_another_machine_gets_a_link_on_the_host_that_it_knows(listens_on, ally, origin):
    assert origin_of(Settings(host=listens_on), SimpleNamespace(port=17701), ally) == origin


def test_a_link_is_on_the_host_that_reaches_ally_or_says_why_not(team_with, show):
    team = team_with(public_url="https://ally.example")
    links = f"{show(team).path}/links"
    local = team.server.url.replace("127.0.0.1", "localhost")

    with refused("preview_unreachable"):
        team.lin.post(links)
    here = {"Origin": local, "Host": urlsplit(local).netloc}
    assert urlsplit(team.lin.request("POST", links, headers=here).url).hostname == "localhost"


def test_behind_a_wildcard_host_previews_share_one_port(team_with, show):
    port = free_port()
    team = team_with(preview_url="https://{id}.previews.example", preview_ports=str(port))
    one, other = (urlsplit(team.lin.post(f"{path}/links").url) for path in show(team, 2).paths)

    def through_proxy(host, target, **headers):
        url = f"http://127.0.0.1:{port}{target}"
        return httpx.get(url, headers={"Host": host, **headers}, trust_env=False, verify=False)

    assert through_proxy(other.netloc, f"{one.path}?{one.query}").status_code == 403
    cookie = through_proxy(one.netloc, f"{one.path}?{one.query}").headers["set-cookie"]
    assert cookie.endswith("; Secure")
    sent = {"Cookie": cookie.partition(";")[0], "Service-Worker": "script"}
    assert through_proxy(one.netloc, "/", **sent).status_code == 200
    assert through_proxy(other.netloc, "/", **sent).status_code == 403
