import json

import pytest

from tests.kit.claude import claude_environment
from tests.kit.codex import KEY_VARIABLE, codex_environment
from tests.kit.fake_codex import install_fake_codex
from tests.kit.model import ScriptedModel
from tests.kit.opencode import opencode_environment

pytestmark = pytest.mark.slow


def examine(laptop):
    result = laptop.run("doctor", "--json")
    return result.returncode, {check["name"]: check for check in json.loads(result.stdout)}


def test_a_sound_machine_passes_and_each_later_fault_has_its_remedy(install, tmp_path):
    with ScriptedModel() as model:
        laptop = install("laptop", codex_environment(tmp_path / "laptop", model))
        up = laptop.up()

        status, checks = examine(laptop)

        assert (status, model.requests) == (0, [])
    assert list(checks) == [
        "server",
        "daemon",
        "codex",
        "codex login",
        "codex sandbox",
        "git",
        "sandbox",
        "sealed runs",
    ]
    assert {check["state"] for check in checks.values()} == {"ok"}

    up.stop()
    del laptop.environment[KEY_VARIABLE]
    status, checks = examine(laptop)
    assert status == 1
    assert "server is running" in checks["server"]["remedy"]
    assert f"Set {KEY_VARIABLE}" in checks["codex login"]["remedy"]


def test_a_bare_machine_is_told_where_to_begin(install):
    result = install().run("doctor")

    assert result.returncode == 1
    assert "ally login URL" in result.stdout
    assert "ally engine install codex" in result.stdout


def test_an_untested_version_a_broken_sandbox_and_a_broken_engine_are_named(install, tmp_path):
    program = install_fake_codex(tmp_path / "bin")
    laptop = install("laptop", {"PATH": program.parent})

    _, checks = examine(laptop)
    assert (checks["codex"]["state"], checks["codex sandbox"]["state"]) == ("warning", "failed")
    assert "No permissions" in checks["codex sandbox"]["detail"]
    assert "bubblewrap" in checks["codex sandbox"]["remedy"]
    assert (checks["git"]["state"], checks["sealed runs"]["state"]) == ("warning", "warning")
    assert checks["sandbox"]["state"] == "warning"
    assert "can read Ally's data" in checks["sandbox"]["detail"]
    assert checks["sandbox"]["remedy"] == "Install bubblewrap."
    assert 'sandbox = "none"' in checks["sealed runs"]["remedy"]

    program.write_text("#!/bin/sh\necho 'node: not found' >&2\n")
    _, checks = examine(laptop)
    assert "node: not found" in checks["codex"]["remedy"]


def test_the_other_engines_are_told_how_to_log_in_and_codex_is_not_missed(install, tmp_path):
    with ScriptedModel() as model:
        opencode = opencode_environment(tmp_path / "laptop", model, enabled_providers=[])
        claude = claude_environment(tmp_path / "laptop", model)
    del claude["ANTHROPIC_API_KEY"]
    path = f"{opencode['PATH']}:{claude['PATH']}"
    more = {"PATH": path, "ALLY_ACP_COMMAND": "nonesuch --acp"}

    _, checks = examine(install("laptop", opencode | claude | more))

    assert {name: check["state"] for name, check in checks.items() if name != "server"} == {
        "opencode": "ok",
        "opencode login": "failed",
        "opencode sandbox": "ok",
        "claude": "ok",
        "claude sandbox": "ok",
        "sandbox": "ok",
        "claude login": "failed",
        "acp": "failed",
        "git": "ok",
        "sealed runs": "ok",
    }
    assert "`opencode auth login`" in checks["opencode login"]["remedy"]
    assert "`claude-agent-acp --cli auth login`" in checks["claude login"]["remedy"]
