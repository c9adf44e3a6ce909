"""The real engines, started ahead: whom one serves, and what it holds while it waits."""

import json
import shutil
from contextlib import suppress

import psutil
import pytest

from ally.daemon.engines.opencode.files import has_local_plugins, read_at_start
from ally.protocol.link.updates import Completed
from tests.kit.daemon import processes_in, sleepers_in, until_exited
from tests.kit.engines import CLAUDE, CODEX, OPENCODE, at_the_desk
from tests.kit.extensions import AGENT_ID, AgentsOwn, program
from tests.kit.model import Pause, ally_tool, say, shell
from tests.kit.opencode import opencode_config
from tests.kit.waiting import until
from tests.kit.worktrees import put

pytestmark = pytest.mark.slow

LINS = {"session_id": "lins", "agent_id": "scout"}


def only(engine):
    return pytest.mark.parametrize("engine", [engine], indirect=True, ids=[engine.name])


@pytest.fixture
def warm(engine, start, server, folder):
    """Asks for an engine, and returns its first processes."""

    def warm(**changes):
        until_exited(folder)
        server.warm("lins", engine=engine.name, **changes)
        return until(lambda: set(processes_in(folder)), "the warm engine")

    return warm


@pytest.fixture
def at_work(start, model, folder):
    """Takes a turn, and returns the processes that were there when the model was asked."""

    def at_work(**changes):
        model.push([pause := Pause(), say("Done.")])
        attempt = start("hello", **LINS | changes)
        until(pause.reached.is_set, "the model to be asked")
        working = set(processes_in(folder))
        pause.release.set()
        assert attempt.ending == Completed(text="Done.")
        return working

    return at_work


def test_a_warm_engine_takes_one_turn_whole_and_holds_no_session(
    engine, start, warm, server, model, folder, environment
):
    model.push([say("One.")])
    first = start("one", **LINS)
    assert first.ending.text == "One."
    requests, calls = len(model.requests), len(server.tool_calls)

    waiting = warm()
    model.push([say("Two.")])
    at_the_desk(engine, environment, folder, "typed meanwhile", first.session_id)

    assert len(model.requests) == requests + 1
    assert len(server.tool_calls) == calls
    model.push(
        [shell('sleep 300 >/dev/null 2>&1 & echo "in $AGENT_SANDBOX"')],
        [ally_tool("send_message", text="hi")],
        [pause := Pause(), say("Three.")],
    )
    third = start("three", engine_session_id=first.session_id, instructions="Be terse.", **LINS)
    until(pause.reached.is_set, "the last request")
    assert waiting & set(processes_in(folder))
    assert sleepers_in(folder)
    pause.release.set()
    assert third.ending.text == "Three."
    assert processes_in(folder) == []
    for heard in ("typed meanwhile", "Be terse.", "in 1", "Sent as message 7."):
        assert heard in model.requests[-1].text
    assert server.tool_calls[-1][0]["authorization"] == f"Bearer {third.start.token}"


@only(CODEX)
@pytest.mark.parametrize(
    "change",
    [{"permission": "full"}, {"guest": True}, {"agent_id": "other"}, {"memory": True}],
    ids=lambda change: next(iter(change)),
)
def test_it_serves_no_run_with_other_rights(warm, at_work, change):
    waiting = warm()

    assert waiting.isdisjoint(at_work(**change))


@only(CODEX)
def test_another_persons_run_leaves_it_waiting(warm, at_work, folder):
    waiting = warm()

    working = at_work(session_id="omars")

    theirs = working - waiting
    until(lambda: not theirs.issubset(processes_in(folder)), "their own engine to exit")
    assert waiting & at_work()


def make_anew(folder):
    """A mount on it falls off, though the new one may get the old one's inode."""
    shutil.rmtree(folder)
    folder.mkdir()


CHANGES = {
    "nothing": lambda **_: None,
    "settings": lambda config, **_: config.write_text(f"# A note.\n{config.read_text()}"),
    "project_settings": lambda folder, **_: put(folder, **{".codex/config.toml": ""}),
    "login": lambda config, **_: config.with_name(".env").write_text("NAME=value\n"),
    "environment": lambda environment, **_: environment.update(NAME="value"),
    "hidden_anew": lambda folder, **_: make_anew(folder / "memory"),
    "more_to_hide": lambda folder, **_: (folder / ".ally").mkdir(),
    "workdir": lambda folder, **_: make_anew(folder),
}


@only(CODEX)
@pytest.mark.parametrize("what", CHANGES)
def test_it_serves_only_while_all_that_it_started_with_is_unchanged(
    warm, at_work, codex, environment, folder, what
):
    (folder / "memory").mkdir()
    waiting = warm(permission="full")

    CHANGES[what](config=codex, environment=environment, folder=folder)

    assert bool(waiting & at_work(permission="full")) is (what == "nothing")


@only(CODEX)
def test_a_session_that_is_deleted_meanwhile_is_reported_lost(start, warm, codex):
    session = start("one", **LINS).session_id
    warm()

    shutil.rmtree(codex.with_name("sessions"))

    assert start("two", engine_session_id=session, **LINS).ending.cause == "session_lost"


@only(CODEX)
def test_one_that_has_died_costs_the_run_nothing(warm, at_work, folder):
    for process in warm():
        with suppress(psutil.NoSuchProcess):  # It went with its sandbox.
            process.kill()
    until(lambda: not processes_in(folder), "it to be gone")

    assert at_work()


@only(CODEX)
def test_the_next_run_gets_the_session_straight_after_a_reply(start, model):
    model.fallback = lambda _: [say("Done.")]
    first = start()
    assert first.ending

    for _ in range(5):
        assert start(engine_session_id=first.session_id, **LINS).ending == Completed(text="Done.")


@only(CODEX)
def test_a_command_whose_secret_was_removed_meanwhile_still_runs(
    warm, start, model, home, tmp_path, environment
):
    own, tools = AgentsOwn(home), tmp_path / "tools"
    environment["PATH"] += f":{tools}"
    for name in ("deploy", "publish"):
        own.secret(name.upper(), f"hush-{name}-1", command=[program(tools / name, "echo it ran")])
    warm(permission="full", agent_id=AGENT_ID)
    with own.store.editing() as (declared, values):
        del declared.secrets["DEPLOY"], values["DEPLOY"]
    model.push([shell("deploy")], [say("Done.")])

    assert start(permission="full", **LINS | {"agent_id": AGENT_ID}).ending

    assert "it ran" in model.requests[-1].last_output


@only(CODEX)
def test_none_is_started_for_a_login_in_the_keyring(start, server, model, codex, folder):
    codex.write_text(f'cli_auth_credentials_store = "keyring"\n{codex.read_text()}')
    server.warm("lins")
    model.push([say("Done.")])

    assert start(session_id="omars").ending

    until(lambda: not processes_in(folder), "no engine to be left")


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({".config/opencode/plugins/house.js": ""}, True),
        ({"shop/.opencode/plugin/house.ts": ""}, True),
        ({"shop/opencode.jsonc": '{"plugin": ["from-npm", "./house.js"]}'}, True),
        ({".config/opencode/opencode.json": '{"plugin": ["file:///code/house"]}'}, True),
        ({"shop/opencode.json": '{"plugin": ["@npm/one"], "instructions": ["./a.md"]}'}, False),
    ],
)
@pytest.mark.usefixtures("environment")
def test_opencodes_local_plugins_are_found(tmp_path, files, expected):
    put(tmp_path, **files)

    assert has_local_plugins(tmp_path / "shop") is expected


@pytest.mark.usefixtures("environment")
def test_a_file_in_an_unknown_users_home_does_not_hide_the_others(tmp_path):
    put(tmp_path, **{"shop/opencode.jsonc": '// {file:~no-such-user/key}\n{"a": "{file:~/key}"}'})

    assert tmp_path / "key" in read_at_start(tmp_path / "shop")


@only(OPENCODE)
def test_opencode_meets_what_has_changed_while_it_waited(warm, at_work, model, folder, tmp_path):
    at_work()  # Its first start writes to its own settings.
    waiting = warm()
    (folder / "AGENTS.md").write_text("Never shout.")

    assert waiting & at_work()
    assert "Never shout." in model.requests[-1].text

    waiting, config = warm(), opencode_config(tmp_path)
    config.write_text(json.dumps(json.loads(config.read_text()) | {"model": "scripted/other"}))

    assert waiting.isdisjoint(at_work())
    assert model.requests[-1].body["model"] == "other"


@only(CLAUDE)
def test_claude_code_meets_the_projects_settings_as_they_are_then(warm, at_work, model, folder):
    waiting = warm(permission="full", reads_memory=True)
    (folder / ".claude").mkdir()
    (folder / ".claude/settings.json").write_text(json.dumps({"model": CLAUDE.other_model}))

    assert waiting & at_work(permission="full", memory=True)
    assert model.requests[-1].body["model"] == CLAUDE.other_model_id
