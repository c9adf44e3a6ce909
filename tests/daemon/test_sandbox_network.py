"""Which hosts a command in the sandbox reaches, and who is asked."""

import asyncio
import re
import socket
import sys
import threading
from pathlib import Path

import pytest

from ally.daemon.core.hosts import Host
from ally.daemon.hosting import approver
from ally.daemon.projects.allowances import AllowanceStore
from ally.home import write_private_file
from tests.kit.package_index import PackageIndex
from tests.kit.postgres import Cluster
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.slow

CURL = "curl --silent --show-error"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture
def owners_proxy(index, environment):
    """It answers for every host itself, so no name is looked up and nothing leaves the machine."""
    url = f"http://lin:pass%20word@127.0.0.1:{index.port}"
    environment.update(HTTP_PROXY=url, HTTPS_PROXY=url)
    return index


def test_a_later_command_reaches_a_server_that_an_earlier_one_started(box, folder):
    (folder / "page").write_text("served")
    run, port = box(), free_port()

    run.run(f"python3 -m http.server --bind 127.0.0.1 {port} >/dev/null 2>&1 &")

    until(lambda: run.run(f"{CURL} localhost:{port}/page") == "served", "the server")
    assert run.run(f"{CURL} --noproxy '' 127.0.0.1:{port}/page") == "served"
    assert run.asked == []
    assert not box().succeeds(f"{CURL} localhost:{port}/page")


def test_a_host_that_one_run_has_remembered_no_longer_waits_in_the_others(box, index):
    waiting = box(decision=None)
    fetching = waiting.start(f"{CURL} {index.url}")
    until(lambda: waiting.asked, "its request")

    assert box(decision="allow_project").run(f"{CURL} {index.url}") == "welcome"

    assert fetching.communicate(timeout=PATIENCE_SECONDS)[0] == "welcome"


def test_a_service_of_the_owners_is_one_approval_and_is_remembered_if_they_say_so(box, home, index):
    thrice = f"{CURL} {index.url} & {CURL} localhost:{index.port}; wait; {CURL} {index.url}"
    host = f"localhost:{index.port}"

    denied = box()
    assert "welcome" not in denied.run(thrice)
    assert (denied.hosts_asked, index.seen) == ([host], [])

    for decision in ("allow_once", "allow_project"):
        allowed = box(decision=decision)
        assert allowed.run(thrice) == "welcome" * 3
        assert allowed.hosts_asked == [host]

    later = box()
    assert later.run(thrice) == "welcome" * 3
    assert later.asked == []
    with AllowanceStore(home, "project").editing() as allowed:
        allowed.hosts.remove(host)
    assert "welcome" not in later.run(thrice)


def test_a_service_that_starts_during_the_run_is_found(box):
    run = box(decision="allow_once")
    assert run.succeeds("true")

    with PackageIndex() as late:
        assert run.run(f"{CURL} {late.url}") == "welcome"

    assert run.succeeds(f"python3 -c 'import socket; socket.create_server((\"\", {late.port}))'")


@pytest.mark.parametrize("rights", [{"permission": "read_only"}, {"guest": True}], ids=str)
def test_a_reader_reaches_no_host_whatever_is_allowed(box, home, owners_proxy, rights):
    for host in ("localhost", "index.example"):
        AllowanceStore(home, "project").remember(host=host)
    run = box(**rights, decision="allow_once")

    run.run(f"{CURL} {owners_proxy.url}; {CURL} http://index.example")

    assert (run.asked, owners_proxy.seen) == ([], [])


@pytest.mark.parametrize("source", ["remembered", "setting"])
def test_allys_public_address_is_never_reached_either(box, home, owners_proxy, monkeypatch, source):
    if source == "remembered":
        write_private_file(home.address, '{"url": "https://ally.example"}')
    else:
        monkeypatch.setenv("ALLY_PUBLIC_URL", "https://ally.example/")
    run = box(decision="allow_once")

    assert "403" in run.run(f"{CURL} https://ally.example")
    assert (run.asked, owners_proxy.seen) == ([], [])

    run.run(f"{CURL} https://other.example")
    assert run.hosts_asked == ["other.example:443"]


def test_a_public_address_that_no_server_could_have_stops_no_run(box, monkeypatch):
    monkeypatch.setenv("ALLY_PUBLIC_URL", "ally.example")

    assert "it ran" in box().run("echo it ran")


def test_allys_own_port_is_never_forwarded_under_any_name(box, home, index, monkeypatch):
    def own_name(host, port, *more, **options):
        assert host in ("mine.example", "127.0.0.1")
        return look_up("127.0.0.1", port, *more, **options)

    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", own_name)
    for host in ("localhost", "mine.example"):
        AllowanceStore(home, "project").remember(host=host)
    names = ["localhost", "127.0.0.1", "127.0.0.2", "[::1]", "a.localhost", "mine.example"]
    calls = [f"{CURL} {way} {name}:{index.port}" for name in names for way in ("", "--noproxy ''")]

    ours = box(server_url=index.url, decision="allow_once", loop=asyncio.new_event_loop())
    assert "Ally's own server" in ours.run("; ".join(calls))
    assert (ours.asked, index.seen) == ([], [])

    assert box(loop=asyncio.new_event_loop()).run(calls[-1]) == "welcome"


def test_a_name_that_leads_to_loopback_is_asked_about_as_that(box, home, index, monkeypatch):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *a, **k: look_up("127.0.0.1", *a, **k))
    AllowanceStore(home, "project").remember(host="mine.example")
    run = box(loop=asyncio.new_event_loop())

    assert "not allowed" in run.run(f"{CURL} mine.example:{index.port}")
    assert run.hosts_asked == [f"localhost:{index.port}"]


def test_network_allow_counts_once_approved_and_any_other_host_is_named(box, folder, owners_proxy):
    (folder / "ally.toml").write_text('network.allow = ["*.Index.example", "plain.example:80"]')

    unapproved = box()
    assert "not allowed to reach a.index.example:80" in unapproved.run(f"{CURL} a.index.example")
    assert unapproved.asked[0].command.splitlines() == [
        'network.allow has "*.index.example"',
        'network.allow has "plain.example:80"',
    ]
    box(decision="allow_once")

    run = box()
    assert run.run(f"{CURL} a.index.example:81; {CURL} plain.example") == "welcome" * 2
    assert run.asked == []
    run.run(f"{CURL} index.example; {CURL} https://plain.example; {CURL} evilindex.example")
    assert run.hosts_asked == ["index.example:80", "plain.example:443", "evilindex.example:80"]
    assert len(owners_proxy.seen) == 2


def test_behind_the_owners_proxy_its_login_is_added_outside_the_sandbox(box, owners_proxy):
    run = box(decision="allow_once")

    assert run.run(f"{CURL} --proxytunnel index.example:443") == "welcome"
    assert (
        run.run(f"head -c 3M /dev/zero | {CURL} --data-binary @- index.example") == "3145728 bytes"
    )

    tunnel, inner, post = owners_proxy.seen
    assert tunnel[0] == "CONNECT index.example:443 HTTP/1.1"
    assert post[0] == "POST http://index.example/ HTTP/1.1"
    assert tunnel[1]["proxy-authorization"] == "Basic bGluOnBhc3Mgd29yZA=="
    assert post[1]["proxy-authorization"] == tunnel[1]["proxy-authorization"]
    assert "proxy-authorization" not in inner[1]
    assert "pass" not in run.run("env | grep -i proxy")


def test_behind_a_socks_proxy_the_name_is_passed_on(box, environment):
    def serve():
        with listener.accept()[0] as caller:
            caller.recv(99)
            caller.sendall(b"\5\0")
            name = caller.recv(99)[5:-2]
            caller.sendall(b"\5\0\0\1" + bytes(6))
            caller.recv(999)
            caller.sendall(b"HTTP/1.0 200 OK\r\n\r\n" + name)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        environment["ALL_PROXY"] = f"socks5h://127.0.0.1:{listener.getsockname()[1]}"
        threading.Thread(target=serve, daemon=True).start()

        assert box(decision="allow_once").run(f"{CURL} index.example") == "index.example"


def test_a_second_request_cannot_ride_on_an_allowed_ones_connection(box, home, owners_proxy):
    AllowanceStore(home, "project").remember(host="index.example")
    both = r"GET http://%s/ HTTP/1.1\r\nHost: other.example\r\n\r\n"
    connect = "exec 3<>/dev/tcp/127.0.0.1/${HTTP_PROXY##*:}"
    send = f"{connect}; printf '{both}' index.example other.example"

    assert box().run(f"{send} >&3; cat <&3").count("welcome") == 1
    [(_, headers)] = owners_proxy.seen
    assert headers["host"] == "index.example"


def test_pip_and_npm_install_behind_a_proxy_that_their_own_files_name(
    box, folder, tmp_path, owners_proxy
):
    (tmp_path / ".npmrc").write_text(f"proxy={owners_proxy.url}\nregistry=http://index.example/\n")
    (tmp_path / ".pip").mkdir()
    (tmp_path / ".pip/pip.conf").write_text(f"[global]\nproxy = {owners_proxy.url}\n")
    (folder / "package.json").write_text("{}")
    source = "--index-url http://index.example/simple --trusted-host index.example"
    run = box(decision="allow_once")
    run.sandbox.commands.let_read(Path(sys.prefix))

    printed = run.run(f"{sys.executable} -m pip install --target lib {source} greeting")
    printed += run.run("npm install --no-audit greeting")

    assert (folder / "lib/greeting.py").exists(), printed
    assert (folder / "node_modules/greeting/package.json").exists(), printed
    assert run.hosts_asked == ["index.example:80"]


@pytest.mark.postgres
def test_psql_reaches_the_owners_database_as_plain_tcp(box):
    with Cluster(port=(port := free_port())):
        run = box(decision="allow_once")

        assert run.run(f"psql -h localhost -p {port} -U ally postgres -Atc 'select 6 * 7'") == "42"
        assert run.hosts_asked == [f"localhost:{port}"]


def test_only_a_host_that_a_command_has_waited_for_holds_up_the_end(box, owners_proxy, monkeypatch):
    index = owners_proxy

    def give_up_on(url):
        before, waiting = len(run.asked), run.start(f"{CURL} {url}")
        until(lambda: len(run.asked) > before, "the request")
        waiting.kill()
        waiting.communicate()

    run = box(decision=None)
    monkeypatch.setattr(approver, "NEEDED_SECONDS", 3600)
    give_up_on("telemetry.example")
    monkeypatch.setattr(approver, "NEEDED_SECONDS", 0)
    give_up_on(index.url)
    until(lambda: not re.search(" 0[18] ", run.run("cat /proc/net/tcp")), "both to be closed")

    run.decision = "allow_once"

    assert run.wait_for(run.approver.allowed_too_late()) == [Host("localhost", index.port)]
    assert index.seen == []


def test_a_flood_of_hosts_raises_a_bounded_number_of_approvals(box, owners_proxy):
    run = box()

    run.run(f"{CURL} 'host[1-{approver.MOST_HOSTS_ASKED + 5}].example'")

    assert len(run.asked) == approver.MOST_HOSTS_ASKED
