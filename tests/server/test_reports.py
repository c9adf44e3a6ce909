"""Reports, the view of all projects, and stopping one agent."""

import pytest

from ally.protocol.link import frames, updates
from ally.server.core.settings import DAY, HOUR
from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def sections(text):
    parts = (part.split("\n", 1) for part in text.split("\n\n") if part.startswith("**"))
    return {heading.strip("*"): lines for heading, lines in parts}


def test_a_report_has_each_section_from_what_its_readers_may_read(team, scout):
    lin, general = team.lin, team.lin.conversation("#general")
    root = lin.task(general, "Launch")
    for title, status in (("Ship", "done"), ("Write", "in_progress"), ("Sign", "blocked")):
        reason = {"blocked_reason": "No key"} if status == "blocked" else {}
        lin.change(lin.task(root, title), status=status, **reason)
    asking = lin.task(root, "Choose", assignee=scout)
    attempt = lin.machine.next_attempt()
    attempt.call("announce", kind="decision_request", text="Red or blue?")
    attempt.use(1500)
    attempt.finish("[silent]")
    lin.command(asking, "/review")
    found = {"verdict": None, "summary": "", "findings": [{"severity": "high", "title": "A leak"}]}
    lin.machine.next_attempt().report(updates.Completed(text="", review=found))
    lin.wake(lin.dm(scout), "in private").finish("the secret plan")

    text = lin.get(f"/conversations/{general.id}/report").text
    expected = {
        "Finished": "Ship",
        "In progress": "Write",
        "Review findings": "A leak",
        "Risks and blockers": "No key",
        "Decisions waiting": "Red or blue?",
    }
    assert list(sections(text)) == list(expected)
    for heading, words in expected.items():
        assert words in sections(text)[heading]
        assert f"]({team.server.url}/" in sections(text)[heading]
    assert text.endswith("lin: 1,500 (price unknown)")
    assert "secret" not in text

    assert sections(team.omar.get(f"/tasks/{root.id}/report").text) == sections(text)
    assert "1,500" not in team.omar.command(general, "/report").text
    assert "the secret plan" in lin.get(f"/projects/{scout.project_id}/report").text
    with refused("not_found"):
        team.omar.get(f"/projects/{scout.project_id}/report")


def test_a_report_gives_words_without_their_marks_in_its_readers_punctuation(team, scout):
    lin = team.lin
    task = lin.change(lin.task("#general", "Ship", assignee=lin), status="in_progress")
    progress = "## Half way\n- **Now** `2**8` of [the log](https://example.com) <b>"
    lin.post(f"/tasks/{task.id}/checkpoints", text=progress)
    lin.wake("#general", "@scout go").finish("**Went** to `main`")
    route = f"{lin.path('#general')}/report"
    words = r"Half way Now 2\*\*8 of the log \<b\>"

    english = sections(lin.get(route).text)
    assert english["In progress"].endswith(f") (in progress, lin): {words}")
    assert english["Finished"].startswith("- [Went to main](")
    lin.patch("/me", language="zh")
    assert sections(lin.get(route).text)["进行中"].endswith(f")（进行中，lin）：{words}")


@pytest.mark.store_matters
def test_it_is_sent_when_due_and_only_with_something_to_say(team_with):
    team = team_with(heartbeat_seconds=30 * DAY)
    lin, omar, scout = team.lin, team.omar, team.scout
    private = lin.channel("private", omar, private=True)
    for _ in range(2):
        lin.post("/reports", project_id=scout.project_id, period="weekly", weekday=2, hour=10)
    omar.post("/reports", conversation_id=private.id)
    assert (len(lin.list("/reports")), len(team.mei.list("/reports"))) == (2, 0)
    lin.change(lin.task(private, "Ship"), status="done")
    lin.wake("#general", "@scout go").finish("went")

    team.server.advance(9 * HOUR)
    assert (lin.notices(private), lin.notices(lin.dm(scout))) == (["report"], [])
    team.server.advance(DAY)
    assert (lin.notices(private), lin.notices(lin.dm(scout))) == (["report"], ["report"])
    assert lin.texts(lin.dm(scout))[0].startswith("### Weekly report · scout")

    lin.remove(private, omar)
    team.server.advance(DAY)
    [left] = lin.list("/reports")
    lin.delete(f"/reports/{left.id}")
    assert lin.list("/reports") == []


def test_the_overview_follows_each_project_and_a_stopped_agent_leaves_the_others(
    team, scout, worker
):
    lin = team.lin

    def states():
        return {each.project.name: each.state for each in lin.list("/overview")}

    assert states() == {"scout": "offline", "worker": "offline"}
    attempt = lin.wake("#general", "@scout go")
    assert states() == {"scout": "busy", "worker": "idle"}
    attempt.ask()
    assert states()["scout"] == "waiting_for_approval"

    assert lin.patch(f"/agents/{scout.id}", stopped=True).state == "stopped"
    assert lin.machine.expect("stop").state == "queued"
    attempt.interrupt("stopped")
    lin.task("#general", "Stuck", assignee=worker)
    lin.machine.next_attempt().finish("I gave up")
    assert states() == {"scout": "offline", "worker": "blocked"}
    assert team.omar.list("/overview") == []

    lin.patch(f"/agents/{scout.id}", stopped=False)
    assert lin.machine.next_attempt().run_id == attempt.run_id


@pytest.mark.store_matters
def test_a_digest_is_one_quiet_run_with_no_tools_and_memory_keeps_to_its_reach(team):
    lin = team.lin
    agent = lin.add_agent("scout", visibility="public")
    lin.machine.connect()
    for project_id in (agent.project_id, agent.project_id, "unknown"):
        lin.machine.send(frames.DigestDue(project_id=project_id))
    digest = lin.machine.next_attempt()

    assert (digest.start.digest, digest.start.permission) == ("nightly", "read_only")
    assert (digest.prompt, digest.rpc("tools/list", {}).tools) == ("", [])
    with refused("unknown_tool"):
        digest.call("read_history")
    with refused("digest_running"):
        lin.post(f"/projects/{agent.project_id}/digests")
    digest.finish("not for the chat")
    assert (lin.texts(lin.dm(agent)), len(lin.list("/runs"))) == ([], 1)

    lin.patch(f"/agents/{agent.id}", memory_reach="owner_dm")
    assert not lin.wake("#general", "@scout go").start.memory
    assert lin.wake(lin.dm(agent), "go").start.memory
