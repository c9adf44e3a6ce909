"""`ally phone --url`, through proxies that end TLS."""

import json
import socket
import subprocess
from contextlib import closing

import pytest

from ally.cli.reaching.qr import BLACK, WHITE
from tests.kit.api import Api
from tests.kit.internet import Authority
from tests.kit.processes import Process
from tests.kit.qr import scan_terminal
from tests.kit.server import Server
from tests.kit.team import Team
from tests.kit.terminal import at_terminal

pytestmark = pytest.mark.slow

URL = "https://ally.example.test"


@pytest.fixture
def laptop(install, tunnels):
    return install("laptop", tunnels.variables)


@pytest.fixture
def server(laptop):
    with Server(laptop.home.path) as server:
        yield server


@pytest.fixture
def admin(server):
    return Api(server, server.login.token)


def test_the_code_holds_a_link_that_signs_a_phone_in_once(laptop, server, admin, tunnels):
    tunnels.open(URL, server.url)

    done = laptop.run("phone", "--url", "HTTPS://Ally.Example.test:443/")

    link = scan_terminal(done.stdout)
    assert done.stdout.endswith(f"\n{link}\n")
    assert link.startswith(f"{URL}/welcome#")
    assert "signs in as @admin, once" in done.stderr
    assert admin.post("/invites").url.startswith(f"{URL}/join#")
    assert server.login.token not in str(tunnels.heads)
    with tunnels.client(base_url=f"{URL}/api/v1", headers={"Origin": URL}) as phone:
        code = {"code": link.partition("#")[2]}
        assert phone.post("/sign-in/link", json=code).status_code == 200
        assert phone.get("/me").json()["handle"] == "admin"
        assert phone.post("/sign-in/link", json=code).status_code == 401


def test_at_a_terminal_the_code_is_dark_on_light_whatever_the_theme(laptop, server, tunnels):
    tunnels.open(URL, server.url)

    with at_terminal(laptop, "phone", "--url", URL) as terminal:
        assert terminal.wait() == 0

    assert f"\x1b[38;5;{WHITE}m\x1b[48;5;{BLACK}m████" in terminal.output
    assert scan_terminal(terminal.output) == terminal.link


def test_a_terminal_that_cannot_draw_the_code_still_gets_the_link(install, server, tunnels):
    tunnels.open(URL, server.url)
    old = install("old", tunnels.variables | {"PYTHONIOENCODING": "latin-1"})
    old.sign_in(server.url, server.login.token)

    process = old.start("phone", "--url", URL)

    assert process.wait() == 0
    assert "cannot draw the QR code" in process.output
    assert process.link.startswith(URL)


def test_later_it_checks_the_remembered_address_and_shows_a_new_code(laptop, server, tunnels):
    tunnels.open(URL, server.url)
    first = json.loads(laptop.run("phone", "--url", URL, "--json").stdout)
    assert first["address"]["source"] == "remembered"

    second = json.loads(laptop.run("phone", "--json").stdout)
    assert second["url"].startswith(f"{URL}/welcome#")
    assert second["url"] != first["url"]

    tunnels.shut(URL)
    gone = laptop.run("phone")
    assert gone.returncode == 4
    assert "give the new one in --url" in gone.stderr
    assert gone.stdout == ""


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (None, "No answer from"),
        ({"answer": "302 Found\r\nLocation: https://login.example.test"}, "a login of its own"),
        ({"answer": "401 Unauthorized\r\nWWW-Authenticate: Basic"}, "a login of its own"),
        ({"answer": "200 OK\r\nContent-Type: text/html"}, "Something other than Ally"),
        ({"answer": "502 Bad Gateway"}, "Have it pass requests to http://127.0.0.1:"),
        ({"websockets": False}, "passes no WebSockets"),
    ],
    ids=["nothing", "redirect", "password", "page", "no backend", "no sockets"],
)
def test_an_address_that_a_phone_could_not_use_is_not_remembered(
    laptop, server, admin, tunnels, options, said
):
    if options:
        tunnels.open(URL, server.url, **options)

    done = laptop.run("phone", "--url", URL)

    assert done.returncode == 4
    assert said in done.stderr
    assert admin.get("/address").source == "local"


def test_a_copy_of_this_server_is_another_server(laptop, server, admin, tunnels, install):
    twin = install("twin")
    assert laptop.run("backup", "--server-only", laptop.folder / "ally.tar").returncode == 0
    assert twin.run("restore", laptop.folder / "ally.tar").returncode == 0

    with Server(twin.home.path) as other:
        tunnels.open(URL, other.url)
        done = laptop.run("phone", "--url", URL)

    assert done.returncode == 4
    assert "reaches another Ally server" in done.stderr
    assert admin.get("/address").source == "local"


def test_a_certificate_that_is_not_trusted_is_named(laptop, server, admin, tunnels):
    tunnels.open(URL, server.url)
    del laptop.environment["SSL_CERT_FILE"]

    assert "in SSL_CERT_FILE" in laptop.run("phone", "--url", URL).stderr
    assert admin.get("/address").source == "local"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--url", "http://ally.example.test"], "has to be https"),
        (["--url", f"{URL}/ally"], "takes no path"),
        (["--url", ""], "has to be https"),
        (["--url", URL, "--preview-url", "https://previews.test"], "needs {id} or {port}"),
        (["--preview-url", "https://{id}.previews.test"], "goes with --url"),
        (["--url", URL, "--undo"], "not both"),
    ],
    ids=str,
)
def test_what_cannot_be_an_address_is_refused_uncalled(laptop, server, tunnels, arguments, said):
    tunnels.open(URL, server.url)

    done = laptop.run("phone", *arguments)

    assert done.returncode == 2
    assert said in done.stderr
    assert tunnels.heads == []


@pytest.mark.parametrize(("client", "believed"), [("100.64.0.7", True), (None, False)])
def test_it_finds_out_whether_the_proxy_names_its_clients(
    laptop, server, tunnels, client, believed
):
    tunnels.open(URL, server.url, client=client)

    assert laptop.run("phone", "--url", URL).returncode == 0

    assert server.settings.remembered.names_clients is believed


def test_socat_will_do_and_its_address_on_loopback_is_said_to_be_so(laptop, server, tmp_path):
    authority = Authority(tmp_path / "socat")
    authority.context_for("localhost")
    laptop.environment |= authority.variables
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    near = f"OPENSSL-LISTEN:{port},bind=127.0.0.1,fork,verify=0,cert={tmp_path}/socat/host.pem"
    command = ["socat", "-d", "-d", near, f"TCP:127.0.0.1:{server.settings.port}"]

    with closing(Process(command, tmp_path / "socat.log", stdin=subprocess.DEVNULL)) as socat:
        socat.expect("listening on")
        done = laptop.run("phone", "--url", f"https://localhost:{port}")

    assert scan_terminal(done.stdout).startswith(f"https://localhost:{port}/welcome#")
    assert "works only on this computer" in done.stderr
    assert not server.settings.remembered.names_clients


def test_the_setting_wins_and_the_user_is_told(laptop, tunnels):
    with Server(laptop.home.path, public_url=URL) as server:
        tunnels.open("https://other.example.test", server.url)
        other = laptop.run("phone", "--url", "https://other.example.test")
        unreached = laptop.run("phone")
        tunnels.open(URL, server.url)
        same = laptop.run("phone", "--url", URL)

    assert other.returncode == 1
    assert f"ALLY_PUBLIC_URL={URL}, which wins" in other.stderr
    assert "Warning: No answer" in unreached.stderr
    assert "which wins" in same.stderr
    assert "Warning" not in same.stderr
    assert scan_terminal(same.stdout).startswith(f"{URL}/welcome#")
    assert not laptop.home.address.exists()


def test_a_setting_on_loopback_is_named_as_what_keeps_a_phone_out(laptop):
    with Server(laptop.home.path, public_url="http://127.0.0.1:7700"):
        done = laptop.run("phone")

    assert done.returncode == 1
    assert "ALLY_PUBLIC_URL=http://127.0.0.1:7700, which wins. No phone reaches" in done.stderr


def test_a_teammate_gets_a_code_of_their_own_and_sets_nothing(laptop, server, tunnels, install):
    tunnels.open(URL, server.url)
    omars = install("omar", tunnels.variables)
    with closing(Team(server)) as team:
        omars.sign_in(server.url, team.omar.token)

    assert "Run `ally phone` there, as its admin" in omars.run("phone").stderr
    assert "Only an admin" in omars.run("phone", "--url", URL).stderr
    assert laptop.run("phone", "--url", URL).returncode == 0
    assert "Only an admin" in omars.run("phone", "--undo").stderr
    assert "signs in as @omar" in omars.run("phone").stderr


def test_single_sign_on_is_said_to_need_the_new_address(laptop, server, admin, tunnels, provider):
    admin.put("/sso", **provider.register(admin.get("/sso").redirect_uri))
    tunnels.open(URL, server.url)

    done = laptop.run("phone", "--url", URL)

    assert f"register {URL}/sso/{admin.get('/workspace').id}" in done.stderr


def test_after_a_restart_this_computer_needs_no_tunnel_and_no_log_has_the_code(laptop, tunnels):
    first = laptop.serve()
    tunnels.open(URL, laptop.url)
    code = json.loads(laptop.run("phone", "--url", URL, "--json").stdout)["url"].partition("#")[2]
    with tunnels.client() as phone:
        assert phone.post(f"{URL}/api/v1/sign-in/link", json={"code": code}).status_code == 200
    first.stop()

    second = laptop.serve()

    assert second.link.startswith(f"{laptop.url}/welcome#")
    assert f"running at {laptop.url}\nOther devices reach it at {URL}\n" in second.output
    assert code not in first.output
    files = [each for each in laptop.home.path.rglob("*") if each.is_file()]
    assert [each for each in files if code.encode() in each.read_bytes()] == []


def test_undo_forgets_the_address(laptop, server, admin, tunnels):
    tunnels.open(URL, server.url)
    laptop.run("phone", "--url", URL)

    undone = laptop.run("phone", "--undo", "--json")

    assert json.loads(undone.stdout) == {"forgotten": URL, "removed": []}
    assert admin.get("/workspace").url == server.url
    assert laptop.run("phone", "--undo").stdout == "There is nothing to undo.\n"
