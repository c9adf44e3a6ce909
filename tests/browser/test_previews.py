"""An agent previews its task with the real Vite, and people look at it from their phones."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ally.protocol.tasks import NewTask, TaskDetail
from tests.browser.people import Person
from tests.browser.screens import DEVICES, check
from tests.journeys.steps import general, invite
from tests.kit.browser import OUTAGE
from tests.kit.daemon import processes_in
from tests.kit.git import commit_all
from tests.kit.model import ally_tool, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]
VITE = Path(__file__).parents[2] / "web/node_modules/vite/bin/vite.js"
FILES = {
    "index.html": '<meta name="viewport" content="width=device-width">'
    '<h1></h1><script type="module" src="/main.js"></script>',
    "main.js": 'document.querySelector("h1").textContent = "Tea"; import.meta.hot.accept()',
    ".gitignore": "node_modules\n.vite\nally.toml\n",
}
# What a page that an agent has written might try. It answers with what has got through.
PRYING = """async (ally) => {
    const name = `ally_${new URL(ally).port}`, got = [];
    document.cookie = `${name}=ally_${"0".repeat(24)}_${"0".repeat(48)}; path=/api`;
    const tries = {
        read: () => fetch(`${ally}/api/v1/me`, { credentials: "include" }),
        blind: () => fetch(`${ally}/api/v1/me`, { credentials: "include", mode: "no-cors" }),
        write: () => fetch(`${ally}/api/v1/sign-out`,
            { method: "POST", credentials: "include", mode: "no-cors" }),
        socket: () => new Promise((onopen, onerror) => Object.assign(
            new WebSocket(`${ally.replace("http", "ws")}/api/v1/events`), { onopen, onerror })),
        worker: () => navigator.serviceWorker.register("/empty.js"),
    };
    for (const [name, attempt] of Object.entries(tries))
        await attempt().then(() => got.push(name), () => {});
    return [...got, ...(document.cookie.match(/ally\\w*/g) ?? [])];
}"""
# The places along a link's first line where a tap would land on something else.
COVERED = """(link) => {
    link.scrollIntoView({ block: "center" });
    const { left, top, width, height } = link.getClientRects()[0];
    return [1, 2, 3, 4, 5, 6, 7, 8, 9].filter((tenth) =>
        document.elementFromPoint(left + width * tenth / 10, top + height / 2) !== link);
}"""


def test_a_vite_preview_is_approved_opened_and_reloaded_from_a_phone(laptop, model, browse):
    laptop.environment["ALLY_PREVIEW_PORTS"] = "17690"
    up = laptop.up()
    admin, starter = laptop.client(), laptop.home.projects / "starter"
    for name, text in (FILES | {"empty.js": ""}).items():
        (starter / name).write_text(text)
    commit_all(starter)
    (starter / "ally.toml").write_text(f"[worktrees]\npreview = 'node {VITE} --port $PORT'")
    model.push(
        [ally_tool("start_preview")],
        lambda request: [say(re.search(r"http://[\w./:]+", request.last_output)[0])],
    )
    new = NewTask(title="Tea", assignee_id=admin.agents()[0].id, provider="worktree")
    route = f"/conversations/{general(admin).id}/tasks"
    task = admin.request("POST", route, new, returns=TaskDetail)

    owner = browse(admin, f"/t/{task.id}", **PHONE)
    card = owner.page.get_by_role("region", name="Preview")
    owner.button("Allow").tap()
    card.get_by_text("Log").tap()
    expect(card).to_contain_text("VITE")
    check(owner, PHONE, "Open preview")

    with Person(admin.url, invite(admin, "omar")) as omar:
        reader = browse(omar, f"/t/{task.id}", **PHONE)
    expect(reader.page.get_by_role("link", name="Open preview")).to_be_visible()
    expect(reader.button("Stop preview")).to_have_count(0)
    link = reader.page.get_by_role("link", name=f"/preview/task/{task.id}")
    assert link.evaluate(COVERED) == []
    with reader.page.context.expect_page() as opening:
        link.tap()
    tab = opening.value
    expect(tab.get_by_role("heading", name="Tea")).to_be_visible()
    assert not tab.url.startswith(admin.url)

    [worktree] = laptop.home.worktrees.glob("*/*")
    tab.evaluate("localStorage.left = window.unreloaded = 'yes'")
    with tab.expect_console_message(lambda message: "hot updated" in message.text):
        (worktree / "main.js").write_text(FILES["main.js"].replace("Tea", "Coffee"))
    expect(tab.get_by_role("heading", name="Coffee")).to_be_visible()
    assert tab.evaluate("window.unreloaded") == "yes"

    assert tab.evaluate(PRYING, admin.url) == []
    reader.page.reload()
    expect(reader.page.get_by_role("link", name="Open preview")).to_be_visible()

    for visitor in (owner, reader):
        visitor.tolerate(OUTAGE)
    up.kill()
    until(lambda: not processes_in(worktree), "Vite to end with the daemon")
    laptop.up()
    tab.goto(f"{admin.url}/preview/task/{task.id}")
    expect(tab.get_by_text("Ally was stopped on its machine.")).to_be_visible()
    (starter / "ally.toml").write_text(f"[worktrees]\npreview = 'node {VITE} dev --port $PORT'")
    tab.get_by_role("button", name="Start preview").tap()
    expect(tab.get_by_text("The project's owner has to approve its command.")).to_be_visible()
    check(owner, PHONE, "dev --port $PORT")
    owner.button("Approve and start").tap()
    expect(tab.get_by_role("heading", name="Coffee")).to_be_visible()
    assert tab.evaluate("localStorage.left") is None

    (worktree / "main.js").write_text(FILES["main.js"])
    assert laptop.run("task", "update", "general/1", "--status", "cancelled").returncode == 0
    check(owner, PHONE, "It stopped when the task was closed.")
    until(lambda: not worktree.exists(), "the worktree to be removed")
