"""The commands that need no server: memory, upgrades and completion."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from ally.cli import main
from ally.cli.errors import CommandError
from ally.cli.setup import handle_for
from ally.cli.update import upgrade_commands
from ally.daemon.projects.registry import mark_folder, registered_folders, remember_project
from ally.home import Home


@pytest.fixture
def ally(tmp_path, monkeypatch):
    monkeypatch.setenv("ALLY_HOME", str(tmp_path / "a home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.chdir(tmp_path)
    return lambda *arguments, **env: CliRunner().invoke(main, arguments, prog_name="ally", env=env)


def test_memory_is_changed_from_a_subfolder_and_follows_a_move(ally, tmp_path, monkeypatch):
    outside = ally("memory")
    assert (outside.exit_code, "not in a project" in outside.stderr) == (2, True)
    (tmp_path / "shop" / "src").mkdir(parents=True)
    remember_project(Home.from_environment(), "shop", tmp_path / "shop")
    mark_folder(Home.from_environment(), tmp_path / "shop")
    monkeypatch.chdir(tmp_path / "shop" / "src")

    assert ally("memory", "add", "Tabs", "in", "Go").stdout == "Remembered: Tabs in Go\n"
    ally("memory", "add", "Omar does releases", "--subject", "People")
    assert (
        ally("memory", "edit", "1", "Spaces").stdout == "Forgot: Tabs in Go\nRemembered: Spaces\n"
    )
    assert ally("memory").stdout == "Notes\n   1  Spaces\nPeople\n   2  Omar does releases\n"
    assert ally("memory", "forget", "omar").stdout == "Forgot: Omar does releases\n"
    assert len(json.loads(ally("memory", "history", "--json").stdout)) == 4
    assert "- Tabs in Go" in ally("memory", "history", "1").stdout

    shutil.copytree(tmp_path / "shop", tmp_path / "copy")
    assert "is a copy of" in ally("memory", "show", "--project", str(tmp_path / "copy")).stderr
    (tmp_path / "shop").rename(tmp_path / "新 店")
    assert "Spaces" in ally("memory").stdout
    (tmp_path / "新 店" / "ally.toml").write_text("\nagent = scout\n")
    assert "ally.toml, line 2" in ally("status").stderr


def test_a_project_follows_a_folder_above_it_that_left_a_link_behind(ally, tmp_path):
    home, shop = Home.from_environment(), tmp_path / "code" / "shop"
    shop.mkdir(parents=True)
    remember_project(home, "shop", shop)
    mark_folder(home, shop)

    shop.parent.symlink_to(shop.parent.rename(tmp_path / "larger disk"))

    assert ally("memory", "--project", str(shop)).exit_code == 0
    assert registered_folders(home) == {"shop": tmp_path / "larger disk" / "shop"}


@pytest.mark.parametrize(
    ("name", "handle"),
    [
        ("My Shop (v2)", "my-shop-v2"),
        ("网店 后台", "网店-后台"),
        ("Ally", "ally-3"),
        ("...", "agent"),
    ],
)
def test_a_handle_comes_from_the_folders_name(name, handle):
    assert handle_for(name, ["ally", "Ally-2"]) == handle


GIT = {"url": "https://example.com/ally", "vcs_info": {"vcs": "git", "requested_revision": "main"}}
GIT_URL = "git+https://example.com/ally@main"


@pytest.mark.parametrize(
    ("receipt", "installer", "origin", "command"),
    [
        ("uv-receipt.toml", "uv", {}, "uv tool upgrade ally-team"),
        ("pipx_metadata.json", "pip", {}, "pipx upgrade ally-team"),
        ("none", "pip", {}, "PYTHON -m pip install --upgrade ally-team"),
        ("none", "uv", {}, "uv pip install --python PYTHON --upgrade ally-team"),
        ("none", "pip", GIT, f"PYTHON -m pip install --force-reinstall {GIT_URL}"),
        ("none", "uv", GIT, f"uv pip install --python PYTHON --upgrade {GIT_URL}"),
        ("pipx_metadata.json", "pip", GIT, "pipx upgrade --pip-args=--force-reinstall ally-team"),
        ("pipx_metadata.json", "uv", GIT, "pipx upgrade ally-team"),
    ],
)
def test_an_upgrade_goes_the_way_of_the_install(tmp_path, receipt, installer, origin, command):
    prefix = tmp_path / "ally-team"
    prefix.mkdir()
    (prefix / receipt).touch()

    (found,) = upgrade_commands(prefix, installer, origin)

    assert " ".join(found) == command.replace("PYTHON", f"{prefix}/bin/python3")


def test_a_clone_is_pulled_and_prepared_and_a_file_is_explained(tmp_path):
    clone = tmp_path / "my clone"
    (clone / ".git").mkdir(parents=True)
    (clone / "scripts").mkdir()
    (clone / "scripts" / "prepare.sh").write_text("prepare_app() { echo prepared; }")
    origin = {"url": clone.as_uri(), "dir_info": {"editable": True}}

    pull, prepare = upgrade_commands(clone / ".venv", "pip", origin)

    assert pull == ["git", "-C", str(clone), "pull", "--ff-only"]
    assert subprocess.check_output(prepare, text=True) == "prepared\n"
    assert upgrade_commands(Path("/env"), "pip", origin)[1][-2:] == ["--editable", str(clone)]
    (tmp_path / "uv-receipt.toml").touch()
    pulled, upgrade = upgrade_commands(tmp_path, "uv", origin)
    assert (pulled, "--reinstall-package" in upgrade) == (pull, True)
    with pytest.raises(CommandError, match="Install a newer file"):
        upgrade_commands(Path("/env"), "pip", {"url": "file:///ally.whl", "archive_info": {}})


@pytest.mark.parametrize(
    ("receipt", "tool"), [("uv-receipt.toml", "uv tool"), ("pipx_metadata.json", "pipx")]
)
def test_a_tool_that_came_from_a_file_is_not_called_up_to_date(tmp_path, receipt, tool):
    (tmp_path / receipt).touch()

    with pytest.raises(CommandError, match=f"`{tool} install --force FILE`"):
        upgrade_commands(tmp_path, "uv", {"url": "file:///ally.whl", "archive_info": {}})


def test_an_index_with_nothing_newer_is_not_taken_for_an_upgrade(ally, tmp_path, monkeypatch):
    (installed := tmp_path / "ally_team-1.dist-info").mkdir()
    for path, version in [(installed / "METADATA", 1), (tmp_path / "newer", 2)]:
        path.write_text(f"Name: ally-team\nVersion: {version}\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("ally.cli.update.background_process", lambda home: "a process")

    def update(*installer):
        monkeypatch.setattr("ally.cli.update.upgrade_commands", lambda *_: [installer])
        return ally("update").stderr

    unchanged = update("true")
    assert ("up to date" in unchanged, "old version" in unchanged) == (False, False)
    assert "PIP_INDEX_URL" in unchanged
    assert "old version" in update("cp", "newer", str(installed / "METADATA"))


def test_status_loads_nothing_that_it_can_do_without(tmp_path):
    code = """if True:
        import atexit, gc, sys
        from ally.cli import main
        atexit.register(lambda: print(gc.isenabled(), *sys.modules))
        main(["status", "--all"])"""
    command, clean = [sys.executable, "-c", code], {"ALLY_HOME": str(tmp_path)}
    collects, *loaded = subprocess.run(
        command, env=clean, capture_output=True, text=True
    ).stdout.split()

    assert (collects, "ally.cli.status" in loaded) == ("True", True)
    assert not {"ally.server", "ally.protocol.link", "websockets", "rich"} & set(loaded)


def test_a_server_loads_the_mcp_sdk_only_for_a_run():
    code = "import sys, ally.server.app as app; app.describe_api(); print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()

    assert "fastapi" in loaded
    assert "mcp" not in loaded


def test_commands_are_completed(ally):
    def completed(*words):
        asked = {"COMP_WORDS": " ".join(["ally", *words]), "COMP_CWORD": str(len(words))}
        return ally(_ALLY_COMPLETE="bash_complete", **asked).stdout.replace("plain,", "").split()

    assert "_ALLY_COMPLETE=zsh_complete" in ally("completion", "zsh").stdout
    assert completed("sta") == ["start", "status"]
    assert completed("memory", "re") == ["rebuild", "restore"]


def test_zsh_gets_its_completion_system_loaded_first(ally):
    script = ally("completion", "zsh").stdout

    assert script.startswith("#compdef ally\n")
    assert script.index("compinit") < script.index("compdef _ally_completion")
    assert "compinit" not in ally("completion", "bash").stdout


def test_a_weekday_is_not_taken_for_a_daily_report(ally):
    refused = ally("report", "on", "--weekday", "mon")

    assert (refused.exit_code, "goes with --weekly" in refused.stderr) == (2, True)
