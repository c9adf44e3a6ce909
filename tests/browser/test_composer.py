"""Writing: nothing is lost, sent twice, or sent early."""

import base64

import pytest
from playwright.sync_api import expect

from tests.kit.browser import OUTAGE, PHONE

pytestmark = pytest.mark.slow

SENDS = "**/conversations/*/messages"
PIXEL = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
FILL_STORAGE = """() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
        try { localStorage.setItem(`filler${size}`, "x".repeat(size)); } catch {}
    }
}"""
WITH_FILE = """(box, [kind, name]) => {
    const data = new DataTransfer();
    data.items.add(new File([`the text of ${name}`], name));
    const options = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    return box.dispatchEvent(new (kind === "paste" ? ClipboardEvent : DragEvent)(kind, options));
}"""


def test_each_conversation_keeps_its_draft_across_a_reload(lin, browse):
    lin.create_channel("other")
    visitor = browse(lin)
    visitor.composer.fill("half a thought")
    visitor.sidebar.get_by_role("link", name="other").click()
    visitor.field("Message #other").fill("another")

    visitor.page.reload()

    expect(visitor.composer).to_have_value("another")
    visitor.sidebar.get_by_role("link", name="general").click()
    expect(visitor.composer).to_have_value("half a thought")


def test_a_send_shows_at_once_and_a_failed_one_outlasts_a_reload(lin, browse):
    visitor = browse(lin)
    visitor.tolerate(OUTAGE)
    held = []
    visitor.page.route(SENDS, lambda route: held.append(route))

    visitor.send("hold this")
    expect(visitor.message("hold this")).to_be_visible()
    visitor.until(lambda: held, "the request to leave")[0].abort()
    expect(visitor.page.get_by_role("alert")).to_contain_text("The server did not answer")
    visitor.page.unroute(SENDS)
    visitor.page.reload()
    visitor.button("Retry").click()

    expect(visitor.button("More actions", visitor.message("hold this"))).to_be_attached()
    expect(visitor.message("hold this")).to_have_count(1)
    assert lin.texts() == ["hold this"]


@pytest.mark.extra
def test_a_failed_send_is_kept_even_when_the_browsers_storage_is_full(lin, browse):
    visitor = browse(lin)
    visitor.tolerate(OUTAGE)
    visitor.page.evaluate(FILL_STORAGE)
    visitor.page.route(SENDS, lambda route: route.abort(), times=1)

    visitor.send("still here")
    visitor.button("Retry").click()

    expect(visitor.button("More actions", visitor.message("still here"))).to_be_attached()


@pytest.mark.extra
def test_a_retry_after_a_lost_answer_sends_nothing_twice(lin, browse):
    visitor = browse(lin)
    visitor.tolerate(OUTAGE)
    visitor.page.route_web_socket("**/events?*", lambda socket: None)
    visitor.page.reload()
    visitor.page.route(SENDS, lambda route: (route.fetch(), route.abort()), times=1)

    visitor.send("only once")
    visitor.button("Retry").click()

    expect(visitor.button("More actions", visitor.message("only once"))).to_be_attached()
    assert lin.texts() == ["only once"]


@pytest.mark.extra
def test_a_refused_send_goes_back_to_the_draft_to_be_mended(lin, browse):
    visitor = browse(lin)
    visitor.tolerate("422")
    visitor.send("a NUL: \0")
    expect(visitor.page.get_by_role("alert")).to_contain_text("body.text: holds a NUL")
    visitor.composer.fill("Typed since")

    visitor.button("Edit").click()

    expect(visitor.composer).to_have_value("Typed since\na NUL: \0")
    expect(visitor.message("a NUL")).to_have_count(0)


@pytest.mark.extra
def test_a_part_that_cannot_be_downloaded_costs_no_other_and_comes_back(lin, browse):
    visitor = browse(lin)
    page = visitor.page
    visitor.tolerate(OUTAGE + "|dynamically imported module")
    page.route("**/assets/{DraftHints,NewChannelDialog}-*", lambda route: route.abort())

    visitor.button("New channel").click()
    expect(visitor.text("Part of the app did not work")).to_be_visible()
    visitor.send("still here")
    expect(visitor.button("More actions", visitor.message("still here"))).to_be_attached()

    with page.expect_event("load"):
        visitor.sidebar.get_by_role("link", name="People").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("People")
    expect(visitor.button("Reload")).to_have_count(0)

    visitor.button("New channel").click()
    expect(visitor.text("Part of the app could not be downloaded")).to_be_visible()
    page.unroute_all()
    with page.expect_event("load"):
        visitor.button("Reload").click()
    visitor.button("New channel").click()
    expect(visitor.dialog).to_be_visible()


def test_enter_in_an_input_method_neither_sends_nor_picks(lin, omar, browse):
    visitor = browse(lin)
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    visitor.composer.fill("你好＠")

    composing = {"text": "om", "selectionStart": 2, "selectionEnd": 2}
    devtools.send("Input.imeSetComposition", composing)
    expect(visitor.page.get_by_role("option")).to_contain_text("@omar")
    devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter"})
    devtools.send("Input.insertText", {"text": "om"})
    as_in_safari = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    devtools.send("Input.dispatchKeyEvent", as_in_safari)
    expect(visitor.composer).to_have_value("你好＠om")

    visitor.composer.press("Enter")
    devtools.send("Input.dispatchKeyEvent", as_in_safari)
    expect(visitor.composer).to_have_value("你好@omar ")
    visitor.composer.press("Enter")
    expect(visitor.message("你好").locator("mark")).to_have_text("@omar")


def test_the_mention_picker_works_by_keyboard(lin, omar, browse):
    lin.create_agent("scout")
    visitor = browse(lin)
    options = visitor.page.get_by_role("option")

    visitor.composer.press_sequentially("write to me@")
    expect(options).to_have_count(0)
    visitor.composer.press_sequentially(" or @")
    expect(options).to_contain_text(["@scout", "@omar"])
    visitor.composer.press("Escape")
    expect(options).to_have_count(0)
    visitor.composer.press("Backspace")
    visitor.composer.press("@")
    expect(options).to_contain_text(["@scout", "@omar"])
    for key in ["ArrowDown", "Tab", "Shift+Enter", "x"]:
        visitor.composer.press(key)

    expect(visitor.composer).to_have_value("write to me@ or @omar \nx")


def test_a_list_of_commands_that_scrolls_ends_in_half_a_row(lin, browse):
    visitor = browse(lin, **PHONE)
    visitor.composer.fill("/")
    commands = visitor.page.get_by_role("listbox")
    expect(commands.get_by_role("option").last).not_to_be_in_viewport()

    for height in (740, 520, 400):
        visitor.page.set_viewport_size({"width": 360, "height": height})
        box, row = commands.bounding_box(), commands.get_by_role("option").first.bounding_box()
        rows = (box["y"] + box["height"] - row["y"]) / row["height"]
        assert 0.4 < rows % 1 < 0.7


def test_files_arrive_by_button_paste_and_drop(lin, omar, browse):
    sender, reader = browse(lin), browse(omar)
    with sender.page.expect_file_chooser() as chooser:
        sender.button("Attach files").click()
    chooser.value.set_files({"name": "像素.png", "mimeType": "image/png", "buffer": PIXEL})
    sender.composer.evaluate(WITH_FILE, ["paste", "pasted.txt"])
    sender.button("Task options").click()
    sender.page.get_by_role("menuitem", name="Create task").click()
    left_to_the_browser = sender.field("Title").evaluate(WITH_FILE, ["drop", "stray.txt"])
    assert not left_to_the_browser, "The browser would leave the app to show the file."
    sender.button("Cancel").click()
    sender.log.evaluate(WITH_FILE, ["drop", "dropped.html"])
    expect(sender.button("Remove dropped.html")).to_be_visible()
    expect(sender.text("stray.txt")).to_have_count(0)
    expect(sender.page.get_by_role("button", name="Remove")).to_have_count(3)
    sender.page.reload()
    sender.button("Send").click()

    expect(reader.log.get_by_role("img", name="像素.png")).to_have_js_property("naturalWidth", 1)
    for name in ["pasted.txt", "dropped.html"]:
        with reader.page.expect_download() as download:
            reader.log.get_by_role("link", name=name).click()
        assert download.value.path().read_text() == f"the text of {name}"


@pytest.mark.extra
def test_what_is_too_large_is_refused_with_the_limit_and_kept(lin, browse):
    visitor = browse(lin)
    large = {"name": "large.bin", "mimeType": "text/plain", "buffer": bytes(2**20 + 1)}

    visitor.page.locator("input[type=file]").set_input_files(large)
    expect(visitor.page.get_by_role("alert")).to_contain_text(["limit of 1 MB"])
    visitor.send("字" * 22_000)

    expect(visitor.page.get_by_role("alert")).to_contain_text(["up to 64 KB"])
    expect(visitor.composer).to_have_value("字" * 22_000)
