"""What the owner has set up in an engine keeps working in the sandbox: logins, models and MCP."""

import json

import pytest

from ally.protocol.link.updates import ApprovalAsked, Completed, Ending
from tests.kit import logins
from tests.kit.codex import KEY_VARIABLE
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.logins import KEY, NEW_ACCESS, NEW_REFRESH, OLD_REFRESH
from tests.kit.model import call, say, shell
from tests.kit.opencode import opencode_config
from tests.kit.owners_mcp import serving_http, stdio_command
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed", "folder")]

MCP_TOKEN = "dummy-mcp-token"


def look_for(file):
    """A command that says if it is in the sandbox, and tries to read the login."""
    return shell(f"echo sandbox=$AGENT_SANDBOX; cat {file}; echo read=$?; env")


@pytest.mark.parametrize(
    ("engine", "log_in", "renewed_at"),
    [
        (CODEX, logins.codex_chatgpt, logins.OPENAI_TOKENS),
        (OPENCODE, logins.opencode_chatgpt, logins.OPENAI_TOKENS),
        (CLAUDE, logins.claude_subscription, logins.CLAUDE_TOKENS),
    ],
    ids=["codex", "opencode", "claude"],
)
def test_an_expired_login_is_renewed_in_the_owners_file_which_no_command_reads(
    engine, log_in, renewed_at, daemon, server, model, internet, environment, tmp_path
):
    environment.update(engine.environment(tmp_path, model))
    file = log_in(environment, internet, model)
    look = look_for(file)
    if engine is OPENCODE:  # With this provider it speaks Codex's API, and keeps its own tools.
        look = call("bash", command=look.arguments[0], description="Look")
    model.push([look], [say("Done.")])
    daemon.start()

    run = server.start(engine=engine.name)

    assert run.ending == Completed(text="Done.")
    assert [each.fields["refresh_token"] for each in internet.calls_to(renewed_at)] == [OLD_REFRESH]
    assert {request.key for request in model.requests} == {NEW_ACCESS}
    assert NEW_REFRESH in file.read_text()
    seen = model.requests[-1].last_output
    assert "sandbox=1" in seen
    assert "read=1" in seen
    assert NEW_ACCESS not in seen
    assert NEW_REFRESH not in seen


@pytest.mark.parametrize(
    ("engine", "log_in"),
    [
        (CODEX, logins.codex_key),
        (OPENCODE, logins.opencode_key),
        (CLAUDE, logins.claude_console_key),
    ],
    ids=["codex", "opencode", "claude"],
)
def test_a_stored_key_reaches_a_model_over_https_and_no_command(
    engine, log_in, daemon, server, model, internet, environment, tmp_path
):
    environment.update(engine.environment(tmp_path, model))
    model.push([look_for(log_in(environment, internet, model))], [say("Done.")])
    daemon.start()

    run = server.start(engine=engine.name)

    assert run.ending == Completed(text="Done.")
    assert {request.key for request in model.requests} == {KEY}
    assert any(b"sandbox=1" in each.body for each in internet.calls)
    assert "read=1" in model.requests[-1].last_output
    assert KEY not in model.requests[-1].text


def set_up_codex(environment, home, command, url):
    file = home / ".codex/config.toml"
    servers = f"""
        [mcp_servers.near]
        command = "{command[0]}"
        args = {json.dumps(command[1:])}
        required = true
        [mcp_servers.far]
        url = "{url}"
        http_headers = {{ Authorization = "Bearer {MCP_TOKEN}" }}
        required = true
    """
    file.write_text(file.read_text().replace(f'env_key = "{KEY_VARIABLE}"', "") + servers)
    return [call("look_up", "mcp__near"), call("look_up", "mcp__far")]


def set_up_opencode(environment, home, command, url):
    provider = json.loads(opencode_config(home).read_text())["provider"]
    del provider["scripted"]["options"]["apiKey"]
    servers = {
        "near": {"type": "local", "command": command},
        "far": {"type": "remote", "url": url, "headers": {"Authorization": f"Bearer {MCP_TOKEN}"}},
    }
    logins.change_opencode(environment, provider=provider, mcp=servers)
    return [call("near_look_up"), call("far_look_up")]


def set_up_claude(environment, home, command, url):
    """Claude Code will not go without a token, so the owner of a local model gives it any word."""
    del environment["ANTHROPIC_API_KEY"]
    environment["ANTHROPIC_AUTH_TOKEN"] = "local"
    servers = {
        "near": {"type": "stdio", "command": command[0], "args": command[1:]},
        "far": {"type": "http", "url": url, "headers": {"Authorization": f"Bearer {MCP_TOKEN}"}},
    }
    servers = {name: {**each, "alwaysLoad": True} for name, each in servers.items()}
    (home / ".claude/.claude.json").write_text(json.dumps({"mcpServers": servers}))
    return [call("mcp__near__look_up"), call("mcp__far__look_up")]


@pytest.mark.parametrize(
    ("engine", "set_up", "key"),
    [
        (CODEX, set_up_codex, None),
        (OPENCODE, set_up_opencode, None),
        (CLAUDE, set_up_claude, "local"),
    ],
    ids=["codex", "opencode", "claude"],
)
@pytest.mark.extra("opencode", "claude")
def test_a_local_model_with_no_key_calls_the_owners_mcp_servers(
    engine, set_up, key, daemon, server, model, environment, tmp_path
):
    environment.update(engine.environment(tmp_path, model))
    environment.pop(KEY_VARIABLE, None)
    # A dot file in the home is hidden from commands, and an MCP server may keep its login in one.
    (notes := tmp_path / ".notes").write_text("Found over stdio.")
    daemon.start()

    with serving_http("Found over HTTP.", MCP_TOKEN) as url:
        near, far = set_up(environment, tmp_path, stdio_command(notes), url)
        model.push([look_for(notes)], [near], [far], [say("Done.")])
        run = server.start(engine=engine.name)
        for number in range(2):
            until(lambda n=number: run.news(ApprovalAsked | Ending)[n:], "an approval")
            assert run.news(Ending) == []
            run.answer(run.approval(number), "allow_once")
        assert run.ending == Completed(text="Done.")

    by_command, over_stdio, over_http = model.requests[-1].outputs
    assert "sandbox=1" in by_command
    assert "read=1" in by_command
    assert "Found over stdio." in over_stdio
    assert "Found over HTTP." in over_http
    assert {request.key for request in model.requests} == {key}
