"""`ally slack setup`: the manifest, and naming what is wrong with the tokens."""

import json
import os
import threading
from socketserver import BaseRequestHandler, TCPServer

import pytest

from ally.cli import main
from ally.protocol.slack import SlackSetup
from ally.proxies import UnusableProxy
from tests.kit.chat_service import BAD_GATEWAY
from tests.kit.slack import FakeSlack

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def slack(team):
    with FakeSlack() as fake:
        yield fake
        team.lin.delete(fake.path)


@pytest.fixture
def set_up(lins_terminal, slack):
    return lambda *more: lins_terminal.invoke(main, ["slack", "setup", *slack.options, *more])


def test_it_gives_the_manifest_asks_for_the_tokens_and_connects(lins_terminal, slack):
    typed = f" {slack.secret} \n{slack.app_token}\n"

    ended = lins_terminal.invoke(main, ["slack", "setup", "--api-url", slack.url], input=typed)

    assert "@ally is connected to Acme." in ended.stdout
    assert slack.secret not in ended.output
    manifest = lins_terminal.invoke(main, ["slack", "manifest"]).stdout
    assert manifest in ended.stderr
    assert json.loads(manifest)["settings"]["socket_mode_enabled"]


def test_every_missing_scope_and_a_bad_app_token_are_named_at_once(team, slack, set_up):
    slack.scopes -= {"files:read", "chat:write.customize"}

    ended = set_up("--app-token", "xapp-1-A1-2-wrong")

    assert ended.exit_code == 1
    assert "lacks chat:write.customize, files:read." in ended.stderr
    assert "the app-level token (invalid_auth)" in ended.stderr
    assert team.lin.get("/slack").app is None


def test_a_bad_bot_token_and_tokens_of_two_apps_are_told_apart(slack, set_up):
    assert "the bot token (invalid_auth)" in set_up("--bot-token", "xoxb-wrong").stderr
    slack.app_id = "AOTHER"
    assert "of different apps" in set_up().stderr


def test_swapped_tokens_are_refused_unshown_before_any_call(slack, set_up):
    ended = set_up("--bot-token", slack.app_token, "--app-token", slack.secret)

    assert "--bot-token: must be the bot token, which starts with xoxb-" in ended.stderr
    assert (slack.app_token in ended.output, slack.calls) == (False, {})


def test_an_outage_is_not_blamed_on_the_tokens(slack, set_up):
    slack.faults["who"].append(BAD_GATEWAY)

    assert "Check the server's network" in set_up().stderr


@pytest.mark.parametrize("address", ["http://slack.com/api", "slack.com", "https://a@slack.com/"])
def test_the_tokens_go_to_no_address_that_could_leak_them(address):
    with pytest.raises(ValueError, match="must be an HTTPS address"):
        SlackSetup(bot_token="xoxb-1", app_token="xapp-1", api_url=address)


@pytest.fixture
def proxy(monkeypatch):
    """Names a proxy of some kind in the environment. It hears whom it is asked for, and refuses."""
    asked = []

    class Handler(BaseRequestHandler):
        def handle(self):
            if (request := self.request.recv(4096)).startswith(b"\x05"):
                self.request.sendall(b"\x05\x00")
                request = self.request.recv(4096)
                self.request.sendall(b"\x05\x02\x00\x01" + bytes(6))
            else:
                self.request.sendall(b"HTTP/1.1 403 Forbidden\r\n\r\n")
            asked.append(request)

    def use(scheme):
        for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
            monkeypatch.delenv(name)
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"{scheme}://127.0.0.1:{server.server_address[1]}")
        return asked

    with TCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield use
        server.shutdown()


@pytest.mark.parametrize("scheme", ["http", "socks5"])
def test_slack_is_reached_by_the_owners_proxy_and_loopback_past_it(set_up, proxy, scheme):
    asked = proxy(scheme)

    assert "could not be reached" in set_up("--api-url", "https://slack.invalid/api/").stderr
    assert "is connected to Acme" in set_up().stdout

    [request] = asked
    assert b"slack.invalid" in request


def test_a_proxy_that_cannot_be_used_shows_in_the_status(team, slack, set_up, monkeypatch):
    def unusable(_):
        raise UnusableProxy("HTTPS_PROXY", "gopher://proxy")

    async def break_it_once_checked(call):
        monkeypatch.setattr("ally.server.integrations.bridges.slack.api.proxy_for", unusable)
        return await call()

    slack.faults["endpoint"].append(break_it_once_checked)

    assert "HTTPS_PROXY (gopher://...) is not" in set_up().stdout
    assert team.lin.inbox() == ["bridge_refused"]
