"""A task's diff is reviewed on a phone, and then pushed and merged, with real Codex and git."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check
from tests.journeys.steps import general
from tests.kit.git import commit_all, git
from tests.kit.model import add_file, edit_file, say

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]
HELLO = '    print("Hello to everyone who reads this on a narrow screen")'
LONG_FILES = ("a.txt", "b.txt")
COMMAND = "echo https://forge.example/7"


def test_line_comments_reach_the_agent_and_its_owner_delivers(laptop, model, browse, tmp_path):
    laptop.up()
    admin = laptop.client()
    starter = laptop.home.projects / "starter"
    commit_all(starter)
    git(tmp_path, "clone", "--quiet", "--bare", starter, "remote.git")
    git(starter, "remote", "add", "origin", tmp_path / "remote.git")
    (starter / "ally.toml").write_text(f"[worktrees]\npull_request = '{COMMAND}'")
    visitor = browse(admin, f"/board/{general(admin).id}", **PHONE)
    page = visitor.page
    branch = page.get_by_role("group", name="ally/1-greet")

    model.push(*([add_file(name, "A line\n" * 50 + f"The end of {name}")] for name in LONG_FILES))
    model.push([edit_file("hello.py", "    pass", HELLO)], [say("It greets.")])
    visitor.button("New task").first.click()
    visitor.field("Title").fill("Greet")
    visitor.dialog.get_by_label("Assignee", exact=True).select_option(admin.agents()[0].id)
    visitor.field("Works in").select_option("Its own worktree")
    visitor.button("Create task").click()
    page.get_by_role("link", name="Greet").click()
    page.get_by_role("link", name="View changes").click()
    assert "Hello to" not in (starter / "hello.py").read_text()

    expect(page.locator(".hljs-string", has_text="Hello to everyone")).to_be_visible()
    expect(visitor.button("Review")).to_be_disabled()
    expect(visitor.button("Review")).to_have_accessible_description(re.compile("comment on a line"))
    visitor.text("The end of a.txt").scroll_into_view_if_needed()
    heading = page.get_by_role("button", name=re.compile("^a.txt"))
    heading.tap()
    expect(visitor.text("The end of a.txt")).to_have_count(0)
    expect(heading).to_be_in_viewport()
    visitor.text("Hello to everyone").tap()
    page.get_by_role("textbox").fill("Say less.")
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("Say less.")
    line = visitor.field("Line").input_value()
    check(visitor, PHONE, "Hello to everyone")
    model.push([edit_file("hello.py", HELLO, '    print("Hi")')], [say("It says less.")])
    visitor.button("Review (1)").click()
    visitor.button("Send review").click()
    expect(page.get_by_role("group", name="Review")).to_contain_text(f"Say less.hello.py:{line}")
    check(visitor, PHONE, "It says less.")
    assert f"hello.py:{line}" in model.requests[-1].prompt

    page.get_by_role("link", name="View changes").click()
    expect(visitor.text('print("Hi")')).to_be_visible()
    expect(page.get_by_role("textbox")).to_have_count(0)
    visitor.button("Push and open pull request").click()
    visitor.button("Push").click()
    check(visitor, PHONE, COMMAND)
    assert "ally/" not in git(tmp_path / "remote.git", "branch")
    visitor.button("Allow it and push").click()
    expect(branch.get_by_role("link")).to_have_attribute("href", "https://forge.example/7")
    assert "ally/" in git(tmp_path / "remote.git", "branch")

    visitor.button("Merge").click()
    visitor.button("Merge", visitor.dialog).click()
    expect(branch).to_contain_text("Merged")
    assert (starter / "hello.py").read_text().splitlines()[int(line) - 1] == '    print("Hi")'
    page.get_by_role("link", name="Back to the task").click()
    check(visitor, PHONE, "merged its branch into main")
