"""Giving an agent a skill, an MCP server and a secret, and seeing their names."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check
from tests.kit.extensions import program
from tests.kit.model import mcp_tool, say, shell
from tests.kit.owners_mcp import stdio_command

pytestmark = pytest.mark.slow


def test_what_is_added_in_the_terminal_is_used_and_shown_by_name(laptop, browse, model):
    daemon, desk = laptop.up(), laptop.folder
    (desk / "release.md").write_text("---\ndescription: For releases.\n---\nTag it.")
    (desk / "notes").write_text("Three issues are open.")
    deploy = program(desk / "tools/deploy", 'echo "Deployed with $DEPLOY_TOKEN."')
    for words in (
        ["skill", "add", "release.md"],
        ["mcp", "add", "tracker", "--auto-approve", "--", *stdio_command("notes")],
        ["secret", "add", "DEPLOY_TOKEN", "--command", deploy],
    ):
        done = laptop.run("agent", *words, stdin="hush-deploy-333\n")
        assert done.returncode == 0, done.stderr
    model.push([shell("deploy")], [mcp_tool("tracker", "look_up")], [say("Saw hush-deploy-333.")])
    owner = browse(laptop.client(), **DEVICES["phone"])

    owner.send("@ally release it")

    expect(owner.message("Saw [hidden].")).to_be_visible()
    assert "Deployed with [hidden]." in model.requests[-1].outputs[0]
    assert "Three issues are open." in model.requests[-1].outputs[1]
    assert "hush-" not in daemon.output
    owner.go("/agents")
    owner.choose_for_agent("ally", "Extensions")
    check(owner, DEVICES["phone"], "For the command deploy")
    expect(owner.page.get_by_role("region", name="Skills")).to_contain_text("release")
    expect(owner.page.get_by_role("region", name="MCP servers")).to_contain_text("tracker")
