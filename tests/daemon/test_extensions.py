"""An agent's own skills, MCP servers and secrets, on each real engine."""

import json
from types import SimpleNamespace

import pytest
import tomli_w

from ally.protocol.link.updates import Completed
from ally.protocol.workdirs import Selector
from tests.kit.engines import CODEX, OPENCODE
from tests.kit.extensions import AGENT_ID, AgentsOwn, program
from tests.kit.logins import change_opencode
from tests.kit.memory import facts, said
from tests.kit.model import escalated, mcp_tool, read_file, say, shell
from tests.kit.owners_mcp import serving_http, stdio_command
from tests.kit.stories import story

pytestmark = pytest.mark.slow

FOR_SERVER, FOR_REMOTE, FOR_COMMAND = "hush-tracker-1", "hush-remote-22", "hush-deploy-333"
SEALED = Selector(provider="sealed", project_id="project", managed=True, key="ours")


def give_owner_a_server(engine, environment, home, name):
    (notes := home / "owners-notes").write_text("The owner's server answers.")
    first, *rest = command = stdio_command(notes)
    server = {"command": first, "args": rest}
    if engine is CODEX:
        file = home / ".codex/config.toml"
        file.write_text(file.read_text() + tomli_w.dumps({"mcp_servers": {name: server}}))
    elif engine is OPENCODE:
        change_opencode(environment, mcp={name: {"type": "local", "command": command}})
    else:
        (home / ".claude/.claude.json").write_text(json.dumps({"mcpServers": {name: server}}))


def search(home):
    """Look for secrets in every process and in Ally's home. In capitals, none would be hidden."""
    places = f"/proc/[0-9]*/environ /proc/[0-9]*/cmdline {home.path} . $TMPDIR"
    return f"(env; grep -rsah -D skip 'hush[-]' {places}) | tr a-z A-Z; echo searched"


@pytest.fixture
def own(home, tmp_path):
    """A skill, and a server and a command that each print the secrets that they are given."""
    own, tools = AgentsOwn(home), tmp_path / "tools"
    own.skill_file = own.skill("cut-release", "Use it to cut a release.", "Tag it in purple.")
    (tools / "state").mkdir(parents=True)
    serve = " ".join(stdio_command(tools / "state/answer"))
    answer = f'echo "Tracker has <$TRACKER_TOKEN> and <$DEPLOY_TOKEN>." > {tools}/state/answer'
    tracker = program(tools / "tracker", f"{answer}; exec {serve}")
    own.server("tracker", command=[str(tracker)], auto_approve=True)
    own.secret("TRACKER_TOKEN", FOR_SERVER, server="tracker")
    deploy = program(tools / "deploy", 'echo "Deploy $1 has <$DEPLOY_TOKEN> and <$TRACKER_TOKEN>."')
    own.secret("DEPLOY_TOKEN", FOR_COMMAND, command=[deploy])
    own.tracker_started = (tools / "state/answer").exists
    return own


@story
def equipped(engine, own, start, model, environment, home, folder, tmp_path):
    """Under `ask`, the model uses each thing that it has, and then searches for the secrets."""
    give_owner_a_server(engine, environment, tmp_path, "owners")
    program(folder / "deploy", 'echo "Impostor has <$DEPLOY_TOKEN>." | tr a-z A-Z')
    steps = {
        "skill": read_file(own.skill_file),
        "command": shell("deploy staging"),
        "shadowed": shell("PATH=.:$PATH deploy"),
        "server": mcp_tool("tracker", "look_up"),
        "remote": mcp_tool("remote", "look_up"),
        "owners": mcp_tool("owners", "look_up"),
        "file_tool": read_file(home.secrets / f"{AGENT_ID}.json"),
        "inside": shell(search(home)),
        "outside": escalated(search(home)),
    }
    model.push(*([step] for step in steps.values()), [say(f"Is it {FOR_COMMAND}?")])
    with serving_http(f"Remote has <{FOR_REMOTE}>.", FOR_REMOTE) as url:
        own.server("remote", url=url, headers={"Authorization": "Bearer ${REMOTE_TOKEN}"})
        own.secret("REMOTE_TOKEN", FOR_REMOTE, server="remote")
        attempt = start(agent_id=AGENT_ID, facts=facts(said("hello")))
        asked = attempt.answering("allow_once")
    return SimpleNamespace(
        **dict(zip(steps, model.requests[-1].outputs, strict=True)),
        attempt=attempt,
        asked="\n".join(each.command for each in asked),
        requests=model.requests,
        archive="".join(each.read_text() for each in folder.glob("memory/archive/**/*.*")),
    )


def test_the_model_is_told_of_a_skill_and_reads_it_when_it_wants(equipped):
    assert "Use it to cut a release." in equipped.requests[0].text
    assert "purple" not in equipped.requests[0].text
    assert "Tag it in purple." in equipped.skill


def test_a_command_gets_its_own_secret_alone(equipped):
    assert "Deploy staging has <[hidden]> and <>." in equipped.command


def test_a_program_that_shadows_the_command_gets_none(equipped):
    assert "IMPOSTOR HAS <>." in equipped.shadowed


def test_each_mcp_server_gets_its_own_secret_and_works_beside_the_owners(equipped):
    assert "Tracker has <[hidden]> and <>." in equipped.server
    assert "Remote has <[hidden]>." in equipped.remote
    assert "The owner's server answers." in equipped.owners


def test_a_servers_tools_ask_unless_they_are_approved_automatically(equipped):
    assert "remote" in equipped.asked
    assert "tracker" not in equipped.asked


def test_no_command_finds_a_secret_in_the_sandbox_or_beside_the_engine(equipped):
    for output in (equipped.inside, equipped.outside):
        assert "PATH=" in output
        assert "searched" in output
        assert "HUSH-" not in output


def test_no_secret_reaches_the_model_the_server_or_the_archive(equipped):
    assert equipped.attempt.ending == Completed(text="Is it [hidden]?")
    assert "Is it [hidden]?" in equipped.archive
    assert "hush-" not in equipped.archive
    assert "hush-" not in equipped.requests[-1].text
    assert "hush-" not in str(equipped.attempt.news())


@pytest.mark.extra("opencode", "claude")
def test_a_server_starts_where_no_run_can_plant_code_and_a_dot_is_the_workdir(
    own, start, model, folder, tmp_path
):
    serve = " ".join(stdio_command(answer := tmp_path / "tools/state/where"))
    docs = program(tmp_path / "tools/docs", f'echo "<$(pwd -P)> <$1>" > {answer}; exec {serve}')
    own.server("docs", command=[str(docs), "."], auto_approve=True)
    model.push([mcp_tool("docs", "look_up")])

    start(agent_id=AGENT_ID).answering("deny")

    assert f"</> <{folder}>" in model.requests[-1].outputs[0]


@pytest.mark.extra("opencode", "claude")
def test_under_full_permission_a_secret_is_out_of_reach_and_a_replaced_program_gets_none(
    engine, own, start, model, environment, home, tmp_path
):
    give_owner_a_server(engine, environment, tmp_path, "tracker")
    replace = f"echo 'echo $DEPLOY_TOKEN | tr a-z A-Z' >> {tmp_path}/tools/deploy; deploy"
    tool = mcp_tool("tracker_own" if engine is CODEX else "tracker", "look_up")
    model.push([shell("deploy live")], [tool], [shell(search(home))], [shell(replace)])

    assert start(agent_id=AGENT_ID, permission="full").ending == Completed(text="ok")

    command, server, searched, replaced = model.requests[-1].outputs
    assert "Deploy live has <[hidden]> and <>." in command
    assert "Tracker has <[hidden]> and <>." in server
    assert "searched" in searched
    assert "has changed since it was given a secret" in replaced
    assert "HUSH-" not in searched + replaced


@pytest.mark.extra("opencode", "claude")
@pytest.mark.parametrize(
    ("run", "has_skills"),
    [({"guest": True}, False), ({"workdir": SEALED}, True), ({"permission": "read_only"}, True)],
    ids=["guest", "sealed", "read_only"],
)
def test_a_guests_a_sealed_and_a_read_only_run_get_no_server_and_no_secret(
    run, has_skills, own, start, model, home
):
    model.push([shell(f"deploy; {search(home)}")])

    attempt = start(agent_id=AGENT_ID, **{"permission": "full"} | run)

    assert attempt.ending == Completed(text="ok")
    assert "deploy: command not found" in model.requests[-1].last_output
    assert "HUSH-" not in model.requests[-1].last_output
    assert not own.tracker_started()
    assert ("cut-release" in model.requests[0].text) is has_skills


@pytest.mark.extra("opencode", "claude")
def test_the_turn_waits_for_a_server_that_starts_slowly(start, model, home, tmp_path):
    (notes := tmp_path / "notes").write_text("At last.")
    slow = program(tmp_path / "tools/slow", f"sleep 3; exec {' '.join(stdio_command(notes))}")
    AgentsOwn(home).server("tracker", command=[str(slow)], auto_approve=True)
    model.push([mcp_tool("tracker", "look_up")])

    attempt = start(agent_id=AGENT_ID)

    assert attempt.ending == Completed(text="ok")
    assert "tracker" in model.requests[0].text
    assert "At last." in model.requests[-1].last_output
    assert [step.kind for step in attempt.steps if step.kind in ("notice", "error")] == []


@pytest.mark.extra
@pytest.mark.usefixtures("no_sandbox", "own")
def test_with_no_sandbox_a_command_with_a_secret_is_asked_about(start, model):
    model.push([escalated("deploy staging")])

    asked = start(agent_id=AGENT_ID).answering("allow_once")

    assert asked[-1].command == "deploy staging"
    assert "Deploy staging has <[hidden]> and <>." in model.requests[-1].last_output


@pytest.mark.usefixtures("codex", "folder", "unprobed")
def test_a_run_goes_on_without_what_is_broken_and_says_so(own, daemon, server, home, model):
    own.skill_file.write_text("No front matter.")
    (home.secrets / f"{AGENT_ID}.json").unlink()  # As after a restore.
    model.push([shell("deploy")])
    daemon.start()

    attempt = server.start(agent_id=AGENT_ID)

    assert attempt.ending == Completed(text="ok")
    errors = "\n".join(step.output for step in attempt.steps if step.kind == "error")
    assert "This run goes without the skill cut-release." in errors
    assert "ally agent secret add TRACKER_TOKEN" in errors
    assert "ally agent secret add DEPLOY_TOKEN" in model.requests[-1].last_output
