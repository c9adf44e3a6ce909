"""Allowing hosts, commands and settings, and withdrawing them."""

from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, AgentChange, NewAgent
from ally.protocol.members import ProfileChange
from tests.browser.screens import DEVICES, check
from tests.kit.model import escalated, say, shell

pytestmark = [pytest.mark.slow, pytest.mark.extra("desk")]

ALWAYS = "Always allow for this project"
LONG_PREFIX = "./scripts/deploy.sh --to=<b>`staging`</b>\u202e" + " --and-more" * 8
LOOSENINGS = [
    "confine = false",
    'network.allow has "pypi.org"',
    'network.allow has "*.example.com:443"',
    'sandbox = "none"',
    'sealed.inputs has "/srv/<i>data</i>"',
]


class Greeter(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"greetings from the index")


@pytest.fixture
def port():
    with HTTPServer(("127.0.0.1", 0), Greeter) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


@pytest.fixture
def scout(lin, machine):
    opened = {"visibility": "public", "open_to": "members"}
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex", **opened)
    agent = lin.request("POST", "/agents", new, returns=Agent)
    lin.request("PATCH", f"/agents/{agent.id}", AgentChange(trusts_everyone=True))
    lin.add(agent, lin.general)
    return agent


@pytest.mark.extra
def test_a_host_and_a_prefix_are_asked_about_once_until_withdrawn(laptop, browse, model, port):
    laptop.up()
    owner = browse(laptop.client())
    work = [[shell(f"curl -sS http://localhost:{port}/")], [escalated("git push origin main")]]
    host = owner.activity.get_by_role("group", name="@ally wants to reach a host")
    model.push(*work, [say("First done.")], *work, [say("Second done.")], *work, [say("Third.")])

    owner.send("@ally fetch and push")
    expect(host).to_contain_text(f"localhost:{port}")
    owner.button(ALWAYS).click()
    owner.button(f"{ALWAYS} git push origin").click()
    expect(owner.message("First done.")).to_be_visible()
    owner.send("@ally again")
    expect(owner.message("Second done.")).to_be_visible()
    assert str(model.requests[-1].body).count("greetings from the index") == 2

    owner.sidebar.get_by_role("link", name="Projects").click()
    owner.page.get_by_role("link", name="Allowed").click()
    owner.button(f"Withdraw localhost:{port}").click()
    expect(owner.text("When a command needs a host")).to_be_visible()
    owner.button("Withdraw git push origin").click()
    expect(owner.text("When a command needs to leave")).to_be_visible()

    owner.sidebar.get_by_role("link", name="general").click()
    owner.send("@ally once more")
    owner.button("Deny", host).click()
    expect(owner.activity).to_contain_text("git push origin main")


@pytest.mark.parametrize("device", DEVICES.values(), ids=DEVICES)
@pytest.mark.usefixtures("scout")
def test_each_kind_of_approval_says_what_it_allows(lin, machine, browse, device):
    lin.say("@scout deploy")
    attempt, owner = machine.next_attempt(), browse(lin, **device)

    def decide(words, button, **request):
        attempt.ask(words, **request)
        check(owner, device, words)
        owner.page.get_by_role("button", name=button).click()
        expect(owner.text(words)).to_have_count(0)
        return machine.expect("resolve").answer.decision

    assert decide("pypi.org:443", ALWAYS, kind="network", host="pypi.org:443") == "allow_project"
    local = {"kind": "network", "host": "localhost:5432"}
    assert decide("on the agent's own machine", "Allow once", **local) == "allow_once"
    push = {"kind": "command", "command": "git push -f", "folder": "/shop", "prefix": "git push"}
    assert decide("outside the sandbox", f"{ALWAYS} git push", **push) == "allow_project"
    long = push | {"command": LONG_PREFIX, "prefix": LONG_PREFIX}
    assert decide("<b>`staging`</b>‹U+202E›", "Deny", **long) == "deny"
    settings = {"kind": "settings", "command": "\n".join(LOOSENINGS)}
    assert decide("can read your keys", "Allow", **settings) == "allow_once"
    assert decide("set-up command", "Allow", kind="setup", command="npm ci") == "allow_once"


@pytest.mark.usefixtures("scout")
def test_only_the_owner_is_offered_to_always_allow(lin, omar, machine, browse):
    lin.request("PATCH", "/me", ProfileChange(language="zh"))
    omar.say("@scout install")
    machine.next_attempt().ask(kind="network", host="pypi.org:443")

    guest, owner = browse(omar), browse(lin, **DEVICES["phone"])

    check(owner, DEVICES["phone"], "请求访问主机")
    expect(owner.button("在本项目中始终允许")).to_be_visible()
    expect(guest.button("Allow once")).to_be_visible()
    expect(guest.button(ALWAYS)).to_have_count(0)


@pytest.mark.parametrize("device", DEVICES.values(), ids=DEVICES)
def test_the_list_shows_where_each_allowance_comes_from(lin, scout, machine, browse, device):
    machine.connect()
    owner = browse(lin, "/projects", **device)
    check(owner, device, "Allowed")
    allowed = {
        "hosts": [
            {"id": "1" * 16, "value": "localhost:5432"},
            {"id": "2" * 16, "value": "pypi.org", "from_settings": True},
        ],
        "prefixes": [{"id": "3" * 16, "value": "git push"}, {"id": "4" * 16, "value": LONG_PREFIX}],
        "approved": [{"name": "worktrees.setup", "value": "npm ci"}],
        "waiting": [{"name": "confine", "value": "false"}],
    }

    owner.page.get_by_role("link", name="Allowed").click()
    assert machine.do_chore("list_allowed", allowed).workdir.project_id == scout.project_id

    check(owner, device, "Waiting for your approval")
    expect(owner.row("pypi.org")).to_have_text("pypi.orgFrom ally.toml")
    expect(owner.page.get_by_role("region", name="Approved in")).to_contain_text("npm ci")
    owner.button("Withdraw git push").click()
    assert machine.do_chore("withdraw_allowance").allowance_id == "3" * 16
    broken = {key: [] for key in allowed} | {"problem": "ally.toml, line 2: Invalid value."}
    machine.do_chore("list_allowed", broken)
    check(owner, device, "line 2: Invalid value.")
