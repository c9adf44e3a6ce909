"""Mentions, threads, files, Chinese and search."""

import pytest

from tests.browser.test_composer import PIXEL
from tests.kit.waiting import until
from tests.kit.webdriver.targets import CONTROL, ENTER

pytestmark = [pytest.mark.slow, pytest.mark.extra]


@pytest.mark.usefixtures("scout")
def test_a_mention_wakes_the_agent_and_its_answer_arrives_live(lin, machine, browse):
    for number in range(30):
        lin.say(f"Line {number}.")
    visitor = browse(lin)

    visitor.composer.fill("@sc")
    visitor.find("option", text="@scout").press()
    visitor.press_keys("how long is a build?")
    visitor.submit()
    attempt = machine.next_attempt()
    assert attempt.texts[-1] == "@scout how long is a build?"
    attempt.begin()
    visitor.sees("Working", visitor.activity)
    table = f"|{' wide column |' * 12}\n|{'-|' * 12}"
    attempt.finish(f"{'x' * 200}\n\n{table}\n\n```python\nimport {'y' * 200}\n```\n\nFour minutes.")

    visitor.sees("Four minutes.")
    visitor.find("log").comes_to("it.scrollHeight - it.scrollTop - it.clientHeight < 2", True)


def test_a_thread_is_opened_answered_and_kept_by_a_reload(lin, omar, browse):
    root = omar.say("Shall we ship on Friday?")
    visitor = browse(lin)

    visitor.text("Shall we ship").press()
    visitor.button("Reply in thread").press()
    visitor.send("Thursday is safer", visitor.panel)
    visitor.panel.message("Thursday is safer").button("More actions").appears()
    omar.say("Agreed", omar.open_thread(root))
    visitor.sees("Agreed", visitor.panel)
    visitor.reload()

    visitor.sees("Thursday is safer", visitor.panel)
    visitor.panel.button("Close").press()
    visitor.sees("2 replies", visitor.message("Shall we ship"))


def test_files_are_attached_shown_and_downloaded(lin, browse, tmp_path):
    files = {"像素.png": PIXEL, "会议 notes.txt": b"Ship on Thursday"}
    visitor = browse(lin)

    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
        visitor.attach(tmp_path / name)
        visitor.button(f"Remove {name}").appears()
    visitor.send("Both are here")

    visitor.message("Both are here").button("More actions").appears()
    visitor.find("img", "像素.png").comes_to("it.naturalWidth", 1)
    visitor.sees("会议 notes.txt")
    visitor.find("link", text="会议 notes.txt").press()
    visitor.has_downloaded("会议 notes.txt", b"Ship on Thursday")


def test_the_enter_that_confirms_chinese_neither_sends_nor_submits(lin, browse):
    visitor = browse(lin)

    visitor.composer.press()
    visitor.compose("你好")
    visitor.composer.comes_to("it.value", "你好")
    visitor.submit()
    assert until(lin.texts, "the message") == ["你好"]

    visitor.sidebar().button("New channel").press()
    visitor.field("Name").press()
    visitor.compose("发布")
    visitor.field("Name").comes_to("it.value", "发布")
    visitor.press_keys(ENTER)
    visitor.sees("This is the start of #发布")


def test_the_palette_leads_to_search_and_a_result_to_its_message(lin, omar, browse, device):
    omar.say("Deploy notes: 发布之前先备份")
    for number in range(50):
        lin.say(f"Filler {number}")
    visitor = browse(lin)
    visitor.sees("Filler")

    if device.touch:
        visitor.sidebar().button("Jump to…").press()
    else:
        visitor.press_keys(f"{CONTROL}k")
    visitor.field("Go to, do or find…").press()
    visitor.compose("备份")
    visitor.sees("Search for “备份”")
    visitor.press_keys(ENTER)
    visitor.sees("Deploy notes", visitor.row("发布之前"))
    visitor.row("发布之前").find("link").press()

    found = visitor.find("log").message("Deploy notes")
    found.comes_to("it.closest('[aria-current]') !== null", True)
    assert 0 < found.read("it.getBoundingClientRect().top") < device.height / 2
