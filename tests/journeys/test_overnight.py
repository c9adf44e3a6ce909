"""Work that outlasts an approval or the time limit, on each real engine, and is carried on."""

from types import SimpleNamespace

import pytest

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.machines import Machine
from ally.protocol.runs import Approval
from ally.protocol.tasks import NewTask, TaskDetail
from tests.journeys.steps import answers_to, run_woken_by
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.git import commit_all, git
from tests.kit.model import Pause, add_file, escalated, say, shell
from tests.kit.package_index import PackageIndex
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

NOBODY = "Nobody answered the request for approval"


@pytest.fixture(params=[CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
def engine(request):
    return request.param


@pytest.fixture
def laptop(install, model, tmp_path, engine):
    brisk = {"ALLY_APPROVAL_SECONDS": "0.2", "ALLY_SWEEP_SECONDS": "0.1"}
    return install("laptop", engine.environment(tmp_path / "laptop", model) | brisk)


def hire(laptop, engine):
    """Add an agent. Return its owner's client, their DM and the agent's folder."""
    lin = laptop.client()
    [machine] = lin.request("GET", "/machines", returns=Page[Machine]).items
    new = NewAgent(handle="builder", machine_id=machine.id, engine=engine.name)
    agent = lin.request("POST", "/agents", new, returns=Agent)
    return lin, lin.open_dm(agent.id), laptop.home.projects / agent.project_id


def waiting(lin):
    return lin.request("GET", "/approvals", returns=Page[Approval]).items


def allow_all(ally, lin, asked):
    """Allow what waits, and return once the run has ended again."""
    for approval in waiting(lin):
        ally("approvals", "allow", approval.id)
    return answers_to(lin, asked)


@story
def night(laptop, ally, model, engine, tmp_path):
    laptop.up()
    lin, dm, _ = hire(laptop, engine)
    log = tmp_path / "deployed"
    deploy = f"echo deployed >> {log}"
    model.push([escalated(deploy)], [say("The deploy waits for you.")])
    asked = lin.send(dm.id, "deploy it")
    evening = SimpleNamespace(
        said=answers_to(lin, asked),
        request=model.requests[-1],
        deployed=log.exists(),
        listed=ally("approvals").output,
    )
    model.push([escalated(deploy, "Now allowed.")], [escalated(deploy)], [say("Deployed.")])
    said = allow_all(ally, lin, asked)
    return SimpleNamespace(
        evening=evening,
        deploy=deploy,
        said=said,
        request=model.requests[-3],
        log=log.read_text(),
        waiting=waiting(lin),
    )


def test_the_model_is_told_that_nobody_answered_and_what_happens_next(night):
    sent = night.evening.request.text

    assert NOBODY in sent
    assert "you are woken in this session" in sent
    for blame in ("rejected by user", "user rejected", "User refused", "doesn't want"):
        assert blame not in night.evening.request.last_output
    assert not night.evening.deployed


def test_people_are_told_and_the_request_stays(night):
    notice, reply = night.evening.said

    assert notice.startswith("Nobody answered @builder's request for approval")
    assert reply == "The deploy waits for you."
    assert night.deploy in night.evening.listed


def test_a_late_yes_carries_on_in_the_same_session(night):
    assert "The deploy waits for you." in "".join(night.request.texts("assistant"))
    assert "A person has now allowed" in night.request.prompt
    assert night.said[-1] == "Deployed."


def test_a_late_yes_covers_its_command_once(night):
    assert night.log == "deployed\n"
    assert [each.overdue for each in night.waiting] == [True]


@pytest.mark.extra
def test_a_late_yes_lets_a_file_be_changed_and_a_host_be_reached(
    laptop, ally, model, engine, tmp_path
):
    laptop.up()
    lin, dm, _ = hire(laptop, engine)
    note = tmp_path / "note.txt"
    with PackageIndex() as index:
        fetch = f"curl --silent --show-error {index.url}/simple/greeting/"
        model.push([add_file(note, "hello\n")], [shell(fetch)], [say("Both wait.")])
        asked = lin.send(dm.id, "write and fetch")
        answers_to(lin, asked)
        assert NOBODY in model.requests[-2].text
        assert not note.exists()
        assert [each.request.kind for each in waiting(lin)] == ["file_change", "network"]

        first, second = waiting(lin)
        model.push([add_file(note, "hello\n")], [say("Written.")], [shell(fetch)], [say("Got it.")])
        for approval in (first, second):
            ally("approvals", "allow", approval.id)
            answers_to(lin, asked)

    assert note.read_text() == "hello\n"
    assert "greeting" in model.requests[-1].last_output
    assert waiting(lin) == []


@pytest.mark.extra
def test_a_run_that_ran_out_of_time_is_continued_in_its_session(laptop, ally, model, engine):
    laptop.environment["ALLY_RUN_TIMEOUT_SECONDS"] = "20"
    laptop.up()
    lin, dm, _ = hire(laptop, engine)
    model.push([shell("echo first half")], [Pause()])
    asked = lin.send(dm.id, "a long job")
    [notice] = answers_to(lin, asked)
    assert "ran out of time" in notice

    model.push([say("Finished.")])

    assert ally("continue", run_woken_by(lin, asked).id).stdout == "Finished.\n"
    assert "first half" in model.requests[-1].text
    assert "carry on from where it stopped" in model.requests[-1].prompt


@pytest.mark.extra
@pytest.mark.parametrize("engine", [CODEX], ids=["codex"])
def test_a_task_goes_through_late_yeses_to_its_set_up_and_its_command(
    laptop, ally, model, engine, tmp_path
):
    laptop.up()
    lin, dm, folder = hire(laptop, engine)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "ally.toml").write_text('[worktrees]\nsetup = "echo ready"\n')
    commit_all(folder)
    [agent] = [
        each
        for each in lin.request("GET", "/agents", returns=Page[Agent]).items
        if each.handle == "builder"
    ]
    deploy = escalated(f"echo deployed >> {tmp_path / 'deployed'}")
    model.push([shell("echo tea > menu")], [deploy], [say("It waits.")])
    new = NewTask(title="Deploy", assignee_id=agent.id, provider="worktree")
    task = lin.request("POST", f"/conversations/{dm.id}/tasks", new, returns=TaskDetail)

    def allow_when_idle(kind):
        [approval] = until(lambda: [a for a in waiting(lin) if a.request.kind == kind], kind)
        until(lambda: lin.run(approval.run_id).ended_at, "the run to end")
        assert not lin.request("GET", f"/tasks/{task.id}", returns=TaskDetail).stalled
        ally("approvals", "allow", approval.id)
        return approval.run_id

    model.push([escalated(f"echo deployed >> {tmp_path / 'deployed'}")], [say("Deployed.")])
    allow_when_idle("setup")
    run_id = allow_when_idle("command")

    until(lambda: lin.run(run_id).ended_at, "the run to end")
    assert (tmp_path / "deployed").read_text() == "deployed\n"


@pytest.mark.extra
@pytest.mark.parametrize("engine", [CODEX], ids=["codex"])
def test_a_request_outlasts_a_restart_but_not_a_change_of_branch(
    laptop, ally, model, engine, tmp_path
):
    up = laptop.up()
    lin, dm, folder = hire(laptop, engine)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "menu").write_text("tea\n")
    commit_all(folder)
    deploy = f"touch {tmp_path / 'deployed'}"
    model.push(
        [escalated(deploy)], [say("It waits.")], [escalated(deploy)], [say("It waits again.")]
    )
    asked = lin.send(dm.id, "deploy it")
    answers_to(lin, asked)
    git(folder, "switch", "--create", "experiment")
    up.stop()
    laptop.up()

    said = allow_all(ally, laptop.client(), asked)

    assert "Its branch has changed" in "".join(said)
    assert said[-1] == "It waits again."
    assert not (tmp_path / "deployed").exists()
