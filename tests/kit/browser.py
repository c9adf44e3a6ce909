"""The web app in the system's Chromium, driven by what a person sees on the page."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from ally.protocol.base import Empty
from ally.protocol.members import Link
from tests.kit.model import ally_tool, edit_file, say
from tests.kit.waiting import PATIENCE_SECONDS, until

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
# Without motion, nothing is measured half faded in, and no frames are drawn for a spinner.
EVERY_PROFILE = {"locale": "en-US", "reduced_motion": "reduce"}
# What Chromium itself logs while a server is down.
OUTAGE = r"net::ERR_|WebSocket connection to"
PATIENCE_MS = PATIENCE_SECONDS * 1000
RESULTS = Path(__file__).parents[2] / "test-results"

expect.set_options(timeout=PATIENCE_MS)


class Visitor:
    """One person's browser. It notes each console error, and each request to another origin."""

    def __init__(self, context, url):
        self.page = page = context.new_page()
        self.origin = re.match(r"https?://[^/]+", url)[0]
        self._faults = []
        self._tolerated = []
        page.on("console", self._note_console)
        page.on("pageerror", lambda error: self._faults.append(f"Uncaught: {error.stack}"))
        page.on("request", self._note_request)

        self.sidebar = page.get_by_role("navigation")
        self.panel = page.get_by_role("complementary")
        self.dialog = page.get_by_role("dialog").last
        self.log = page.get_by_role("log").first
        self.composer = page.locator("textarea").first
        self.activity = page.get_by_role("region", name="Agents at work")
        self.sought = page.get_by_role("log").locator("[aria-current=true]")

    def go(self, path):
        self.page.goto(self.origin + path)

    def turn_to(self, path):
        """As a link within the app does, with no page load."""
        self.page.evaluate("(path) => history.pushState({}, '', path)", path)

    def until(self, predicate, what):
        """Playwright runs a test's handlers, such as a route's, only while it is being called."""
        return until(lambda: self.page.evaluate("true") and predicate(), what)

    def copied(self):
        return until(lambda: self.page.evaluate("navigator.clipboard.readText()"), "the copy")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True)

    def text(self, text):
        return self.page.get_by_text(text)

    def row(self, text):
        return self.page.get_by_role("listitem").filter(has_text=text)

    def message(self, text, within=None):
        return (within or self.log).get_by_role("article").filter(has_text=text)

    def send(self, text, within=None):
        composer = within.locator("textarea") if within else self.composer
        composer.fill(text)
        composer.press("Control+Enter")

    def open_menu(self, text, within=None):
        """That of the first message with this text, once the server has confirmed it."""
        more = self.button("More actions", self.message(text, within)).first
        more.focus()
        more.press("Enter")

    def choose(self, text, action, within=None):
        self.open_menu(text, within)
        self.page.get_by_role("menuitem", name=action).click()

    def choose_for_agent(self, handle, action):
        self.button(f"More for @{handle}").click()
        self.page.get_by_role("menuitem", name=action).click()

    def tolerate(self, pattern):
        """Accept the console errors that a test provokes, such as that of a 401 answer."""
        self._tolerated.append(pattern)

    @property
    def faults(self):
        return [f for f in self._faults if not any(re.search(p, f) for p in self._tolerated)]

    def _note_console(self, message):
        if message.type == "error":
            self._faults.append(f"{message.text} ({message.location['url']})")

    def _note_request(self, request):
        if not request.url.startswith((self.origin, "blob:", "data:")):
            self._faults.append(f"A request left the origin: {request.url}")


@pytest.fixture(scope="module")
def chromium_program():
    """The shell is Chromium without a window: lighter, but with no notifications."""
    return shutil.which("chromium-headless-shell") or shutil.which("chromium")


# For one module at a time: while Playwright is open, no other test can run an event loop.
@pytest.fixture(scope="module")
def chromium(chromium_program):
    assert chromium_program, "chromium is not on PATH. scripts/test installs it."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_program)


@pytest.fixture
def visit(chromium, request):
    """Opens an address in a fresh profile: `visit(url, signed_in_client, **context_options)`."""
    visitors = []
    failures_before = request.session.testsfailed

    def open_browser(url, person=None, **options):
        context = chromium.new_context(**DESKTOP | EVERY_PROFILE | options)
        context.set_default_timeout(PATIENCE_MS)
        visitors.append(visitor := Visitor(context, url))
        if person:
            _sign_in(context, person)
        visitor.page.goto(url)
        return visitor

    yield open_browser
    faults = [fault for visitor in visitors for fault in visitor.faults]
    for number, visitor in enumerate(visitors):
        if request.session.testsfailed > failures_before:
            visitor.page.screenshot(path=RESULTS / f"{request.node.name}-{number}.png")
        visitor.page.context.close()
    assert not faults, "\n".join(faults)


def _sign_in(context, person):
    link = person.request("POST", "/me/sign-in-links", Empty(), returns=Link)
    route, as_a_page = f"{person.url}/api/v1/sign-in/link", {"Origin": person.url}
    assert context.request.post(route, data={"code": link.code}, headers=as_a_page).ok


def first_greeting(visit, laptop, link, model):
    """From the link that `ally up` printed to the first reply, with the real Codex at work."""
    model.push(
        [edit_file("hello.py", "    pass", '    print("Hello, world!")')],
        [ally_tool("send_message", text="The edit is in; checking it now.")],
        [say("`hello.py` now greets the world.")],
    )
    visitor = visit(link)
    visitor.button("Skip for now").click()
    expect(visitor.log).to_contain_text("Found Codex")

    visitor.button("Try it").click()
    expect(visitor.composer).to_have_value("@ally add a greeting to hello.py")
    visitor.composer.press("Enter")

    expect(visitor.message("The edit is in; checking it now.")).to_be_visible()
    expect(visitor.message("hello.py now greets the world.")).to_be_visible()
    assert "add a greeting to hello.py" in model.requests[0].prompt
    assert "Hello, world!" in (laptop.home.projects / "starter" / "hello.py").read_text()
    return visitor
