"""`ally status` and `ally send`, which do without the wire types."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from ally.cli import main
from ally.client import Client
from ally.daemon.projects.registry import remember_project
from ally.daemon.projects.templates import SETTINGS
from ally.home import Home
from ally.protocol.base import Page
from ally.protocol.reports import ProjectStatus

SLOW_TO_LOAD = {"pydantic", "pydantic_core", "httpx", "filelock", "asyncio"}


@pytest.fixture
def ally(lins_terminal):
    return lambda *arguments: lins_terminal.invoke(main, arguments, catch_exceptions=False)


@pytest.fixture
def home(lins_terminal):
    return Home(Path(lins_terminal.env["ALLY_HOME"]))


@pytest.fixture
def project(team, home, tmp_path, monkeypatch):
    (folder := tmp_path / "shop").mkdir()
    (folder / "ally.toml").write_text(SETTINGS)
    remember_project(home, team.scout.project_id, folder)
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("words", [["status"], ["send", "hi"], ["send", "--to=general", "hi"]])
def test_it_loads_no_heavy_library(ally, home, project, words):
    ally(*words)  # The first command to see these settings checks them.

    command = [sys.executable, "-X", "importtime", "-m", "ally", *words]
    done = subprocess.run(
        command, env={"ALLY_HOME": str(home.path)}, capture_output=True, text=True
    )

    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "click" in imported
    assert not imported & SLOW_TO_LOAD


@pytest.mark.parametrize("words", [["status"], ["send", "hi"]])
def test_a_mistake_in_settings_that_were_sound_is_named_each_time(ally, project, words):
    assert ally(*words).exit_code == 0

    (project / "ally.toml").write_text("writers = 0")

    for _ in range(2):
        assert "ally.toml, line 1: Bad writers." in ally(*words).stderr


def test_json_is_that_of_the_wire_types(team, ally, project):
    sent = json.loads(ally("send", "--json", "部署").stdout)
    [row] = json.loads(ally("status", "--json").stdout)

    with Client(team.server.login.url, team.lin.token) as client:
        [message] = client.messages(sent["conversation_id"]).items
        [status] = client.request("GET", "/overview", returns=Page[ProjectStatus]).items
    assert sent == message.model_dump(mode="json")
    assert row["detail"] == status.model_dump(mode="json")


def test_bytes_that_are_no_text_are_not_sent(team, ally):
    refused = ally("send", "--to=general", "M\udcfcller")

    assert refused.exit_code == 2
    assert "Bad text" in refused.stderr
    assert team.lin.messages("#general") == []


def test_a_dm_of_too_many_is_a_mistake_of_usage(ally):
    refused = ally("send", "--to", ",".join(["@lin"] * 21), "hi")

    assert refused.exit_code == 2
    assert "at most 20" in refused.stderr
