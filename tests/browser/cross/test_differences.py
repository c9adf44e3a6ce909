"""Where Safari or Firefox does otherwise than Chromium."""

import pytest

from tests.browser.cross.conftest import DEVICES
from tests.browser.test_reading import SCROLL
from tests.kit.waiting import until
from tests.kit.webdriver.targets import CONTROL, ESCAPE

pytestmark = [pytest.mark.slow, pytest.mark.extra]

HAS_FOCUS = "it === document.activeElement"
AS_ON_PLAIN_HTTP = """Object.defineProperty(window, "isSecureContext", { value: false });
    Object.defineProperty(navigator, "clipboard", { value: undefined });"""


def test_the_focus_returns_to_what_was_pressed_to_open_a_dialog_or_a_panel(lin, omar, browse):
    omar.say("Not yet", lin.open_thread(lin.say("Shall we ship?")))
    visitor = browse(lin)

    replies = visitor.find("link", text="1 reply")
    replies.press()
    visitor.panel.button("Close").press()
    replies.comes_to(HAS_FOCUS, True)

    visitor.turn_to("People")
    visitor.button("Invite a person").press()
    visitor.dialog.appears()
    visitor.press_keys(ESCAPE)
    visitor.button("Invite a person").comes_to(HAS_FOCUS, True)


def test_the_place_holds_while_older_messages_load(lin, browse):
    """Safari has no scroll anchoring of its own."""
    for number in range(1, 171):
        lin.say(f"Line {number}.")
    visitor = browse(lin)
    log = visitor.find("log")
    visitor.sees("Line 170.")
    assert not log.message("Line 1.").count()

    seq, y = log.read(f"({SCROLL})(it, 0)")

    log.message(f"Line {int(seq) - 1}.").appears()
    top = "it.closest('[data-seq]').getBoundingClientRect().y"
    log.message(f"Line {seq}.").comes_to(f"Math.abs({top} - {y}) <= 1", True)


@pytest.mark.parametrize("device", [DEVICES["desk"]], ids=["desk"])
def test_a_card_is_dragged_to_another_column(lin, browse):
    """A card is a link, which a browser would drag in its own way."""
    task = lin.create_task("Add it up")
    visitor = browse(lin, f"/board/{lin.general.id}")

    visitor.link("Add it up").drag_to(visitor.find("region", "In progress"))

    until(lambda: lin.task(task).status == "in_progress", "the move")
    visitor.find("region", "In progress").link("Add it up").appears()


@pytest.mark.parametrize("secure", [True, False], ids=["https", "http"])
def test_what_is_copied_can_be_pasted(lin, browse, secure):
    lin.say("```sh\nmake deploy\n```")
    visitor = browse(lin)
    if not secure:
        visitor.browser.run(AS_ON_PLAIN_HTTP)

    visitor.find("figure").button("Copy").press()
    visitor.composer.press()
    visitor.composer.type(f"{CONTROL}v")

    visitor.composer.comes_to("it.value", "make deploy")


def test_a_held_key_in_a_search_stays_within_the_limit_on_changes_of_address(lin, browse):
    """Safari allows 100 in ten seconds, and throws at the next."""
    lin.create_task("Add it up")
    visitor = browse(lin, f"/board/{lin.general.id}")
    search = visitor.find("searchbox")

    search.press()
    visitor.browser.press_on_keyboard("--delay", "30", *"x" * 150)

    search.comes_to("new URLSearchParams(location.search).get('q')", "x" * 150)
