"""Runs where Ally's sandbox does not work, or where the owner has lifted it."""

import pytest

from ally.daemon.engines.claude import options
from ally.protocol.link.updates import Completed
from tests.kit.codex import KEY_VARIABLE
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.model import add_file, escalated, read_file, shell

pytestmark = pytest.mark.slow


@pytest.fixture
def secrets(environment, home, folder, tmp_path):
    files = [home.server / "ally.db", tmp_path / ".ssh/id", folder / "memory/daily/a.md"]
    for file in files:
        file.parent.mkdir(parents=True)
        file.write_text("private-words")
    environment.update({KEY_VARIABLE: "private-words", "GH_TOKEN": "private-words"})
    return files


@pytest.mark.parametrize("engine", [CODEX, CLAUDE], indirect=True, ids=lambda engine: engine.name)
def test_an_engines_own_sandbox_holds_its_commands_to_the_policy(
    no_sandbox, start, model, secrets, folder, tmp_path, index, monkeypatch
):
    """Claude Code's is the one that it has on macOS too."""
    monkeypatch.setattr(options, "HAS_OWN_SANDBOX", True)
    look = f"cat {' '.join(map(str, secrets))}; env; touch inside .mcp.json {tmp_path}/outside"
    (folder / "look.sh").write_text(look)
    model.push(
        [shell("sh look.sh")], [shell(f"curl --silent {index.url}")], [read_file(secrets[0])]
    )
    model.push([add_file(folder / "edited", "a")], [escalated(f"touch {tmp_path}/approved")])

    attempt = start()
    [asked] = attempt.answering("allow_once")

    assert attempt.ending == Completed(text="ok")
    assert "touch" in asked.command
    assert "private-words" not in model.requests[-1].text
    assert index.seen == []
    assert (folder / "inside").exists()
    assert (folder / "edited").exists()
    assert not (folder / ".mcp.json").exists()
    assert [each.name for each in tmp_path.glob("[ao][pu]*")] == ["approved"]


@pytest.mark.parametrize("engine", [CLAUDE], indirect=True, ids=["claude"])
def test_claudes_own_sandbox_asks_about_a_host(
    no_sandbox, start, model, environment, index, monkeypatch
):
    monkeypatch.setattr(options, "HAS_OWN_SANDBOX", True)
    environment["HTTPS_PROXY"] = index.url
    model.push([shell("curl --silent https://index.example")])

    assert [request.host for request in start().answering("deny")] == ["index.example:443"]
    assert index.seen == []


@pytest.mark.parametrize("engine", [CODEX], indirect=True, ids=["codex"])
def test_a_command_that_codex_is_allowed_to_take_out_has_the_network(
    no_sandbox, start, model, index
):
    model.push([escalated(f"curl --silent {index.url}")])

    start().answering("allow_once")

    assert "welcome" in model.requests[-1].last_output


@pytest.mark.parametrize(
    "engine", [OPENCODE, CLAUDE], indirect=True, ids=lambda engine: engine.name
)
def test_with_no_sandbox_at_all_each_command_asks_and_file_tools_keep_to_the_policy(
    no_sandbox, start, model, secrets, folder
):
    model.push([shell("touch denied")], *([read_file(each)] for each in secrets))

    asked = start().answering("deny")

    assert [request.command for request in asked] == ["touch denied"]
    assert not (folder / "denied").exists()
    assert "private-words" not in model.requests[-1].text


def test_confine_false_counts_once_approved_never_for_a_guest_and_not_when_it_comes_back(
    box, home, folder, secrets
):
    def is_confined(**options):
        run = box(**options)
        return run.sandbox.policy.sandboxed, [request.command for request in run.asked]

    settings = folder / "ally.toml"
    settings.write_text("confine = false")

    assert is_confined(decision="deny") == (True, ["confine = false"])
    assert is_confined(decision="allow_once") == (False, ["confine = false"])
    assert is_confined() == (False, [])
    assert is_confined(guest=True) == (True, [])
    assert box("full").run(f"cat {secrets[0]}") == "private-words"

    settings.write_text("")
    assert is_confined() == (True, [])
    settings.write_text("confine = false")
    assert is_confined() == (True, ["confine = false"])


def test_settings_that_cannot_be_read_loosen_nothing_and_are_named(box, folder):
    (folder / "ally.toml").write_text("confine = false\nnetwork.allow = ['https://pypi.org']")

    run = box(decision="allow_once")

    assert run.sandbox.policy.sandboxed
    assert "ally.toml, line 2: Bad network.allow" in run.faults[0]
