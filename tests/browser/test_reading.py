"""Reading: where a conversation opens, how it scrolls, and how its text is shown."""

import re
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from ally.protocol.members import ProfileChange
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

MOST_ROWS = 200
# Scrolls, and answers once the app has heard of it: with the first row in view, and where it is.
SCROLL = """async (log, top) => {
    log.scrollTop = top;
    const row = [...log.querySelectorAll("[data-seq]")].find((r) => r.offsetTop >= log.scrollTop);
    const place = [row.dataset.seq, row.getBoundingClientRect().y];
    await new Promise(requestAnimationFrame);
    return place;
}"""


def fill(person, first, last):
    for number in range(first, last + 1):
        person.say(f"Line {number}.")


def row(visitor, seq):
    return visitor.log.locator(f"[data-seq='{seq}']")


def expect_at(visitor, seq, y):
    expect(row(visitor, seq)).to_be_in_viewport()
    until(lambda: abs(row(visitor, seq).bounding_box()["y"] - y) <= 1, f"row {seq} to be at {y}")


def test_it_opens_at_the_first_unread_and_reads_only_what_is_seen(lin, omar, browse):
    fill(lin, 1, 50)
    fill(omar, 51, 150)

    visitor = browse(lin)

    expect(visitor.log.get_by_role("separator", name="New")).to_be_in_viewport()
    expect(row(visitor, 51)).to_be_in_viewport()
    assert until(lambda: lin.conversations()[0].read_seq - 50, "the cursor to move") < 40
    visitor.page.get_by_role("button", name="new messages").click()
    expect(row(visitor, 150)).to_be_in_viewport()
    until(lambda: lin.conversations()[0].unread == 0, "all to be read")


@pytest.mark.extra
def test_it_follows_only_at_the_bottom(lin, omar, browse):
    fill(lin, 1, 70)
    visitor = browse(lin)
    expect(row(visitor, 70)).to_be_in_viewport()

    fill(omar, 71, 130)
    expect(row(visitor, 130)).to_be_in_viewport()

    seq, y = visitor.log.evaluate(SCROLL, 1200)
    omar.say("While you were reading")
    expect(visitor.button("1 new message")).to_be_visible()
    expect_at(visitor, seq, y)

    visitor.choose("Line 70.", "Edit")
    expect(visitor.field("Edit the message")).to_be_visible()
    expect(visitor.button("1 new message")).to_be_hidden()  # It could cover the editor's buttons.
    visitor.button("Cancel").click()
    expect(visitor.button("1 new message")).to_be_visible()

    visitor.send("My own takes me down")
    expect(visitor.message("My own takes me down")).to_be_in_viewport()


@pytest.mark.extra
def test_the_place_holds_through_older_pages_back_and_reload(lin, browse):
    fill(lin, 1, 330)
    visitor = browse(lin)
    expect(row(visitor, 330)).to_be_in_viewport()

    while (seq := visitor.log.locator("[data-seq]").first.get_attribute("data-seq")) != "1":
        place = visitor.log.evaluate(SCROLL, 0)
        expect(row(visitor, max(int(seq) - 80, 1))).to_be_attached()
        expect(row(visitor, int(seq) - 1)).to_be_attached()
        expect_at(visitor, *place)
        assert visitor.log.get_by_role("article").count() <= MOST_ROWS

    visitor.sidebar.get_by_role("link", name="People").click()
    expect(visitor.log).to_be_hidden()
    visitor.page.go_back()
    expect_at(visitor, *place)
    visitor.page.reload()
    expect_at(visitor, *place)


def test_a_lost_socket_catches_up_quietly(lin, omar, browse):
    visitor = browse(lin)
    sockets = []
    visitor.page.route_web_socket("**/events?*", lambda socket: sockets.append(socket))
    visitor.page.reload()
    expect(visitor.log).to_contain_text("This is the start")
    fill(omar, 1, 3)
    expect(visitor.log.get_by_role("article")).to_have_count(0)

    visitor.page.route_web_socket("**/events?*", lambda socket: socket.connect_to_server())
    visitor.until(lambda: sockets, "the socket to open")[0].close()

    expect(visitor.log.get_by_role("article")).to_contain_text(["Line 1.", "Line 2.", "Line 3."])
    expect(visitor.page.get_by_text("Offline")).to_be_hidden()


def test_a_message_has_the_readers_time_tables_and_highlighted_code_to_copy(lin, browse):
    lin.request("PATCH", "/me", ProfileChange(timezone="Pacific/Chatham"))
    message = lin.say("| Step | Time |\n|---|---|\n| build | 4 s |\n\n```python\nimport this\n```")
    visitor = browse(lin, permissions=["clipboard-read", "clipboard-write"])

    sent = message.created_at.astimezone(ZoneInfo("Pacific/Chatham"))
    expect(visitor.log.locator("time")).to_have_text(f"{sent:%I:%M %p}".removeprefix("0"))
    expect(visitor.log.get_by_role("separator")).to_have_text(re.compile("today|yesterday"))
    expect(visitor.log.get_by_role("cell")).to_have_text(["build", "4 s"])
    expect(visitor.log.locator(".hljs-keyword")).to_have_text("import")
    visitor.button("Copy", visitor.log.get_by_role("figure")).click()
    assert visitor.copied() == "import this"


def test_a_very_long_message_is_folded(lin, browse):
    lin.say("A line of a log.\n" * 1000 + "The very end.")
    visitor = browse(lin)
    expect(visitor.log).to_contain_text("A line of a log.")
    expect(visitor.log).not_to_contain_text("The very end.")

    visitor.button("Show the rest").click()

    expect(visitor.log).to_contain_text("The very end.")
    expect(visitor.button("Jump to latest")).to_be_visible()


def test_hostile_markdown_stays_text_and_loads_nothing(lin, browse):
    literal = [
        "<script>document.title = 'taken'</script>",
        "a <img src=x onerror=\"document.title = 'taken'\"> b",
        "[click](javascript:document.title='taken')",
    ]
    for text in literal:
        lin.say(text)
    lin.say(f"![tracker]({lin.url}/tracker.png)")
    lin.say("> " * 3000 + "deep")

    visitor = browse(lin)
    visitor.tolerate("Maximum call stack")

    expect(visitor.log.locator(".prose")).to_contain_text([*literal, "tracker", "deep"])
    expect(visitor.log.locator("img, script")).to_have_count(0)
    expect(visitor.log.locator(".prose a")).to_have_text([re.compile(r"^tracker \(Image at ")])
    assert visitor.page.title() == "general · Ally"
