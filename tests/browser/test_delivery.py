"""Three tasks that touch the same lines reach main from a phone, with real Codex and git."""

import shlex
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ally.protocol.base import Page
from ally.protocol.runs import Approval
from tests.browser.people import Person
from tests.browser.screens import DEVICES, check
from tests.kit.git import commit_all, git
from tests.kit.model import ally_tool, say, shell
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]
NODE_MODULES = Path(__file__).parents[2] / "web" / "node_modules"
PYTHON = shlex.quote(sys.executable)


@dataclass(frozen=True)
class Project:
    """Its `source` has a title and a price, and its tests want the price to be a number."""

    source: str
    files: dict
    settings: dict


FILLER = "\n" * 4  # So that git takes the title and the price for separate changes.
PROJECTS = {
    "vite": Project(
        "shop.js",
        {
            "shop.js": f'export const title = "Shop";\n{FILLER}export const price = 4;\n',
            "shop.test.js": 'import { price } from "./shop.js";\n'
            'if (typeof price !== "number") throw new Error("the price is no number");\n',
            "index.html": '<h1></h1><script type="module">import { title } from "./shop.js";'
            'document.querySelector("h1").textContent = title;</script>\n',
            "package.json": '{"type": "module"}\n',
            "vite.config.js": 'export default { cacheDir: ".cache" };\n',
            ".gitignore": "node_modules/\ndist/\n.cache/\n",
        },
        {
            "setup": f"ln -s {NODE_MODULES} node_modules",
            "check": "node shop.test.js && node_modules/.bin/vite build --configLoader native",
            "preview": "node_modules/.bin/vite --configLoader native --port $PORT",
        },
    ),
    "pytest": Project(
        "shop.py",
        {
            "shop.py": f'title = "Shop"\n{FILLER}price = 4\n',
            "test_shop.py": "from shop import price\n\n\ndef test_price():\n"
            '    assert isinstance(price, int), "the price is no number"\n',
            ".gitignore": "__pycache__/\n",
        },
        {
            "check": f"{PYTHON} -m pytest --quiet --disable-plugin-autoload",
            "preview": f"""{PYTHON} -c 'import shop; print("<h1>", shop.title)' > /tmp/index.html"""
            f" && {PYTHON} -m http.server --directory /tmp $PORT",
        },
    ),
}


def playing(source, meeting):
    """A model that makes the change in its task's title, and then mends what it is told of."""
    changes = {
        "Name it Corner": "s/Shop/Corner/",
        "Name it Tea": "s/Shop/Tea/",
        "Raise the price": 's/= 4/= "5"/',
    }

    def perform(request):
        title = request.active_task["title"]
        if "these conflict" in request.prompt:
            steps = [shell(f"sed -i '/^[<=>]/d; /Corner/d; s/Tea/Tea Corner/' {source}")]
        elif "the price is no number" in request.prompt:
            steps = [shell(f"sed -i 's/\"5\"/5/' {source}")]
        else:
            done = ally_tool("update_task", status="done", commit_message=f"{title}, as asked")
            steps = [shell(f"sed -i '{changes[title]}' {source}"), done]
            if not request.outputs:
                meeting.wait()
        return [[*steps, say("[silent]")][len(request.outputs)]]

    return list(changes), perform


@pytest.mark.extra("pytest")
@pytest.mark.parametrize("kind", PROJECTS)
def test_three_parallel_tasks_reach_main_from_a_phone(kind, laptop, model, browse):
    project, meeting = PROJECTS[kind], threading.Barrier(3, timeout=PATIENCE_SECONDS)
    titles, model.fallback = playing(project.source, meeting)
    (shop := laptop.folder / "shop").mkdir()
    for name, text in project.files.items():
        (shop / name).write_text(text)
    commit_all(shop, "Open the shop")
    lines = [f"{name} = '''{command}'''" for name, command in project.settings.items()]
    (shop / "ally.toml").write_text("\n".join(["[worktrees]", *lines]))
    laptop.up()
    assert laptop.run("setup", "--handle", "cook", cwd=shop).returncode == 0
    lin = Person(laptop.url, laptop.login.token)
    [cook] = [agent for agent in lin.agents() if agent.handle == "cook"]
    lin.add(cook, lin.general)
    visitor = browse(lin, "/inbox", **PHONE)
    page = visitor.page

    tasks = [lin.create_task(title, assignee_id=cook.id) for title in titles]
    check(visitor, PHONE, project.settings["check"])
    page.get_by_role("button", name="Allow").first.tap()

    expect(visitor.button("Approve and merge")).to_have_count(3)
    assert not meeting.broken
    check(visitor, PHONE, "Raise the price")

    def approve_and_merge(title):
        visitor.button("Approve and merge", visitor.row(title)).tap()
        check(visitor, PHONE, "Squash into one commit")
        visitor.button("Approve and merge", visitor.dialog).tap()
        expect(visitor.row(title)).to_have_count(0)

    visitor.row("Name it Corner").get_by_role("link", name="Open").tap()
    expect(page.get_by_role("group", name="ally/1-")).to_contain_text("Check passed")
    visitor.button("Start preview").tap()
    with page.context.expect_page() as opening:
        page.get_by_role("link", name="Open preview").tap()
    expect(opening.value.get_by_role("heading", name="Corner")).to_be_visible()
    opening.value.close()
    visitor.button("Show log").tap()
    check(visitor, PHONE, "Hide log")
    page.go_back()
    approve_and_merge("Name it Corner")
    approve_and_merge("Raise the price")
    until(lambda: lin.task(tasks[2]).delivery == "merged", "the second merge")
    check(visitor, PHONE, "Conflicts")
    visitor.button("Resolve with the agent").tap()
    approve_and_merge("Name it Tea")

    until(lambda: [lin.task(each).status for each in tasks] == ["done"] * 3, "all three to close")
    assert (shop / project.source).read_text() == (
        project.files[project.source].replace("Shop", "Tea Corner").replace("4", "5")
    )
    assert git(shop, "ls-files").split() == sorted(project.files)
    assert git(shop, "log", "--no-merges", "--format=%s").count(", as asked") == 3
    assert lin.request("GET", "/approvals", returns=Page[Approval]).items == []
    visitor.turn_to(f"/t/{tasks[2].id}")
    check(visitor, PHONE, "Its check failed on")
    visitor.turn_to(f"/board/{lin.general.id}?view=list")
    expect(visitor.text("Merged")).to_have_count(3)
