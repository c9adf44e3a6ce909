"""Previews at a remembered address, each on an origin of its own."""

import os
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from tests.kit.api import Api, refused
from tests.kit.previews import Browser, PipedServer, path_of, start, task_with_worktree

pytestmark = pytest.mark.extra("postgres")

URL = "https://ally.example.test"
BY_PORT, BY_NAME = URL + ":{port}", "https://{id}.previews.test"
# Each worker has ten ports of its own, since these tests name the ones that they need.
FIRST = 17000 + 10 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
PASSED = FIRST + 3


@pytest.fixture
def team(team_with):
    return team_with(preview_ports=f"{FIRST}-{FIRST + 9}")


def remember(team, url=URL, **previews):
    Api(team.server, team.server.login.token).put("/address", url=url, **previews)


def started(team):
    start(team.lin, path := path_of(task_with_worktree(team.lin, team.scout)[0]))
    return f"{path}/links"


def link_for_phone(team, links):
    return team.lin.request("POST", links, headers={"Origin": URL}).url


def origin_of(link):
    return f"https://{urlsplit(link).netloc}"


def test_a_preview_gets_a_port_that_the_proxy_passes_and_none_of_allys_cookies(team, tunnels):
    remember(team, preview_url=BY_PORT, preview_ports={PASSED: 8450})
    tunnels.open(URL, team.server.url)
    identity = [("tailscale-user-login", "lin@example.test")]
    tunnels.open(f"{URL}:8450", f"http://127.0.0.1:{PASSED}", adds=identity)
    links = started(team)

    with PipedServer(team.lin.machine), tunnels.client(follow_redirects=True) as phone:
        code = {"code": team.lin.post("/me/phone-links").code}
        phone.post(f"{URL}/api/v1/sign-in/link", json=code, headers={"Origin": URL})
        page = phone.get(link_for_phone(team, links))
        phone.get(f"{URL}:8450/", params={"set-cookie": "ally=planted"})

        assert page.url == f"{URL}:8450/"
        assert "ally=" in page.request.headers["cookie"]
        assert page.json()["headers"].keys().isdisjoint({"cookie", "tailscale-user-login"})
        assert phone.get(f"{URL}/api/v1/me").json()["handle"] == "lin"


def test_one_on_a_port_that_is_not_passed_says_so_and_opens_on_the_computer(team):
    remember(team, preview_url=BY_PORT, preview_ports={PASSED: 8450})
    first, second = started(team), started(team)

    assert link_for_phone(team, first).startswith(f"{URL}:8450/")
    with refused("preview_port_not_passed"):
        link_for_phone(team, second)
    assert team.lin.post(second).url.startswith("http://127.0.0.1:")


def test_previews_that_run_already_get_names_there_and_keep_their_ports_here(team, tunnels):
    links = [started(team), started(team)]
    remember(team, preview_url=BY_NAME)

    with ExitStack() as stack:
        stack.enter_context(PipedServer(team.lin.machine))
        phone = stack.enter_context(tunnels.client(follow_redirects=True))
        one, other = (link_for_phone(team, each) for each in links)
        for link in (one, other):
            tunnels.open(link, f"http://127.0.0.1:{FIRST}")

        assert phone.get(one).json()["path"] == "/"
        assert phone.get(origin_of(other)).status_code == 403
        assert phone.get(other).json()["path"] == "/"
        for each in links:
            stack.callback((here := Browser(team.lin.post(each).url)).close)
            assert here.origin.startswith("http://127.0.0.1:")
            assert here.get("/").status_code == 200


def test_a_command_that_comes_through_the_proxy_gets_a_link_there(team):
    remember(team, preview_url=BY_PORT)

    link = team.lin.request("POST", started(team), headers={"X-Forwarded-For": "100.64.0.7"})

    assert link.url.startswith(f"{URL}:{FIRST // 10}")


def test_with_no_address_for_previews_the_remedy_is_named(team):
    remember(team)

    with refused("preview_unreachable") as refusal:
        link_for_phone(team, started(team))

    assert "--preview-url" in refusal.value.message


def test_no_preview_can_be_given_allys_own_origin(team):
    with refused("preview_on_own_origin"):
        remember(team, f"{URL}:{PASSED}", preview_url=BY_PORT)
    with refused("preview_on_own_origin"):
        remember(team, preview_url=BY_PORT, preview_ports={PASSED: 443})
    for template in (URL, URL + "/{id}", "http://{id}.previews.test", "https://{id}@a.test"):
        with refused("bad_request"):
            remember(team, preview_url=template)


def test_the_setting_for_previews_wins(team_with):
    team = team_with(preview_url="https://{id}.set.test", preview_ports=str(FIRST))

    with refused("address_is_a_setting"):
        remember(team, preview_url=BY_NAME)
    remember(team)

    assert origin_of(link_for_phone(team, started(team))).endswith(".set.test")
