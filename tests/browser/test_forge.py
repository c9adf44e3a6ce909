"""From a push to a merge on a fake GitHub, in the web app, with real Codex."""

import pytest
from playwright.sync_api import expect

from ally.protocol.base import Page
from ally.protocol.forge_actions import ProjectForge
from ally.protocol.members import ProfileChange
from ally.protocol.workdirs import Branch
from tests.browser.people import Person
from tests.browser.screens import DEVICES, check
from tests.kit.codex import codex_environment
from tests.kit.git import git
from tests.kit.model import ally_tool, say, shell

pytestmark = pytest.mark.slow

SILENCE = [say("[silent]")]
SETTINGS = """
[forge]
kind = "github"
url = "{url}"
poll_seconds = 0.3
auto_merge = true
"""
STRANGE = "Add **oolong**.<!-- and hide this -->\u200b"


@pytest.fixture
def laptop(install, model, tmp_path, github):
    return install("laptop", codex_environment(tmp_path / "laptop", model) | github.environment)


@pytest.fixture
def lin(laptop, github):
    """She has a clone of the forge's repository, whose agent is in #general."""
    git(laptop.folder, "clone", "--quiet", github.remote_url, "shop")
    laptop.up()
    assert laptop.run("setup", "--handle", "cook", cwd=laptop.folder / "shop").returncode == 0
    with Person(laptop.url, laptop.login.token) as person:
        person.add(next(each for each in person.agents() if each.handle == "cook"), person.general)
        yield person


def pull_of(person, task):
    return person.request("GET", f"/tasks/{task.id}/branches", returns=Page[Branch]).items[0].pull


def forge_of(person, agent):
    return person.request("GET", f"/projects/{agent.project_id}/forge", returns=ProjectForge)


@pytest.mark.extra("desk")
@pytest.mark.parametrize("kind", DEVICES)
def test_a_task_is_pushed_reviewed_and_merged_on_the_forge(
    kind, lin, laptop, github, model, browse
):
    device, maintainer = DEVICES[kind], github.maintainer
    [cook] = [each for each in lin.agents() if each.handle == "cook"]
    model.push([shell("echo tea > menu")], [ally_tool("request_review", text="Tea.")], SILENCE)
    task = lin.create_task("Serve tea", assignee_id=cook.id)
    visitor = browse(lin, f"/t/{task.id}", **device)
    page, panel = visitor.page, visitor.page.get_by_role("group", name="Pull request")
    fixes = page.get_by_role("switch", name="Push fixes without asking")

    # The first push asks what may follow, and for the approval of the forge.
    expect(visitor.button("Approve and merge")).to_be_visible()
    settings = laptop.folder / "shop" / "ally.toml"
    settings.write_text(SETTINGS.format(url=github.url))
    visitor.button("Push and open pull request").click()
    expect(visitor.dialog.get_by_label("Trust those people")).not_to_be_checked()
    visitor.dialog.get_by_label("Push fixes without asking").check()
    visitor.button("Push").click()
    check(visitor, device, "Your login for the forge is sent to this address.")
    assert github.pulls() == []
    visitor.button("Allow it and push").click()
    expect(fixes).to_be_checked()
    [pull] = github.pulls()
    merge_there = page.get_by_role("link", name="Merge on the forge")
    expect(merge_there).to_have_attribute("href", github.pull_url(pull.number))

    # A stranger's comment is shown whole, and reaches the model only once it is released.
    maintainer.set_status(pull.head, "spelling", "success", "")
    github.stranger.review(pull.number, "", lines=[("menu", 1, STRANGE)])
    expect(visitor.message("Withheld from agents")).to_contain_text("menu:1")
    expect(panel).to_contain_text("spellingPassed")
    visitor.turn_to("/inbox")
    check(visitor, device, "Add **oolong**.<!-- and hide this -->‹U+200B›")
    assert not any("oolong" in each.text for each in model.requests)
    asked, reply = len(model.requests), ally_tool("reply_on_forge", text="Oolong is a tea.")
    model.push([reply], SILENCE)
    visitor.button("Release as a quote").click()
    check(visitor, device, "Trust this text")
    visitor.button("Release").click()
    expect(visitor.text("Withheld from agents")).to_have_count(0)
    visitor.turn_to(f"/t/{task.id}")
    expect(visitor.message("replied on the pull request")).to_contain_text("Oolong is a tea.")
    assert "oolong" in model.requests[asked].prompt
    fixes.uncheck()
    visitor.until(lambda: not pull_of(lin, task).push_fixes, "the switch")

    # It is closed, and opened anew.
    maintainer.close(pull.number)
    check(visitor, device, "closed without a merge")
    visitor.turn_to("/inbox")
    visitor.button("Push again", visitor.row("A pull request needs you")).click()
    visitor.button("Push").click()
    expect(visitor.row("A pull request needs you")).to_have_count(0)

    # The project's page has the choices, and what waits in ally.toml.
    settings.write_text(settings.read_text() + 'label = "for-ally"')
    visitor.turn_to("/projects")
    expect(page.get_by_role("region", name="starter")).not_to_contain_text("Forge")
    page.get_by_role("link", name="Forge").click()
    check(visitor, device, "ally.toml turns this on")
    expect(page.get_by_role("switch", name="Merge without asking")).to_be_disabled()
    visitor.button("Approve these lines").click()
    expect(page.get_by_role("region", name="Connection")).to_contain_text("for-ally")
    page.get_by_role("switch", name="Trust those people").check()
    visitor.until(lambda: forge_of(lin, cook).policy.trust_writers, "the choice")

    visitor.turn_to(f"/t/{task.id}")
    maintainer.merge(max(each.number for each in github.pulls()), "squash")
    check(visitor, device, "Its work is now in main")
    expect(visitor.log).to_contain_text("maintainer merged its pull request")
    expect(visitor.log).not_to_contain_text("merged its branch")

    # A stranger's issue is imported, and has no agent until its text is released.
    issue = github.stranger.open_issue("No coffee", "Please add it.")
    visitor.turn_to(f"/board/{lin.general.id}")
    visitor.button("Import").click()
    check(visitor, device, "Import an issue or a pull request")
    visitor.field("URL").fill(github.issue_url(issue))
    visitor.button("Import", visitor.dialog).click()
    expect(visitor.message("Withheld from agents")).to_contain_text("Please add it.")
    model.push([say("It asks for coffee.")])
    visitor.button("Have a sealed run read it").click()
    expect(visitor.log).to_contain_text("It asks for coffee.")

    lin.request("PATCH", "/me", ProfileChange(language="zh"))
    visitor.go(f"/t/{task.id}")
    check(visitor, device, "它的拉取请求已关闭，且未合并。")
