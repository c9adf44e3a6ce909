"""The first run with the real Codex, an invite, signing in, and one's own settings."""

import pytest

from tests.journeys.steps import PASSWORD
from tests.kit.codex import codex_environment
from tests.kit.model import edit_file, say
from tests.kit.webdriver.targets import ENTER

pytestmark = [pytest.mark.slow, pytest.mark.extra]

LIGHT, DARK = "rgb(245, 245, 246)", "rgb(16, 17, 20)"
BACKDROP = "getComputedStyle(document.body).backgroundColor"


def test_the_first_run_gets_a_reply_and_outlasts_a_restart(
    install, program, model, tmp_path, visitor
):
    laptop = install("laptop", codex_environment(tmp_path / "laptop", model), program)
    up = laptop.up()
    model.push([edit_file("hello.py", "    pass", '    print("Hello")')], [say("It greets now.")])

    visitor.go(up.link)
    visitor.sees("Skip for now")
    visitor.button("Skip for now").press()
    visitor.sees("Found Codex")
    visitor.button("Try it").press()
    visitor.submit()
    visitor.message("It greets now.").link("View run").press()
    visitor.panel.text("Edit hello.py").press()
    visitor.sees('print("Hello")', visitor.panel)
    visitor.panel.button("Close").press()

    up.stop()
    visitor.sees("Offline. Reconnecting")
    laptop.up()
    visitor.text("Offline. Reconnecting").disappears()
    model.push([say("It is louder now.")])
    visitor.send("@ally make it louder")
    visitor.sees("It is louder now.")


def test_an_invited_person_joins_signs_out_and_signs_in(lin, browse):
    visitor = browse(lin, "/people")
    visitor.button("Invite a person").press()
    invite = visitor.dialog.text(lin.url).read("it.innerText")
    visitor.sees(invite)
    visitor.dialog.button("Close").press()
    visitor.turn_to("Settings")
    visitor.button("Sign out").press()
    visitor.dialog.button("Sign out").press()
    visitor.sees("Sign in to Ally")

    visitor.go(invite)
    visitor.sees("Join")
    visitor.field("Handle").fill("omar")
    visitor.field("Password").fill(PASSWORD)
    visitor.button("Join").press()
    visitor.send("I am here")
    lin.say("Welcome")
    visitor.sees("Welcome")
    visitor.turn_to("Settings")
    visitor.button("Sign out").press()

    visitor.sees("Sign in to Ally")
    visitor.field("Handle").fill("omar")
    visitor.field("Workspace").fill(lin.workspace().name)
    visitor.field("Password").fill(f"not the password{ENTER}")
    visitor.find("alert", text="wrong").appears()
    visitor.field("Password").fill(PASSWORD + ENTER)
    visitor.turn_to("general")
    visitor.sees("I am here")


def test_the_theme_follows_the_system_until_it_is_set_and_settings_last(lin, browse, device):
    visitor = browse(lin, "/settings")
    page = visitor.find("main")
    visitor.sees("This browser")
    assert page.read(BACKDROP) == (DARK if device.dark else LIGHT)

    visitor.field("Theme").choose("Light" if device.dark else "Dark")
    visitor.field("Time zone").choose("Asia/Shanghai")
    visitor.field("Language").choose("简体中文")
    visitor.button("Save profile").press()
    visitor.sees("当前浏览器")
    visitor.reload()

    visitor.sees("当前浏览器")
    assert page.read(BACKDROP) == (LIGHT if device.dark else DARK)
    assert lin.me().timezone == "Asia/Shanghai"
