"""An outage or a region's refusal is named as such, and never passes for a fault of the login."""

import asyncio

import httpx
import pytest

from ally.daemon.engines.codex.driver import Codex
from ally.daemon.engines.inventory import probe_launcher
from ally.protocol.link.updates import Completed
from tests.kit import logins
from tests.kit.codex import pinned_codex
from tests.kit.model import HttpError

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed", "folder")]

CHECK = "chatgpt.com/backend-api/wham/accounts/check"
USAGE = "chatgpt.com/backend-api/wham/usage"
REGION = {
    "code": "unsupported_country_region_territory",
    "message": "Country, region, or territory not supported",
}


@pytest.fixture
def chatgpt(codex, environment, internet, model, daemon, monkeypatch):
    monkeypatch.setattr("ally.daemon.engines.codex.account.RETRY_PAUSES", (0,))
    logins.codex_chatgpt(environment, internet, model)
    daemon.start()
    return internet


async def probed():
    async with probe_launcher(pinned_codex()) as launcher:
        return await Codex().probe(launcher)


@pytest.mark.extra("firewall")
@pytest.mark.parametrize(
    ("answer", "failure", "words"),
    [
        (httpx.Response(503), "model_unreachable", "cannot reach ChatGPT"),
        (httpx.Response(403, html="<html>No.</html>"), "model_unreachable", "403 Forbidden"),
        (httpx.Response(403, json={"error": REGION}), "region_blocked", "this machine's region"),
    ],
    ids=["outage", "firewall", "region"],
)
def test_what_keeps_codex_from_chatgpt_is_named(chatgpt, server, model, answer, failure, words):
    working = dict(chatgpt.routes)
    chatgpt.routes = dict.fromkeys([*working, USAGE], lambda call: answer)

    ending = server.start().ending
    probe = asyncio.run(probed())

    assert (ending.failure, model.requests) == (failure, [])
    assert words in ending.detail
    assert (probe.logged_in, probe.version) == (True, "0.177.3")
    assert words in probe.remedy
    chatgpt.routes = working
    assert server.start().ending == Completed(text="ok")


def test_a_short_outage_is_waited_out(chatgpt, server):
    working = chatgpt.routes[CHECK]
    chatgpt.routes[CHECK] = lambda call: (
        working(call) if chatgpt.calls_to(USAGE) else httpx.Response(503)
    )

    assert server.start().ending == Completed(text="ok")


def test_a_login_that_has_ended_is_still_one_to_renew(chatgpt, server, codex):
    file = codex.with_name("auth.json")
    fresh = file.read_text().replace(logins.OLD_ACCESS, logins.NEW_ACCESS)
    file.write_text(fresh.replace("2020-", "2100-"))
    ended = httpx.Response(401, json={"error": {"code": "refresh_token_expired"}})
    chatgpt.routes = dict.fromkeys(chatgpt.routes, lambda call: ended)

    ending = server.start().ending

    assert (ending.failure, "codex login" in ending.detail) == ("key_refused", True)


@pytest.mark.extra("opencode", "claude")
def test_a_models_403_for_a_region_is_no_refused_key(engine, start, model):
    anthropics = {"type": "forbidden", "message": "Request not allowed"}
    model.fallback = HttpError(403, anthropics if engine.name == "claude" else REGION)

    assert start().ending.failure == "region_blocked"
