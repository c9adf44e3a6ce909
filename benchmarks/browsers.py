"""The web app in Chromium."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from benchmarks.servers import Http

SCREEN = ViewportSize(width=1440, height=900)


@contextmanager
def chromium() -> Iterator[Browser]:
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


def signed_in(browser: Browser, person: Http) -> Page:
    page = browser.new_page(viewport=SCREEN)
    page.goto(person.call("POST", "/me/sign-in-links", {})["url"])
    page.get_by_role("button", name="Skip for now").click()
    return page
