"""A reader scrolls back through a long conversation, a short one, and a plain page of messages."""

import html
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from playwright.sync_api import Browser, Locator

from benchmarks.browsers import SCREEN, chromium, signed_in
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
PLAIN_MESSAGES = 200
PLAIN_PAGE = """<!doctype html>
<body style="margin: 0; font: 15px/1.5 sans-serif">
<div role="log" style="height: 100vh; overflow-y: auto">{}</div>"""
PLAIN_MESSAGE = '<p style="max-width: 56rem; margin: 8px 20px"><b>{}</b> <time>{}</time><br>{}</p>'


def measure(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        servers = [Ally(stack.enter_context(installed(folder / name))) for name in "ab"]
        browser = stack.enter_context(chromium())
        logs = list(map(partial(_open, browser), servers, SIZES))
        scrolls = [partial(_scroll, log) for log in logs]
        plain_log = _open_plain(browser, servers[0])
        long, short, plain = by_turns(5, *scrolls, partial(_scroll_from_end, plain_log))
    yield Row("A scrolled frame, 100,000 messages against 2,000", long, "ms", short, at_most=1.5)
    yield Row(
        "A scrolled frame, against a plain page of 200 messages", long, "ms", plain, at_most=2
    )


def _scroll(log: Locator) -> float:
    return log.evaluate(MEAN_FRAME, [PIXELS, PIXELS_PER_FRAME])


def _scroll_from_end(log: Locator) -> float:
    assert log.evaluate("log => (log.scrollTop = log.scrollHeight, log.scrollTop)") >= PIXELS
    return _scroll(log)


def _open(browser: Browser, ally: Ally, total: int) -> Locator:
    first = ally.admin.send(ally.general)
    ally.stop()
    add_messages(ally, first, total)
    ally.start()
    newest = ally.admin.send(ally.general)

    page = signed_in(browser, ally.admin)
    page.locator(f"[data-seq='{newest['seq']}']").wait_for()
    return page.get_by_role("log")


def _open_plain(browser: Browser, ally: Ally) -> Locator:
    """The newest messages as paragraphs, on a page with no script."""
    path = f"/conversations/{ally.general}/messages?limit={PLAIN_MESSAGES}"
    author = ally.admin.call("GET", "/me")["display_name"]
    paragraphs = (
        PLAIN_MESSAGE.format(*map(html.escape, (author, each["created_at"], each["text"])))
        for each in ally.admin.call("GET", path)["items"]
    )
    page = browser.new_page(viewport=SCREEN)
    page.set_content(PLAIN_PAGE.format("".join(paragraphs)))
    return page.get_by_role("log")
