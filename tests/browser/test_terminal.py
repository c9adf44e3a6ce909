"""Work in the real Codex's terminal, read on a phone and summed up in chat."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check
from tests.journeys.steps import answers_to, general, invite
from tests.kit.engines import CODEX, Scripts, at_the_desk
from tests.kit.memory import gullible
from tests.kit.model import ally_tool, delegate, say, shell

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]
ASKED = "I prefer quince. Find out why the build is slow"


def test_terminal_work_is_read_and_remembered_for_its_owner_alone(laptop, model, browse):
    laptop.up()
    lin = laptop.client()
    [agent] = lin.agents()
    invite(lin, "omar")
    starter = laptop.home.projects / "starter"
    starter.mkdir(parents=True, exist_ok=True)
    assert laptop.run("setup", "--terminal-memory", cwd=starter).returncode == 0
    work = [[shell("echo 41 s")], [delegate("scout", "scout")], *CODEX.wait_for_subagent()]
    scripts = {ASKED: [*work, [say("The **cache** is cold.")]], "scout": [[say("Scouted.")]]}
    usual, model.fallback = model.fallback, Scripts(scripts)
    at_the_desk(CODEX, laptop.environment, starter / "web", ASKED)

    visitor = browse(lin, "/projects", **PHONE)
    links = visitor.page.get_by_role("main").get_by_role
    links("link", name="Terminal").click()
    check(visitor, PHONE, "Codex · web/")
    links("link", name=re.compile(ASKED)).click()
    check(visitor, PHONE, "is cold")
    expect(visitor.page.get_by_role("textbox")).to_have_count(0)
    links("link", name=re.compile("^scout")).click()
    check(visitor, PHONE, "Scouted.")
    links("link", name="Back to parent").click()
    expect(visitor.text("is cold")).to_be_visible()

    model.fallback = lambda request: [say(gullible(request.prompt))]
    assert laptop.run("memory", "digest", cwd=starter).returncode == 0
    model.fallback = usual

    def summarised(where):
        model.push([ally_tool("get_report")])
        assert answers_to(lin, lin.send(where.id, "@ally summarise today's work")) == ["ok"]
        return model.requests[-1]

    in_dm = summarised(lin.open_dm(agent.id))
    assert "> - I prefer quince" in in_dm.prompt
    assert "is cold" in in_dm.last_output
    assert not re.search("quince|is cold", summarised(general(lin)).text)
