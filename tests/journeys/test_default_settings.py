"""Each engine as it comes, with none of its outbound features or background servers turned off."""

import subprocess

import pytest

from ally.protocol.terminal import TerminalSessions
from tests.journeys.steps import answers_to
from tests.kit.codex import pinned_codex
from tests.kit.defaults import default_environment, on_loopback_alone
from tests.kit.engines import CLAUDE, CODEX, OPENCODE, Scripts, at_the_desk
from tests.kit.git import commit_all, git
from tests.kit.model import add_file, ally_tool, say, shell
from tests.kit.terminal import Terminal, at_terminal

pytestmark = pytest.mark.slow


def set_up(install, engine, model, tmp_path):
    laptop = install("laptop", default_environment(engine, tmp_path / "laptop", model))
    (shop := laptop.folder / "shop").mkdir()
    (shop / "menu").write_text("tea\n")
    laptop.up()
    assert (
        laptop.run("setup", "--engine", engine.name, "--terminal-memory", cwd=shop).returncode == 0
    )
    commit_all(shop)
    lin = laptop.client()
    [agent] = [each for each in lin.agents() if each.handle == "shop"]
    return laptop, shop, lin, agent


def trusting(laptop, shop, more=""):
    """Codex's terminal UI would first ask about the folder."""
    config = laptop.folder / ".codex" / "config.toml"
    config.write_text(f'{more}{config.read_text()}[projects."{shop}"]\ntrust_level = "trusted"\n')


def add_sloe_and_quit(terminal, model):
    model.push([say("Blackthorn.")])
    terminal.expect("quince")
    terminal.type("\x1b[200~add sloe\x1b[201~\r")
    terminal.expect("Blackthorn")
    terminal.type("\x1b[200~/quit\x1b[201~\r")
    assert terminal.wait() == 0


@on_loopback_alone
def test_back_from_session_open_a_run_works_at_once(request, install, model, tmp_path):
    laptop, shop, lin, agent = set_up(install, CODEX, model, tmp_path)
    dm = lin.open_dm(agent.id)
    assert answers_to(lin, lin.send(dm.id, "remember quince")) == ["ok"]
    trusting(laptop, shop)

    with at_terminal(laptop, "session", "open", "1", "--project", str(shop)) as terminal:
        add_sloe_and_quit(terminal, model)

    # A background server would hold the thread's lock for a minute.
    assert not list(laptop.folder.glob(".codex/app-server-control/*.sock"))
    model.push([ally_tool("get_report")])
    assert answers_to(lin, lin.send(dm.id, "what have we got?")) == ["ok"]
    typed = model.requests[-1].last_output.partition("terminal sessions")[2]
    assert "Blackthorn." in typed
    assert "quince" not in typed


@pytest.mark.extra
@on_loopback_alone
def test_a_run_waits_for_the_background_server_which_session_open_does_not_use(
    request, install, model, tmp_path
):
    laptop, shop, lin, agent = set_up(install, CODEX, model, tmp_path)
    dm, place = lin.open_dm(agent.id), {"env": laptop.environment | {"TERM": "xterm"}, "cwd": shop}
    assert answers_to(lin, lin.send(dm.id, "remember quince")) == ["ok"]
    trusting(laptop, shop, "thread_unload_delay_secs = 15\n")
    thread_id = model.requests[-1].thread_id
    lock = laptop.folder / ".codex" / "thread-writer-locks" / f"{thread_id}.lock"

    by_hand = Terminal([str(pinned_codex()), "resume", thread_id], tmp_path / "codex.log", **place)
    add_sloe_and_quit(by_hand, model)
    by_hand.close()
    assert is_locked(lock)
    assert answers_to(lin, lin.send(dm.id, "what have we got?")) == ["ok"]
    assert "Blackthorn." in model.requests[-1].text

    with at_terminal(laptop, "session", "open", "1", "--project", str(shop)) as terminal:
        terminal.expect("Blackthorn")
        terminal.until(lambda: is_locked(lock), "it to open the thread")
        terminal.type("\x1b[200~/quit\x1b[201~\r")
        assert terminal.wait() == 0
    assert not is_locked(lock)


def is_locked(file):
    return file.exists() and subprocess.run(["flock", "--nonblock", file, "true"]).returncode != 0


@pytest.mark.extra
@pytest.mark.parametrize("engine", [CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
@on_loopback_alone
def test_an_engine_as_it_comes_works_beside_its_terminal(request, engine, install, model, tmp_path):
    laptop, shop, lin, agent = set_up(install, engine, model, tmp_path)
    work = [[shell("echo sandbox=$AGENT_SANDBOX")], [add_file(shop / "hours", "nine\n")]]
    model.fallback = scripts = Scripts(
        {"at the desk": [], "open up": [*work, [ally_tool("get_report")], [say("Open.")]]}
    )
    at_the_desk(engine, laptop.environment, shop, "at the desk")

    assert answers_to(lin, lin.send(lin.open_dm(agent.id).id, "open up")) == ["Open."]

    outputs = [each.last_output for each in scripts.requests["open up"][1:]]
    assert "sandbox=1" in outputs[0]
    assert "at the desk" in outputs[2]
    assert git(shop, "status", "--porcelain").split() == ["??", "hours"]
    path = f"/projects/{agent.project_id}/terminal-sessions"
    listed = lin.request("GET", path, returns=TerminalSessions)
    assert ([each.engine for each in listed.items], listed.problems) == ([engine.name], [])
    assert "failed" not in laptop.run("doctor").stdout.lower()
