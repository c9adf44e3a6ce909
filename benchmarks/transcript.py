"""Opening a run of 3,000 steps in the web app, and one of 300."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Page

from benchmarks.browsers import chromium, signed_in
from benchmarks.measuring import Row, by_turns
from benchmarks.servers import Ally, Http, installed, sentence
from benchmarks.workdays import team_on
from tests.kit.machine import Attempt

STEPS = (3000, 300)
PATIENT = {"ALLY_HEARTBEAT_SECONDS": "3600"}
FIRST, LAST = "The first step.", "The last step."
# From the click until the frame that has both ends of the transcript is painted.
OPENING = """async (link, ends) => {
    const began = performance.now();
    link.click();
    const shown = () => document.querySelector("aside ol")?.textContent ?? "";
    while (!ends.every((end) => shown().includes(end))) await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
    return performance.now() - began;
}"""


def measure(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        browser = stack.enter_context(chromium())
        pages = [_beside_run(stack, browser, folder / str(count), count) for count in STEPS]
        ours, theirs = by_turns(11, *(partial(_open, page, page.url) for page in pages))
    yield Row("Opening a transcript, 3,000 steps against 300", ours, "ms", theirs, at_most=1.5)


def _beside_run(stack: ExitStack, browser: Browser, folder: Path, steps: int) -> Page:
    ally = Ally(stack.enter_context(installed(folder, PATIENT)))
    team = team_on(ally)
    stack.callback(team.close)
    _work(team.lin.wake("#general", f"@{team.scout.handle} mend the build"), steps)
    page = signed_in(browser, Http(ally.admin.url, team.lin.token))
    page.goto(f"{ally.installation.url}/c/{team.lin.conversation('#general').id}")
    return page


def _work(attempt: Attempt, steps: int) -> None:
    """One step in five is a message, and the others are commands that print 5 KB."""
    attempt.step(key="first", kind="message", output=FIRST)
    for number in range(1, steps - 1):
        if number % 5 == 0:
            attempt.step(key=str(number), kind="message", output=sentence())
        else:
            printed = "\n".join(sentence() for _ in range(26))
            attempt.step(key=str(number), kind="command", input=f"make {number}", output=printed)
    attempt.step(key="last", kind="message", output=LAST)
    attempt.finish()


def _open(page: Page, conversation_url: str) -> float:
    page.goto(conversation_url)  # The app starts anew, with no step in its cache.
    return page.get_by_role("link", name="View run").evaluate(OPENING, [FIRST, LAST])
