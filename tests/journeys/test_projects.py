"""One installation and two projects, from the first `ally setup` on."""

import json
import shutil
from contextlib import chdir

import pytest

from ally.cli.background import background_process
from tests.journeys.steps import runs
from tests.kit.codex import KEY_VARIABLE
from tests.kit.model import say, shell
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def test_two_projects_are_set_up_started_asked_and_stopped_and_share_nothing(laptop, model, ally):
    shop, blog = laptop.folder / "我的 网店", laptop.folder / "blog"
    for folder in (shop, blog):
        (folder / "src").mkdir(parents=True)
    (shop / "AGENTS.md").write_text("You sell teapots.\n")
    # Nothing would get through this proxy, so loopback has to be exempt.
    laptop.environment |= {"ALLY_PORT": "0", "http_proxy": model.url.removesuffix("/v1")}
    laptop.environment["TZ"] = "Asia/Shanghai"

    def within(folder, *arguments):
        with chdir(folder / "src"):
            return ally(*arguments).stdout

    def states():
        rows = json.loads(within(blog, "status", "--all", "--json"))
        return {row["name"]: row["state"] for row in rows}

    assert "not in a project" in laptop.run("start").stderr
    assert laptop.run("setup", cwd=shop).stdout == f"Set up: @我的-网店 (codex) in {shop}\n"
    assert "offline" in within(shop, "status")
    started = laptop.run("start", cwd=shop / "src")
    assert ("is online" in started.stdout, "/welcome#" in started.stderr) == (True, True)
    background = background_process(laptop.home)
    assert "Set up: @writer" in ally("setup", "--handle", "writer", "--project", str(blog)).stdout
    assert within(shop, "setup").startswith("Already set up")
    assert within(shop, "setup", "--handle", "").startswith("Already set up")
    assert (shop / "AGENTS.md").read_text() == "You sell teapots.\n"
    within(blog, "start")
    assert background_process(laptop.home) == background
    assert all("ally stop --all" in ally(each, code=1).stderr for each in ("up", "daemon"))

    within(shop, "memory", "add", "Prices are in yuan")
    model.push([shell("pwd")], lambda request: [say(request.last_output)])
    assert str(shop) in within(shop, "ask", "Where are you?")
    assert all(words in model.requests[0].text for words in ["teapots", "Prices are in yuan"])
    assert "(Asia/Shanghai)" in model.requests[0].prompt
    assert within(blog, "ask", "And you?") == "ok\n"
    assert "knowledge/" in model.requests[-1].text
    assert not any(
        words in model.requests[-1].text for words in ["teapots", "yuan", "Where are you"]
    )
    assert within(blog, "logs").count("attempt started") == 1
    log = within(blog, "logs", "--all")
    assert (log.count("attempt started"), "welcome#" in log) == (2, False)

    # A second agent shares its project's memory.
    within(shop, "setup", "--handle", "clerk")
    within(shop, "ask", "--agent", "clerk", "Hello")
    assert "Prices are in yuan" in model.requests[-1].prompt

    assert within(shop, "stop") == "@我的-网店 is offline.\n@clerk is offline.\n"
    asking = laptop.start("ask", "--project", shop, "Still there?")
    asking.expect("is stopped.*`ally start`")
    asking.stop()
    assert "is offline" in ally("memory", "digest", "--project", str(shop), code=1).stderr
    assert within(blog, "ask", "Still there?") == "ok\n"
    assert states() == {"我的 网店": "offline", "blog": "idle"}
    (waiting,) = [run for run in runs(laptop.client()) if run.state == "queued"]

    moved = shop.rename(laptop.folder / "搬 家")
    within(moved, "start")
    client = laptop.client()
    assert until(lambda: client.run(waiting.id).reply_id, "the answer that had to wait")
    assert str(moved) in model.requests[-1].text
    copy = shutil.copytree(moved, laptop.folder / "copy")
    assert f"is a copy of {moved}" in ally("status", "--project", str(copy), code=1).stderr
    assert within(copy, "setup").startswith("Set up: @copy")
    assert "@clerk" in within(moved, "status")
    assert "It woke @writer." in ally("send", "--agent", "writer", "Hello").stderr
    within(blog, "stop")
    assert "@writer, which is stopped" in ally("send", "--agent", "writer", "Hello").stderr

    # This shell has lost the model's key, but the daemon has it.
    del laptop.environment[KEY_VARIABLE]
    checks = json.loads(laptop.run("doctor", "--json").stdout)
    assert {check["name"]: check["state"] for check in checks}["codex login"] == "ok"

    assert within(blog, "stop", "--all") == "Ally has stopped.\n"
    assert background_process(laptop.home) is None
    laptop.environment["ALLY_PORT"] = str(model.url.split(":")[2].removesuffix("/v1"))
    assert "Cannot listen on" in laptop.run("start", cwd=blog).stderr
