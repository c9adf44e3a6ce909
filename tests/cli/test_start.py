"""`ally start`, when the background process is starting, is ending, or has an earlier sign-in."""

import time
from functools import partial
from types import SimpleNamespace

import psutil
import pytest
from click.testing import CliRunner

from ally.cli import background, main
from ally.cli.background import background_process
from ally.daemon.runs.outbox import open_outbox
from ally.protocol.link.updates import Completed
from tests.journeys.steps import invite

pytestmark = pytest.mark.slow


def run_here(laptop, *arguments, code=0):
    result = CliRunner().invoke(main, arguments, env=laptop.environment)
    assert result.exit_code == code, result.output
    return result.output


def while_it_waits(monkeypatch, action):
    """Do something at the first pause of a command that waits for the background process."""

    def sleep(_):
        monkeypatch.setattr(background, "time", time)
        action()

    monkeypatch.setattr(background, "time", SimpleNamespace(monotonic=time.monotonic, sleep=sleep))


def press_ctrl_c():
    raise KeyboardInterrupt


@pytest.fixture
def laptop(install, monkeypatch):
    laptop = install("laptop", {"ALLY_PORT": 0})
    (shop := laptop.folder / "shop").mkdir()
    monkeypatch.chdir(shop)
    run_here(laptop, "setup")
    return laptop


@pytest.fixture
def starting(laptop, monkeypatch):
    """The process that an interrupted `ally start` left, held before it has got anywhere."""
    earlier = set(psutil.Process().children())
    while_it_waits(monkeypatch, press_ctrl_c)
    run_here(laptop, "start", code=130)
    [process] = set(psutil.Process().children()) - earlier
    process.suspend()
    yield process
    if process.is_running():
        process.kill()


def test_start_waits_for_the_process_that_an_earlier_start_left(laptop, starting, monkeypatch):
    assert background_process(laptop.home) == starting  # So `ally stop --all` finds it too.
    while_it_waits(monkeypatch, starting.resume)

    assert "@shop is online" in run_here(laptop, "start")
    assert background_process(laptop.home) == starting


@pytest.mark.parametrize(("command", "said"), [("start", "is online"), ("stop", "is offline")])
def test_a_command_does_not_wait_for_a_process_that_has_ended(
    laptop, starting, monkeypatch, command, said
):
    while_it_waits(monkeypatch, starting.kill)

    assert said in run_here(laptop, command)


@pytest.mark.extra
def test_the_background_process_is_replaced_unless_that_would_do_harm(served, install):
    team, laptop = served("team"), install("laptop", {"ALLY_PORT": 0})
    (shop := laptop.folder / "shop").mkdir()
    ally = partial(run_here, laptop)

    def start(code=0):
        return ally("start", "--project", str(shop), code=code)

    ally("login", team.url, "--token", team.login.token)
    ally("setup", "--project", str(shop))
    start()
    first = background_process(laptop.home)

    ally("logout")
    ally("setup", "--project", str(shop))
    with open_outbox(laptop.home.outbox) as outbox:
        outbox.begin("another machine", "attempt")
        assert "is at work" in start(code=1)
        assert background_process(laptop.home) == first
        outbox.append("attempt", Completed(text="done"))
    assert "@shop is online" in start()
    second = background_process(laptop.home)
    assert second not in (first, None)

    ally("login", laptop.url, "--token", invite(laptop.client(), "lin"))
    assert "`ally logout`" in start(code=1)
    laptop.sign_in(team.url, "revoked")
    start(code=3)
    assert background_process(laptop.home) == second
