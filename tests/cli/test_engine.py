import json
import shutil

import pytest

from tests.kit.codex import codex_environment, pinned_codex
from tests.kit.fake_codex import install_fake_codex
from tests.kit.model import ScriptedModel

pytestmark = pytest.mark.slow

# It "installs" the Codex that the tests have, which spares a download of 400 MB.
NPM = """#!/bin/sh
echo "$@" > "$HOME/npm-arguments"
mkdir -p "$3/node_modules/.bin" && ln -s "{codex}" "$3/node_modules/.bin/codex"
exit {status}
"""


@pytest.fixture
def laptop(install, tmp_path):
    """Has Node, and neither npm nor an engine."""
    with ScriptedModel() as model:
        environment = codex_environment(tmp_path / "laptop", model)
    (tmp_path / "bin").mkdir()
    for name in ("node", "mkdir", "ln"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    return install("laptop", {**environment, "PATH": tmp_path / "bin"})


def give_npm(laptop, status=0):
    npm = laptop.folder.parent / "bin" / "npm"
    npm.write_text(NPM.format(codex=pinned_codex(), status=status))
    npm.chmod(0o755)


def listed(laptop):
    rows = json.loads(laptop.run("engine", "list", "--json").stdout)
    assert [row["engine"] for row in rows] == ["codex", "opencode", "claude", "acp"]
    return rows[0]


def test_install_puts_the_pinned_version_in_the_home_and_says_how_to_log_in(laptop):
    config = laptop.folder / ".codex" / "config.toml"
    config.write_text(config.read_text() + "requires_openai_auth = true\n")
    assert "ally engine install codex" in laptop.run("engine", "list").stdout
    give_npm(laptop)

    result = laptop.run("engine", "install", "codex")

    program = laptop.home.engines / "codex" / "node_modules" / ".bin" / "codex"
    assert (result.returncode, result.stdout) == (0, f"Installed codex 0.177.3 at {program}\n")
    assert f"`{program} login`" in result.stderr
    arguments = (laptop.folder / "npm-arguments").read_text().split()
    assert {"@openai/codex@0.177.3", "--ignore-scripts"} <= set(arguments)
    codex, opencode, _, acp = laptop.run("engine", "list").stdout.splitlines()
    assert codex == f"codex     0.177.3  not logged in  {program}"
    assert ("ally engine install opencode" in opencode, "ALLY_ACP_COMMAND" in acp) == (True, True)


def test_a_failed_install_keeps_the_copy_that_was_there(laptop):
    give_npm(laptop)
    assert laptop.run("engine", "install", "codex").returncode == 0
    give_npm(laptop, status=1)

    result = laptop.run("engine", "install", "codex")

    assert (result.returncode, "npm could not install" in result.stderr) == (1, True)
    assert listed(laptop)["version"] == "0.177.3"
    assert [folder.name for folder in laptop.home.engines.iterdir()] == ["codex"]


def test_install_without_npm_says_what_is_needed(laptop):
    result = laptop.run("engine", "install", "codex")

    assert (result.returncode, "Install Node.js" in result.stderr) == (1, True)


def test_a_copy_on_path_comes_first(laptop, tmp_path):
    own = install_fake_codex(tmp_path / "bin")
    give_npm(laptop)

    assert f"goes on using {own}" in laptop.run("engine", "install", "codex").stderr
    codex = listed(laptop)
    assert (codex["path"], codex["version"], codex["abilities"]["resumes"]) == (
        str(own),
        "9.9.9",
        True,
    )
