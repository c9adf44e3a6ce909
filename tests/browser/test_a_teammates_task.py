"""A teammate takes a shared agent's task from signing in to its cost, while its owner is away.

All is real: the processes, Codex and its sandbox, git, the provider and the browser.
"""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from ally.protocol.audit import AuditEntry
from ally.protocol.base import Page
from tests.kit.git import commit_all, git
from tests.kit.model import ally_tool, say, shell
from tests.kit.oidc import sign_in_there

pytestmark = pytest.mark.slow

INSTRUCTIONS = "Take every price from the supplier, and never guess one."


class Supplier(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"tea 5\n")


@pytest.fixture
def supplier():
    with HTTPServer(("127.0.0.1", 0), Supplier) as server:
        Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield f"localhost:{server.server_port}"
        server.shutdown()


def test_a_teammate_signs_in_delegates_allows_merges_and_sees_the_cost(
    laptop, model, provider, supplier, visit
):
    (shop := laptop.folder / "shop").mkdir()
    (shop / "prices.txt").write_text("tea 4\n")
    commit_all(shop, "Open the shop")
    laptop.up()

    def owner(*arguments):
        done = laptop.run(*arguments, cwd=shop)
        assert done.returncode == 0, done.stderr
        return done.stdout

    owner("setup", "--handle", "cook")
    owner(
        "agent", "set", "--visibility=public", "--open-to=members", "--instructions", INSTRUCTIONS
    )
    owner("agent", "join", "general")
    client = provider.register(json.loads(owner("sso", "--json"))["redirect_uri"])
    owner("sso", "setup", *(f"--{key.replace('_', '-')}={each}" for key, each in client.items()))
    owner("sso", "admit", "--domain", "acme.test")

    omar = visit(laptop.url)
    omar.tolerate("401")
    omar.button("Continue with Acme ID").click()
    sign_in_there(omar, provider, "omar")
    omar.button("Join").click()
    expect(omar.sidebar).to_be_visible()
    owner("agent", "maintainer", "add", "omar", "--yes")  # The last that the owner does.

    model.push(
        [shell(f"curl -sS http://{supplier}/prices > prices.txt")],
        [ally_tool("update_task", status="done", commit_message="Take the new prices")],
        [say("[silent]")],
    )
    omar.sidebar.get_by_role("link", name="general").click()
    expect(omar.composer).to_be_visible()
    omar.page.get_by_role("main").get_by_role("link", name="Tasks").click()
    omar.button("New task").first.click()
    omar.field("Title").fill("Update the prices")
    omar.field("Assignee").select_option(label="@cook")
    omar.button("Create task").click()
    omar.page.get_by_role("link", name="Update the prices").click()

    asked = omar.page.get_by_role("group", name="@cook wants to reach a host")
    expect(asked).to_contain_text(supplier)
    assert INSTRUCTIONS in json.dumps(model.requests[0].body)
    omar.button("Allow once", asked).click()

    omar.button("Approve and merge").click()
    assert (shop / "prices.txt").read_text() == "tea 4\n"
    omar.button("Approve and merge", omar.dialog).click()
    expect(omar.page.get_by_role("group", name="ally/1-")).to_contain_text("Merged")
    assert (shop / "prices.txt").read_text() == "tea 5\n"
    assert "Take the new prices" in git(shop, "log", "--format=%s")

    expect(omar.text("Your agents and requests")).to_contain_text("≈ $")
    log = laptop.client().request("GET", "/audit", returns=Page[AuditEntry]).items
    [answered] = [each for each in log if each.action == "approval_answered"]
    assert answered.actor_id != laptop.client().me().id
