"""The web app's frames, while a reader scrolls back through a long conversation and a short one."""

import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Locator, sync_playwright

from benchmarks.measuring import Row, by_turns
from benchmarks.seeding import add_messages
from benchmarks.servers import Ally, installed

SIZES = (100_000, 2_000)
PIXELS, PIXELS_PER_FRAME = 10_000, 50
# A frame in which the reader waits at the top for older messages counts, and gains nothing.
MEAN_FRAME = """async (log, [pixels, step]) => {
    const began = await new Promise(requestAnimationFrame);
    let now = began;
    for (let left = pixels; left > 0; now = await new Promise(requestAnimationFrame)) {
        left -= Math.min(step, log.scrollTop);
        log.scrollTop -= step;
    }
    return ((now - began) * step) / pixels;
}"""


def measure(folder: Path) -> Iterator[Row]:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with ExitStack() as stack:
        servers = [Ally(stack.enter_context(installed(folder / name))) for name in "ab"]
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program)
        logs = map(partial(_open, browser), servers, SIZES)
        scrolls = (partial(log.evaluate, MEAN_FRAME, [PIXELS, PIXELS_PER_FRAME]) for log in logs)
        ours, theirs = by_turns(5, *scrolls)
    yield Row("A scrolled frame, 100,000 messages against 2,000", ours, "ms", theirs, at_most=1.5)


def _open(browser: Browser, ally: Ally, total: int) -> Locator:
    first = ally.admin.send(ally.general)
    ally.stop()
    add_messages(ally, first, total)
    ally.start()
    newest = ally.admin.send(ally.general)

    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(ally.admin.call("POST", "/me/sign-in-links", {})["url"])
    page.get_by_role("button", name="Skip for now").click()
    page.locator(f"[data-seq='{newest['seq']}']").wait_for()
    return page.get_by_role("log")
