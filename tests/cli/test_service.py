"""`ally service`, with stand-ins for `systemctl` and `launchctl`."""

import os
import plistlib
import shlex

import pytest
from click.testing import CliRunner

from ally.cli import main
from ally.cli.background import background_process, is_online
from ally.daemon.hosting.private import ally_data
from ally.home import Home
from tests.kit.processes import Process
from tests.kit.worktrees import script

SHELL = {
    "AWS_PROFILE": "work",
    "AWS_SECRET_ACCESS_KEY": "hush-1",
    "ALLY_DATABASE_PASSWORD": "hush-2",
    "https_proxy": "http://lin:hush-3@127.0.0.1:9",
    "ANTHROPIC_BASE_URL": "https://models.example.test",
    "GIT_SSH_COMMAND": 'ssh -i "$HOME/100% mine"\n',
    "REQUESTS_CA_BUNDLE": "/etc/公司.pem",
    "SSH_AUTH_SOCK": "/run/fixed/agent.sock",
}
LOGINS_SOCKET = "/tmp/ssh-XXXXXXabcdef/agent.123"


@pytest.fixture
def ally(tmp_path, monkeypatch):
    for name in [*os.environ]:
        monkeypatch.delenv(name)
    (tools := tmp_path / 'my "tools" 100%').mkdir()
    for name in ("systemctl", "launchctl"):
        script(tools / name, f'echo {name} "$@" >> "$HOME/calls"')
    shell = {"HOME": str(tmp_path), "ALLY_HOME": str(tmp_path / "a home"), "PATH": str(tools)}
    monkeypatch.setattr("sys.platform", "linux")
    return lambda *words, **env: CliRunner().invoke(main, ["service", *words], env=shell | env)


def read_unit(path):
    """The command and the variables that a systemd unit gives."""
    lines = [line.partition("=") for line in path.read_text().replace("%%", "%").splitlines()]
    [command] = [shlex.split(value) for name, _, value in lines if name == "ExecStart"]
    given = (shlex.split(value)[0] for name, _, value in lines if name == "Environment")
    return command, dict(each.split("=", 1) for each in given)


@pytest.mark.slow
def test_the_service_gets_the_shells_variables_and_its_unit_no_secret(install):
    laptop = install("a laptop", SHELL | {"ALLY_PORT": 0, "TERM": "xterm", "no_proxy": "intranet"})
    said = laptop.run("service", "install").stderr
    unit = laptop.folder / ".config/systemd/user/ally.service"
    command, variables = read_unit(unit)
    managers = {"HOME": str(laptop.folder), "AWS_PROFILE": "other", "SSH_AUTH_SOCK": "/other"}

    service = Process(command, laptop.folder / "service.log", env=managers | variables)
    try:
        service.until(lambda: is_online(laptop.home), "the service to connect")
        got = background_process(laptop.home).environ()
    finally:
        service.close()

    assert {name: got.get(name) for name in SHELL} == SHELL
    assert got["no_proxy"].startswith("intranet,127.0.0.1")
    assert "TERM" not in got
    assert "hush" not in unit.read_text() + said
    assert all(name in said for name in SHELL)
    assert laptop.home.service_environment.stat().st_mode & 0o077 == 0
    assert laptop.home.service_environment in ally_data(laptop.home)


def test_what_ends_with_the_login_is_named_and_gives_way(ally, tmp_path, monkeypatch):
    sockets = []
    monkeypatch.setattr(
        "ally.cli.service.exec_background_process",
        lambda home: sockets.append(os.environ["SSH_AUTH_SOCK"]),
    )
    monkeypatch.setattr("os.environ", dict(os.environ))
    stored = str(Home(tmp_path / "a home").service_environment)

    said = ally("install", SSH_AUTH_SOCK=LOGINS_SOCKET, AWS_SESSION_TOKEN="brief").stderr
    ally("run", "--environment", stored, SSH_AUTH_SOCK="/the/managers")
    ally("run", "--environment", stored)

    assert "SSH_AUTH_SOCK ends with this login" in said
    assert "AWS_SESSION_TOKEN will expire" in said
    assert sockets == ["/the/managers", LOGINS_SOCKET]
    assert "Run `ally service install`" in ally("run", "--environment", "gone").stderr


def test_a_unit_has_the_path_as_it_is(ally, tmp_path, monkeypatch):
    path = str(tmp_path / 'my "tools" 100%')

    ally("install", **SHELL)
    monkeypatch.setattr("sys.platform", "darwin")
    ally("install", **SHELL)

    unit = tmp_path / ".config/systemd/user/ally.service"
    job = (tmp_path / "Library/LaunchAgents/team.ally.plist").read_bytes()
    command, variables = read_unit(unit)
    assert variables["PATH"] == path
    assert "100%%" in unit.read_text()
    assert plistlib.loads(job)["EnvironmentVariables"] == variables
    assert plistlib.loads(job)["ProgramArguments"] == command
    assert b"hush" not in job


@pytest.mark.parametrize(
    ("platform", "call"),
    [("linux", "systemctl --user disable --now ally"), ("darwin", "launchctl bootout gui/")],
)
def test_uninstalling_takes_this_homes_service_and_no_data(
    ally, tmp_path, monkeypatch, platform, call
):
    def files():
        return {path.name for path in tmp_path.rglob("*") if path.is_file()}

    monkeypatch.setattr("sys.platform", platform)
    (tmp_path / "a home").mkdir()
    (tmp_path / "a home" / "login.json").touch()
    before = files()
    ally("install", **SHELL)

    assert "another Ally home" in ally("uninstall", ALLY_HOME=str(tmp_path / "other")).stderr
    assert len(files() - before) == 2
    assert ally("uninstall").exit_code == 0
    assert files() == before | {"calls"}
    assert (tmp_path / "calls").read_text().startswith(call)
    assert ally("uninstall").stdout == "The service is not installed.\n"
