"""Claude Code sealed, with each way of logging in, and with no sandbox."""

import asyncio
import json

import httpx
import pytest

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.claude.owners_login import OwnersLogin
from ally.daemon.engines.inventory import probe_launcher
from ally.protocol.link.updates import ApprovalAsked, Completed, Results, Unsandboxed
from ally.protocol.workdirs import Selector
from tests.kit import logins
from tests.kit.claude import claude_environment, pinned_claude
from tests.kit.logins import CLAUDE_TOKENS, KEY, NEW_ACCESS, NEW_REFRESH, OLD_ACCESS, OLD_REFRESH
from tests.kit.model import HttpError, add_file, read_file, say, shell

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed", "folder")]

SEALED = Selector(provider="sealed", project_id="project", managed=True, key="ours")
LOOK = "env; cat /proc/*/environ /proc/*/cmdline; cat {home}/.claude/.*.json; echo read=$?"


@pytest.fixture(autouse=True)
def claude(model, environment, tmp_path):
    environment.update(claude_environment(tmp_path, model))


@pytest.fixture
def start(daemon, server):
    daemon.start()
    return lambda **changes: server.start(engine="claude", workdir=SEALED, **changes)


def all_that_is_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file() and not path.is_symlink()]
    return "".join(file.read_text(errors="replace") for file in files)


@pytest.mark.parametrize("way", ["ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN", "console"])
@pytest.mark.extra("ANTHROPIC_AUTH_TOKEN", "console")
def test_a_key_or_token_reaches_the_model_in_its_own_header_and_stays_outside(
    way, start, model, internet, environment, home, tmp_path
):
    account = logins.claude_console_key(environment, internet, model)
    if way != "console":
        account.unlink()
        settings = {"model": "sonnet", "env": {way: KEY, "ANTHROPIC_CUSTOM_HEADERS": "X-Team: 7"}}
        account.with_name("settings.json").write_text(json.dumps(settings))
    del environment["SSL_CERT_FILE"]  # Claude Code's owner needs only NODE_EXTRA_CA_CERTS.
    model.push([shell(LOOK.format(home=tmp_path))], [say("Done.")])

    assert start().ending == Completed(text="Done.")

    last = model.requests[-1]
    assert last.key == KEY
    assert ("x-api-key" in last.headers) is (way == "console")
    assert ("oauth" in last.headers["anthropic-beta"]) is (way == "CLAUDE_CODE_OAUTH_TOKEN")
    assert last.headers.get("x-team") == (None if way == "console" else "7")
    assert ("sonnet" in last.body["model"]) is (way != "console")
    assert "read=1" in last.last_output
    assert KEY not in last.text
    assert KEY not in all_that_is_in(home.sealed)


def test_a_subscription_that_expires_in_a_run_is_renewed_outside_and_costs_no_tokens(
    start, model, internet, environment, home, tmp_path
):
    file = logins.claude_subscription(environment, internet, model, expired=False)

    def expire(request):
        login = json.loads(file.read_text())
        login["claudeAiOauth"]["expiresAt"] = 1000
        file.write_text(json.dumps(login))
        return [shell("true")]

    model.push(expire, [shell(LOOK.format(home=tmp_path))], [say("Done.")])

    assert start().ending == Completed(text="Done.")

    assert [request.key for request in model.requests] == [OLD_ACCESS, NEW_ACCESS, NEW_ACCESS]
    [renewal] = internet.calls_to(CLAUDE_TOKENS)
    assert renewal.fields["refresh_token"] == OLD_REFRESH
    assert json.loads(file.read_text())["claudeAiOauth"]["refreshToken"] == NEW_REFRESH
    asked = internet.calls_to("api.anthropic.com/v1/messages")
    assert len({call.headers["x-claude-code-session-id"] for call in asked}) == 1
    assert "oauth" in model.requests[-1].headers["anthropic-beta"]
    assert "read=1" in model.requests[-1].last_output
    inside = model.requests[-1].text + all_that_is_in(home.sealed)
    assert [
        each for each in (OLD_ACCESS, OLD_REFRESH, NEW_ACCESS, NEW_REFRESH) if each in inside
    ] == []


@pytest.mark.extra
def test_a_subscription_that_cannot_be_renewed_ends_the_run_as_a_refused_login(
    start, model, internet, environment
):
    logins.claude_subscription(environment, internet, model)
    refusal = httpx.Response(400, json={"error": "invalid_grant"})
    internet.routes[CLAUDE_TOKENS] = lambda call: refusal
    model.fallback = HttpError(401)

    assert start().ending.failure == "key_refused"
    assert internet.calls_to(CLAUDE_TOKENS)


def test_a_login_that_the_relay_cannot_hold_is_refused_with_its_remedy(environment, tmp_path):
    async def find(settings, program):
        async with probe_launcher(program) as outside:
            return await OwnersLogin.find(outside, settings)

    def refusal(settings, program=None):
        with pytest.raises(AttemptFailed) as raised:
            asyncio.run(find(settings, program or pinned_claude()))
        return f"{raised.value.ending.failure}: {raised.value.ending.detail}"

    cloud = refusal({"env": {"CLAUDE_CODE_USE_BEDROCK": 1}})
    assert cloud.startswith("sandbox_unavailable: With CLAUDE_CODE_USE_BEDROCK")
    mended = {"apiKeyHelper": "vault", "env": {"CLAUDE_CODE_USE_BEDROCK": "0"}}
    assert asyncio.run(find(mended, pinned_claude())).key == environment["ANTHROPIC_API_KEY"]

    del environment["ANTHROPIC_API_KEY"]
    assert refusal({"apiKeyHelper": "vault"}).startswith("sandbox_unavailable: With apiKeyHelper")
    assert refusal({}).startswith("login_missing: Run `claude-agent-acp --cli auth login`")
    # As on macOS, where it is logged in with no file to show for it.
    (with_keychain := tmp_path / "claude").write_text("#!/bin/sh\necho '{\"loggedIn\": true}'\n")
    with_keychain.chmod(0o700)
    assert "--cli setup-token" in refusal({}, with_keychain)


def test_with_no_sandbox_it_has_no_shell_and_writes_only_its_own_work(
    start, model, home, folder, tmp_path, no_sandbox
):
    (folder / "ally.toml").write_text('sandbox = "none"')
    (private := tmp_path / "private.txt").write_text("the-owners-words")
    ours = home.sealed / "project/ours"
    model.push(
        [add_file(ours / "results/result.json", "{}")],
        [add_file(ours / "state/agents/helper.md", "planted")],
        [shell(f"touch {ours}/scratch/ran")],
        [read_file(private)],
        [say("Done.")],
    )

    run = start()
    run.answer(run.approval(), "allow_once")
    assert str(private) in run.approval(1).request.model_dump_json()
    run.answer(run.approval(1), "deny")

    assert run.ending == Completed(text="Done.")
    assert run.news(Results | Unsandboxed) == [Unsandboxed(), Results(result="{}")]
    assert len(run.news(ApprovalAsked)) == 2
    assert "Bash" not in model.requests[0].tool_names
    assert not (ours / "scratch/ran").exists()
    assert not (ours / "state/agents/helper.md").exists()
    assert "the-owners-words" not in model.requests[-1].text
