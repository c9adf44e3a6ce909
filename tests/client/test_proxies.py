"""Proxy variables as people really set them."""

import asyncio
import os
from contextlib import closing

import httpx
import pytest

from ally.client import Client
from ally.daemon.forges.connect import forge_client
from ally.proxies import ProxiedTransport, UnusableProxy, proxy_for
from tests.kit.internet import Internet

PROXY = "http://proxy.test:3128"


@pytest.fixture
def shell(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return lambda **variables: [monkeypatch.setenv(*each) for each in variables.items()]


@pytest.mark.parametrize(
    ("exempt", "direct", "proxied"),
    [
        ("fd00::/8", "https://[fd12::7]:7700", "https://[2001:db8::7]"),
        ("[fd00::1]:7700", "ws://[fd00::1]:7700", "ws://[fd00::1]:7701"),
        ("10.0.0.0/8, fd00::/8", "http://10.1.2.3", "http://192.0.2.1"),
        (".corp.test", "wss://ally.corp.test", "wss://notcorp.test"),
        ("*.Corp.test ,", "https://ally.CORP.test.", "https://corp.test.example"),
        ("corp.test:443", "https://corp.test", "https://corp.test:8443"),
        ("<local>,::,[,http://corp.test/", "https://corp.test", "https://other.test"),
        ("", "http://[::1]:7700", "http://ally.test"),
    ],
)
def test_no_proxy_exempts_what_it_names(shell, exempt, direct, proxied):
    shell(ALL_PROXY=PROXY, NO_PROXY=exempt)

    assert proxy_for(direct) is None
    assert proxy_for(proxied) == PROXY


@pytest.mark.parametrize(
    ("written", "used"),
    [
        ("proxy.test:3128 ", PROXY),
        ("socks://proxy.test/", "socks5h://proxy.test:1080"),
        ("SOCKS5://lin:a%40b@[fd00::1]:7", "socks5h://lin:a%40b@[fd00::1]:7"),
    ],
)
def test_a_proxy_is_understood_however_it_is_written(shell, written, used):
    shell(HTTPS_PROXY=written, ALL_PROXY="unused://")

    assert proxy_for("wss://ally.test") == used


@pytest.mark.parametrize("written", ["socks4://lin:hush@proxy.test", "http://lin:hush@proxy:port"])
def test_an_unusable_proxy_is_named_only_where_it_is_needed(shell, written):
    shell(ALL_PROXY=written, NO_PROXY="corp.test")

    assert proxy_for("https://corp.test") is None
    with pytest.raises(UnusableProxy, match="ALL_PROXY") as caught:
        proxy_for("https://ally.test")
    assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    "make_client", [forge_client, lambda: httpx.AsyncClient(transport=ProxiedTransport())]
)
def test_a_request_takes_the_proxy_whatever_the_other_variables_hold(shell, tmp_path, make_client):
    async def fetch():
        async with make_client() as http:
            return (await http.get("https://forge.example.test/version")).json()

    with Internet(tmp_path) as internet:
        internet.routes["forge.example.test/version"] = lambda call: {"version": 1}
        shell(**internet.variables | {"no_proxy": "fd00::/8", "ALL_PROXY": "socks://127.0.0.1:9"})

        assert asyncio.run(fetch()) == {"version": 1}


@pytest.mark.slow
def test_an_exempt_server_is_reached_by_commands_events_and_the_daemon(served, install, shell):
    team = served("team")
    url = team.url.replace("127.0.0.1", "127.1")  # Loopback to the resolver, and a name to Ally.
    variables = {"ALL_PROXY": "socks://127.0.0.1:9", "NO_PROXY": "fd00::/8,127.1"}
    laptop = install("laptop", variables)
    shell(**variables)

    signed_in = laptop.run("login", url, "--token", team.login.token)

    assert signed_in.returncode == 0, signed_in.stderr
    laptop.daemon()
    with closing(laptop.client().events(after=0, retry_seconds=0)) as frames:
        assert next(frames)


def test_events_come_through_a_proxy_that_ends_tls(served, tunnels, shell):
    team = served("team")
    tunnels.open("https://ally.example.test", team.url)
    shell(**tunnels.variables)

    with Client("https://ally.example.test", team.login.token) as client:
        for _ in range(20):
            with closing(client.events(after=0, retry_seconds=0)) as frames:
                assert next(frames).position == 1
