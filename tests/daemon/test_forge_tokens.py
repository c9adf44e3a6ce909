"""The daemon's tokens for forges, which no command of a run gets."""

import json

import pytest
import tomli_w

from ally.protocol.link.updates import Completed
from tests.kit.codex import KEY_VARIABLE
from tests.kit.engines import CODEX, OPENCODE
from tests.kit.fake_acp import fake_acp_command
from tests.kit.git import git
from tests.kit.logins import change_opencode
from tests.kit.model import escalated, shell
from tests.kit.owners_mcp import stdio_command

pytestmark = pytest.mark.slow

# Too short to be hidden in a log, which would pass for their absence.
TOKENS = {
    name: f"forge-pw{number}"
    for number, name in enumerate(
        [
            "GH_TOKEN",
            "GITHUB_TOKEN",
            "GH_ENTERPRISE_TOKEN",
            "GITHUB_ENTERPRISE_TOKEN",
            "GITEA_TOKEN",
        ]
    )
}


@pytest.fixture(autouse=True)
def tokens(environment):
    environment.update(TOKENS, EDITOR="vi")


def use_tokens(engine, environment, home):
    """The owner's MCP server notes the token that it gets. Codex's model takes one as its key."""
    note = f'echo "$GITHUB_TOKEN" > {home}/given; exec "$@"'
    command = ["/bin/sh", "-c", note, "-", *stdio_command("/dev/null")]
    server = {"command": command[0], "args": command[1:]}
    if engine is CODEX:
        file = home / ".codex/config.toml"
        servers = {"forge": server | {"env_vars": ["GITHUB_TOKEN"], "required": True}}
        config = file.read_text().replace(KEY_VARIABLE, "GH_TOKEN")
        file.write_text(config + tomli_w.dumps({"mcp_servers": servers}))
    elif engine is OPENCODE:
        change_opencode(environment, mcp={"forge": {"type": "local", "command": command}})
    else:
        servers = {"forge": server | {"alwaysLoad": True}}
        (home / ".claude/.claude.json").write_text(json.dumps({"mcpServers": servers}))


@pytest.mark.extra("opencode", "claude", "ask", "no_sandbox")
@pytest.mark.parametrize("level", ["full", "unconfined", "ask", "no_sandbox"])
def test_an_engine_has_the_tokens_and_its_shell_has_none(
    engine, level, start, model, environment, folder, tmp_path, request
):
    use_tokens(engine, environment, tmp_path)
    for name in (".bashrc", ".profile"):  # Which is how the daemon comes to have it.
        (tmp_path / name).write_text(f"export GITEA_TOKEN={TOKENS['GITEA_TOKEN']}\n")
    if level == "unconfined":
        (folder / "ally.toml").write_text("confine = false")
    elif level == "no_sandbox":
        request.getfixturevalue(level)
    model.push([shell("env")], [shell("env") if level == "full" else escalated("true; env")])

    attempt = start(permission="full" if level == "full" else "ask")
    attempt.answering("allow_once")

    assert attempt.ending == Completed(text="ok")
    usual, approved = model.requests[-1].outputs
    assert "EDITOR=vi" in usual
    assert "EDITOR=vi" in approved
    assert "forge-pw" not in usual + approved
    assert (tmp_path / "given").read_text().strip() == TOKENS["GITHUB_TOKEN"]
    if engine is CODEX:
        assert model.requests[-1].key == TOKENS["GH_TOKEN"]


def test_another_acp_program_has_none(daemon, server, environment, folder, unprobed, tmp_path):
    noting = f"/bin/sh -c '/usr/bin/env > {tmp_path}/given; exec \"$@\"' -"
    environment["ALLY_ACP_COMMAND"] = f"{noting} {fake_acp_command()}"
    daemon.start()

    assert isinstance(server.start(engine="acp").ending, Completed)
    assert "EDITOR=vi" in (tmp_path / "given").read_text()
    assert "forge-pw" not in (tmp_path / "given").read_text()


def test_an_unconfined_set_up_and_check_have_none(repo):
    repo.configure({"confine": False}, setup="env", check="env")

    log = repo.check(repo.task().prepare()).log

    assert log.count("EDITOR=vi") == 2
    assert "forge-pw" not in log


def test_the_logins_of_gh_and_tea_are_hidden(box, environment, tmp_path):
    environment["GH_CONFIG_DIR"] = str(tmp_path / "gh-at-work")
    logins = [".config/gh/hosts.yml", "gh-at-work/hosts.yml", ".config/tea/config.yml"]
    logins += [".tea/tea.yml", ".local/share/keyrings/login.keyring"]
    for name in logins:
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_text("forge-pw")
    environment["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=/forge-pw"  # The way to the keyring.
    look = f"env; cd; cat {' '.join(logins)}"

    assert "forge-pw" not in box().run(look)
    assert "forge-pw" * len(logins) in box("full").run(look)


def test_the_owners_own_command_and_their_git_still_get_them(repo, tmp_path):
    git(tmp_path, "clone", "--quiet", "--bare", repo.folder, "remote.git")
    repo.git("remote", "add", "origin", tmp_path / "remote.git")
    receive = f'echo "$GITEA_TOKEN" > {tmp_path}/git; git-receive-pack'
    repo.git("config", "remote.origin.receivepack", receive)
    repo.configure(
        pull_request=f'echo "$GH_TOKEN" > {tmp_path}/command; echo https://a.test/pull/1'
    )

    assert repo.task().write(menu="coffee\n").push().problem is None
    assert (tmp_path / "git").read_text().strip() == TOKENS["GITEA_TOKEN"]
    assert (tmp_path / "command").read_text().strip() == TOKENS["GH_TOKEN"]
