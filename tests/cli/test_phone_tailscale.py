"""`ally phone` with Tailscale, which is a stand-in."""

import json

import pytest

from tests.kit.api import Api
from tests.kit.qr import scan_terminal
from tests.kit.server import Server
from tests.kit.tailscale import HOST, URL
from tests.kit.terminal import at_terminal

pytestmark = pytest.mark.slow

WIKI = "http://127.0.0.1:3000"


@pytest.fixture
def laptop(install, tailscale):
    yield install("laptop", tailscale.variables)
    assert [call for call in tailscale.changes if "funnel" in call or "reset" in call] == []


@pytest.fixture
def server(laptop):
    with Server(laptop.home.path, preview_ports="17700-17701") as server:
        yield server


def address_of(server):
    return Api(server, server.login.token).get("/address")


def test_it_shows_what_it_will_run_and_asks_first(laptop, server, tailscale):
    with at_terminal(laptop, "phone") as terminal:
        terminal.expect(r"\[y/N\]")
        terminal.type("\n")
        assert terminal.wait() == 1
    assert f"tailscale serve --bg --https=443 {server.url}" in terminal.output
    assert "add --yes" in laptop.run("phone").stderr
    assert tailscale.changes == []

    with at_terminal(laptop, "phone") as terminal:
        terminal.expect(r"\[y/N\]")
        terminal.type("y\n")
        assert terminal.wait() == 0

    assert scan_terminal(terminal.output).startswith(f"{URL}/welcome#")
    assert tailscale.served == {
        f"{HOST}:443/": server.url,
        f"{HOST}:8450/": "http://127.0.0.1:17700",
        f"{HOST}:8451/": "http://127.0.0.1:17701",
    }
    assert server.settings.remembered.preview_ports == {17700: 8450, 17701: 8451}
    assert address_of(server).tailnet


def test_a_second_time_it_only_shows_a_new_code(laptop, server, tailscale):
    laptop.run("phone", "--yes")
    before = tailscale.changes

    assert scan_terminal(laptop.run("phone").stdout).startswith(f"{URL}/welcome#")
    assert tailscale.changes == before


def test_what_is_served_while_it_asks_is_not_overwritten(laptop, server, tailscale):
    with at_terminal(laptop, "phone") as terminal:
        terminal.expect(r"\[y/N\]")
        tailscale.user_serves(443, WIKI)
        terminal.type("y\n")
        assert terminal.wait() == 1

    assert "changed meanwhile" in terminal.output
    assert tailscale.served == {f"{HOST}:443/": WIKI}


def test_the_users_entries_are_left_as_they_are_and_so_after_undo(laptop, server, tailscale):
    tailscale.user_serves(443, WIKI, funnel=True)
    tailscale.user_serves(8443, WIKI, "/wiki")
    with tailscale.editing() as config:
        config["TCP"]["8444"] = {"TCPForward": "127.0.0.1:22"}
        config["Foreground"]["session"] = {"TCP": {"8450": {"HTTPS": True}}}
    before = tailscale.state["serve"]

    done = laptop.run("phone", "--yes")

    assert "Port 443 is open to the internet by Funnel, and is left as it is" in done.stderr
    assert address_of(server).url == f"{URL}:8445"
    assert server.settings.remembered.preview_ports == {17700: 8451, 17701: 8452}
    assert laptop.run("phone", "--undo").returncode == 0
    assert tailscale.state["serve"] == before
    assert address_of(server).source == "local"


def test_an_entry_that_the_user_made_for_ally_is_used_and_never_removed(laptop, server, tailscale):
    tailscale.user_serves(10443, server.url)

    laptop.run("phone", "--yes")
    assert address_of(server).url == f"{URL}:10443"

    laptop.run("phone", "--undo")
    assert tailscale.served == {f"{HOST}:10443/": server.url}


def test_undo_spares_what_the_user_has_put_on_allys_ports_since(laptop, server, tailscale):
    laptop.run("phone", "--yes")
    tailscale.user_serves(443, WIKI, "/wiki")
    tailscale.user_serves(8450, WIKI)

    undone = json.loads(laptop.run("phone", "--undo", "--json").stdout)

    assert undone == {"forgotten": URL, "removed": [URL, f"{URL}:8451"]}
    assert tailscale.served == {f"{HOST}:443/wiki": WIKI, f"{HOST}:8450/": WIKI}


@pytest.mark.parametrize("in_foreground", [False, True])
def test_a_funnel_to_ally_is_noticed_and_left_to_the_user(laptop, server, tailscale, in_foreground):
    tailscale.user_serves(443, server.url.replace("127.0.0.1", "localhost"), funnel=True)
    if in_foreground:
        tailscale.set(serve={"Foreground": {"session": tailscale.state["serve"]}, "Web": {}})

    done = laptop.run("phone", "--yes")

    assert done.returncode == 1
    assert "Funnel is on for port 443, so anyone on the internet reaches" in done.stderr
    assert tailscale.changes == []
    assert address_of(server).source == "local"


def test_a_funnel_that_is_turned_on_later_is_kept_only_by_naming_it(laptop, server, tailscale):
    laptop.run("phone", "--yes")
    tailscale.user_serves(443, server.url, funnel=True)

    assert f"To keep it, run `ally phone --url {URL}`" in laptop.run("phone").stderr
    assert laptop.run("phone", "--url", URL).returncode == 0
    assert not address_of(server).tailnet
    assert laptop.run("phone").returncode == 0


@pytest.mark.parametrize(
    ("state", "remedy"),
    [
        ({"backend": None}, "sudo systemctl start tailscaled"),
        ({"backend": "Stopped"}, "stopped. Connect it with `tailscale up`"),
        ({"backend": "NeedsLogin"}, "logged out. Log in with `tailscale up`"),
        ({"backend": "NeedsMachineAuth"}, "Have its admin approve it"),
        ({"backend": "Starting"}, "not connected yet (Starting)"),
        ({"https": False}, "Turn on MagicDNS and HTTPS Certificates"),
        ({"operator": False}, "sudo tailscale set --operator=$USER"),
        ({"failing": ["8451"]}, "failed: port is already serving something else"),
    ],
    ids=lambda each: str(each)[:32] if isinstance(each, dict) else "",
)
def test_each_obstacle_names_its_remedy_and_nothing_stays(laptop, server, tailscale, state, remedy):
    tailscale.set(**state)

    done = laptop.run("phone", "--yes")

    assert done.returncode == 1
    assert remedy in done.stderr
    assert tailscale.served == {}
    assert not laptop.home.tailscale.exists()
    assert address_of(server).source == "local"


@pytest.mark.usefixtures("server")
def test_without_tailscale_both_ways_are_named(laptop, tmp_path):
    laptop.environment["PATH"] = str(tmp_path / "no programs")

    said = laptop.run("phone").stderr

    assert "https://tailscale.com/download" in said
    assert "ally phone --url" in said


def test_entries_are_taken_back_if_the_address_does_not_work(laptop, server, tailscale, tunnels):
    tunnels.finders.clear()

    done = laptop.run("phone", "--yes")

    assert done.returncode == 4
    assert "tailscale dns status" in done.stderr
    assert tailscale.served == {}
    assert address_of(server).source == "local"


def test_allys_own_entry_follows_it_to_another_port(laptop, tailscale):
    with Server(laptop.home.path):
        laptop.run("phone", "--yes")
    assert len(tailscale.served) == 9

    with Server(laptop.home.path) as moved:
        assert laptop.run("phone", "--yes").returncode == 0

    assert tailscale.served[f"{HOST}:443/"] == moved.url
    assert len(tailscale.served) == 9


def test_undo_works_while_the_server_is_stopped(laptop, tailscale):
    with Server(laptop.home.path):
        laptop.run("phone", "--yes")

    assert laptop.run("phone", "--undo").returncode == 0

    assert tailscale.served == {}
    with Server(laptop.home.path) as server:
        assert address_of(server).source == "local"


@pytest.mark.parametrize(
    ("away", "said"),
    [({"backend": "Stopped"}, "tailscale up"), ({"host": "work.other.test"}, "switch back")],
    ids=["stopped", "another tailnet"],
)
def test_an_undo_that_tailscale_prevents_can_be_finished_later(
    laptop, server, tailscale, away, said
):
    laptop.run("phone", "--yes")
    tailscale.set(**away)

    assert said in laptop.run("phone", "--undo").stderr
    assert address_of(server).source == "local"

    tailscale.set(backend="Running", host=HOST)
    assert laptop.run("phone", "--undo").returncode == 0
    assert tailscale.served == {}


def test_previews_that_have_an_address_get_no_entries(laptop, tailscale):
    with Server(laptop.home.path, preview_url="https://{id}.previews.test") as server:
        assert laptop.run("phone", "--yes").returncode == 0

    assert tailscale.served == {f"{HOST}:443/": server.url}


def test_only_the_servers_own_computer_serves_it(server, tailscale, install):
    elsewhere = install("elsewhere", tailscale.variables)
    elsewhere.sign_in(server.url, server.login.token)

    assert "Run `ally phone` there" in elsewhere.run("phone", "--yes").stderr
    assert tailscale.state["calls"] == []
