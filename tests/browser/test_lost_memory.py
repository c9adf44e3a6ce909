"""Memory that `git clean` has erased is offered back in a terminal, in chat and on its page."""

import pytest
from playwright.sync_api import expect

from ally.protocol.sessions import Command, CommandAnswer
from tests.browser.screens import DEVICES, check
from tests.journeys.steps import answers_to
from tests.kit.git import commit_all, git

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]


def test_memory_that_was_cleaned_away_is_offered_back(laptop, model, browse):
    ally = laptop.up()
    lin, starter = laptop.client(), laptop.home.projects / "starter"
    [agent] = lin.agents()
    dm = lin.open_dm(agent.id)
    commit_all(starter)
    laptop.run("memory", "add", "Prices are in yuan", cwd=starter)

    git(starter, "clean", "-fdx")
    assert "ally memory restore" in laptop.run("memory", cwd=starter).stderr
    assert "Restored memory (entries: 1" in laptop.run("memory", "restore", cwd=starter).stdout

    git(starter, "clean", "-fdx")
    for text in ("Hello", "Hello again"):
        answers_to(lin, lin.send(dm.id, text))
    assert sum("/memory restore" in each.text for each in lin.messages(dm.id).items) == 1
    assert "yuan" not in model.requests[-1].text

    path = f"/conversations/{dm.id}/commands"
    answer = lin.request("POST", path, Command(text="/memory restore"), returns=CommandAnswer)
    assert answer.text == "Memory is restored. Entries that came back: 1."
    answers_to(lin, lin.send(dm.id, "And now?"))
    assert "> - Prices are in yuan" in model.requests[-1].prompt

    # Git fails if a file appears in a folder that it is removing, and a run's last step makes one.
    ally.until(lambda: ally.output.count("attempt ended") >= 3, "the runs to be over")
    git(starter, "clean", "-fdx")
    visitor = browse(lin, f"/projects/{agent.project_id}/memory", **PHONE)
    check(visitor, PHONE, "Memory has vanished from the folder")
    visitor.page.get_by_role("button", name="Put it back").click()
    expect(visitor.page.get_by_text("Prices are in yuan")).to_be_visible()
    expect(visitor.page.get_by_text("Memory has vanished")).to_be_hidden()

    git(starter, "clean", "-fdx")
    visitor.page.reload()
    visitor.page.get_by_role("button", name="Discard").click()
    visitor.page.get_by_role("dialog").get_by_role("button", name="Discard").click()
    expect(visitor.page.get_by_text("Memory has vanished")).to_be_hidden()
    assert "No memory of this" in laptop.run("memory", "restore", cwd=starter).stderr
