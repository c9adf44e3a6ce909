"""What happens in and around a turn of the real Codex: subagents, steering, quotas and reviews."""

import json
import subprocess

import httpx
import pytest

from ally.protocol.base import API_PREFIX, Page
from ally.protocol.runs import Answer, Approval
from ally.protocol.subagents import INTEGRITY_HEADER, SubagentPage, SubagentTree
from tests.journeys.steps import answers_to, general, run_woken_by, runs
from tests.kit.codex import NEVER_WARM
from tests.kit.codex_scripts import Crew, Delegate, finding, over_quota, verdict
from tests.kit.model import Pause, escalated, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


@pytest.mark.extra
def test_subagents_two_deep_ask_the_owner_and_outlast_the_archive(laptop, model):
    laptop.environment.update(NEVER_WARM)
    laptop.up()
    admin = laptop.client()
    model.fallback = Crew(
        agent=[Delegate("survey"), [say("All done.")]],
        survey=[Delegate("dig"), [say("Surveyed.")]],
        dig=[[escalated("touch dug")], [say("Dug.")]],
    )
    message = admin.send(general(admin).id, "@ally look around")
    run = run_woken_by(admin, message)
    path = f"/runs/{run.id}/subagents"

    def tree(**query):
        return admin.request("GET", path, query=query, returns=SubagentTree)

    def outline(page):
        return [(each.name, each.depth, each.state, each.archived) for each in page.items]

    [approval] = until(
        lambda: admin.request("GET", "/approvals", returns=Page[Approval]).items, "an approval"
    )
    assert approval.request.subagent == "dig"
    at_work = [("survey", 1, "running", False), ("dig", 2, "waiting_for_approval", False)]
    until(lambda: outline(tree()) == at_work, "the tree to show who waits")
    admin.request("POST", f"/approvals/{approval.id}/answer", Answer(decision="allow_once"))
    assert answers_to(admin, message) == ["All done."]
    assert admin.usage().total.total == 120 * len(model.requests)

    admin.command(message.conversation_id, "/archive")
    first = tree(limit=1)
    assert (first.integrity.overall, first.has_more) == ("partial", True)
    last = tree(cursor=first.cursor)
    assert (last.integrity.overall, last.has_more) == ("complete", False)
    assert outline(last) == [("survey", 1, "complete", True), ("dig", 2, "complete", True)]
    dig = admin.request("GET", f"{path}/{last.items[1].id}", returns=SubagentPage)
    assert ([step.kind for step in dig.steps], dig.result) == (["command", "message"], "Dug.")

    (laptop.folder / ".codex").rename(laptop.folder / "out-of-reach")
    headers = {"Authorization": f"Bearer {laptop.login.token}"}
    unread = httpx.get(f"{admin.url}{API_PREFIX}{path}", headers=headers, trust_env=False)
    assert unread.headers[INTEGRITY_HEADER] == "failed"
    assert outline(SubagentTree(**unread.json())) == outline(last)


def test_a_follow_up_is_steered_in_and_a_quota_is_waited_out(laptop, model):
    laptop.up()
    admin = laptop.client()
    model.push([pause := Pause()], [say("En français.")])
    first = admin.send(admin.open_dm(admin.agents()[0].id).id, "write a poem")
    until(pause.reached.is_set, "the model to be asked")

    asking = laptop.start("ask", "make it French")
    asking.expect("Queued behind")
    admin.steer(runs(admin)[0].id)

    assert asking.wait() == 0
    assert asking.output.count("En français.") == 1
    follow_up, live = runs(admin)
    assert follow_up.steered_into_id == live.id
    assert (len(model.requests), "make it French" in model.requests[-1].prompt) == (2, True)

    model.fallback = lambda request: over_quota(seconds=2)
    asking = laptop.start("ask", "another verse")
    asking.expect("is waiting for its engine's quota, until 2")
    model.push([say("Back again.")])

    assert (asking.wait(), asking.output.count("Back again.")) == (0, 1)
    assert first.text in model.requests[-1].text


@pytest.mark.extra
def test_a_review_gives_findings_and_leaves_the_working_session_alone(laptop, model, ally):
    laptop.up()
    admin = laptop.client()
    dm = admin.open_dm(admin.agents()[0].id)
    assert answers_to(admin, admin.send(dm.id, "remember quince")) == ["ok"]
    starter = laptop.home.projects / "starter"
    fault = finding("Off by one", starter / "hello.py", 3, 4)

    model.push([verdict("One fault.", fault)])
    run_id = admin.command(dm.id, "/review").run_id
    until(lambda: admin.run(run_id).ended_at, "the review")
    review = admin.messages(dm.id).items[-1].review
    [found] = review.findings
    assert (review.verdict, found.severity, found.file) == ("request_changes", "high", "hello.py")
    assert "quince" not in model.requests[-1].text

    assert "not a git repository" in ally("review", "--branch", "main", code=5).stderr
    git = ["git", "-C", starter, "-c", "user.name=Lin", "-c", "user.email=lin@example.com"]
    for command in ("init --initial-branch=main", "commit --allow-empty --message=First"):
        subprocess.run([*git, *command.split()], env=laptop.environment, check=True)
    assert "bad revision 'mian'" in ally("review", "--branch", "mian", code=5).stderr

    model.push([verdict("Still there.", fault)], [verdict("Sound.")], [say("Hard to say.")])
    printed = ally("review", "--branch", "main", code=7).stdout
    assert "**High** Off by one (`hello.py:3-4`)" in printed
    assert "base branch 'main'" in model.requests[-1].prompt
    approved = json.loads(ally("review", "--commit", "HEAD", "--json").stdout)
    assert approved["review"] == {"verdict": "approve", "summary": "Sound.", "findings": []}
    ally("task", "create", "general", "Greet in Welsh")
    assert "Hard to say." in ally("review", "--task", "general/1", code=7).stdout
    assert "Greet in Welsh" in model.requests[-1].prompt
    assert "does not name a commit" in ally("review", "--commit=--all", code=2).stderr

    assert answers_to(admin, admin.send(dm.id, "which word?")) == ["ok"]
    assert model.requests[-1].thread_id == model.requests[0].thread_id
    assert "overall_correctness" not in model.requests[-1].text
