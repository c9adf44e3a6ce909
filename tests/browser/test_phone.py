"""From loopback to a signed-in phone, which reaches Ally only through a proxy that ends TLS."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check
from tests.journeys.steps import general
from tests.kit.qr import scan_picture, scan_terminal
from tests.kit.tailscale import URL

pytestmark = pytest.mark.slow

DESK, PHONE = DEVICES["desk"], DEVICES["phone"]
SERVE_FOLDER = "python3 -m http.server --bind 127.0.0.1 $PORT"
# What a preview's page might try with the phone's sign-in. It answers with what has got through.
PRYING = """async (ally) => {
    const got = [], tries = {
        read: () => fetch(`${ally}/api/v1/me`, { credentials: "include" }),
        write: () => fetch(`${ally}/api/v1/sign-out`,
            { method: "POST", credentials: "include", mode: "no-cors" }),
        socket: () => new Promise((onopen, onerror) => Object.assign(
            new WebSocket(`${ally.replace("http", "ws")}/api/v1/events`), { onopen, onerror })),
    };
    for (const [name, attempt] of Object.entries(tries))
        await attempt().then(() => got.push(name), () => {});
    return [...got, ...(document.cookie.match(/ally\\w*/g) ?? [])];
}"""


@pytest.fixture
def laptop(laptop, tailscale):
    laptop.environment |= tailscale.variables | {"ALLY_PREVIEW_PORTS": "17680-17681"}
    return laptop


@pytest.fixture
def scan(visit, tunnels):
    """Opens a link on a phone, and goes past the offer to choose a password."""

    def open_link(link):
        phone = visit(link, **PHONE, **tunnels.for_browser)
        phone.button("Skip for now").tap()
        expect(phone.button("Open the sidebar")).to_be_visible()
        return phone

    return open_link


def test_the_terminals_code_signs_a_phone_in_to_chat_and_to_open_a_preview(laptop, scan):
    laptop.up()
    admin, starter = laptop.client(), laptop.home.projects / "starter"
    (starter / "index.html").write_text("<h1>Tea</h1>")
    (starter / "ally.toml").write_text(f"[worktrees]\npreview = '{SERVE_FOLDER}'")
    assert laptop.run("project", "trust", "--yes", cwd=starter).returncode == 0

    phone = scan(scan_terminal(laptop.run("phone", "--yes").stdout))

    [cookie] = phone.page.context.cookies()
    assert cookie["secure"]
    phone.go(f"/c/{general(admin).id}")
    expect(phone.composer).to_be_visible()
    assert laptop.run("send", "--to", "general", "from the laptop").returncode == 0
    expect(phone.message("from the laptop")).to_be_visible()

    shown = laptop.run("project", "preview", cwd=starter)
    assert shown.stdout.startswith("http://127.0.0.1:1768")
    tab = phone.page.context.new_page()
    tab.goto(shown.stderr.split()[-1])
    expect(tab.get_by_role("heading", name="Tea")).to_be_visible()
    assert tab.url in (f"{URL}:8450/", f"{URL}:8451/")
    assert tab.evaluate(PRYING, URL) == []
    phone.page.reload()
    expect(phone.message("from the laptop")).to_be_visible()


def test_settings_shows_the_code_and_an_invite_says_where_it_works(
    laptop, browse, scan, visit, tunnels
):
    laptop.serve()
    desk = browse(laptop.client(), "/people", color_scheme="dark")
    desk.button("Invite a person").click()
    check(desk, DESK, "This link works only on the computer that runs Ally")
    desk.go("/settings")
    check(desk, DESK, "Only the computer that runs Ally can reach it")
    expect(desk.button("Show QR code")).to_have_count(0)

    assert laptop.run("phone", "--yes").returncode == 0
    desk.page.evaluate("document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))")
    desk.button("Show QR code").click()
    check(desk, DESK, "Whoever does is signed in as @admin")

    link = scan_picture(desk.page.screenshot())
    assert link.startswith(f"{URL}/welcome#")
    expect(desk.dialog).to_contain_text(link)
    phone = scan(link)
    phone.go("/settings")
    phone.button("Show QR code").tap()
    check(phone, PHONE, "The phone needs Tailscale")
    assert scan_picture(phone.page.screenshot()) != link

    late = visit(link, **PHONE, **tunnels.for_browser)
    late.tolerate("401")
    expect(late.text("This link has expired or been used")).to_be_visible()

    desk.go("/people")
    desk.button("Invite a person").click()
    expect(desk.dialog).to_contain_text(f"{URL}/join#")
    expect(desk.dialog).not_to_contain_text("works only on the computer")
