"""What a phone does to a page: it puts it to sleep, corrects its typing, and leaves little room."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.kit.browser import PHONE

pytestmark = pytest.mark.slow

LEFT_AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}
# Scrolls the dialog a pixel at a time, and returns the offsets at which the button is covered.
COVERED_AT = """(button) => {
    const view = button.closest(".overflow-y-auto"), covered = [];
    for (let top = 0; top <= view.scrollHeight - view.clientHeight; top++) {
        view.scrollTop = top;
        const { x, y, width, height } = button.getBoundingClientRect();
        if (document.elementFromPoint(x + width / 2, y + height / 2) !== button) covered.push(top);
    }
    return covered;
}"""


def test_a_socket_that_died_while_the_app_slept_is_replaced_when_it_wakes(lin, browse):
    visitor, sockets, now = browse(lin, **PHONE), [], datetime.now(UTC)
    page = visitor.page
    page.clock.install(time=now)
    page.clock.pause_at(now + timedelta(hours=1))
    page.route_web_socket("**/events?*", lambda socket: sockets.append(socket))
    page.reload()
    visitor.until(lambda: page.clock.run_for(10) or sockets, "the socket to open")

    page.clock.set_system_time(now + timedelta(hours=2))  # No timer runs meanwhile.
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(1000)

    visitor.until(lambda: len(sockets) == 2, "another socket")


@pytest.mark.extra
def test_the_keyboard_leaves_names_and_patterns_as_they_are_typed(lin, browse):
    lin.create_agent("scout")
    visitor = browse(lin, **PHONE)
    forms = {
        ("/hooks", "New"): ["Only these events", "Only where"],
        ("/agents", "Edit"): ["Model"],
        ("/agents", "New agent"): ["Handle"],
        ("/channels", "New channel"): ["Name"],
    }

    for (path, button), labels in forms.items():
        visitor.go(path)
        visitor.button(button).tap()
        for label in labels:
            for attribute, value in LEFT_AS_TYPED.items():
                expect(visitor.field(label)).to_have_attribute(attribute, value)


def test_a_long_form_shows_a_line_while_more_lies_below_and_never_covers_its_button(lin, browse):
    lin.create_agent("scout")
    visitor = browse(lin, "/hooks", **PHONE)
    visitor.button("New").tap()
    create = visitor.button("Create it")
    footer, clear = create.locator("../.."), "rgba(0, 0, 0, 0)"
    expect(footer).not_to_have_css("border-top-color", clear)

    assert create.evaluate(COVERED_AT) == []

    expect(footer).to_have_css("border-top-color", clear)
