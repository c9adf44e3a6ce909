"""Boards, a task's page, reviews, and tasks as a conversation shows them."""

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.conversations import Conversation
from ally.protocol.messages import NewMessage
from ally.protocol.tasks import NewAnnouncement, NewReviewRequest, TaskChange
from tests.kit.model import ally_tool, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange")) }"""


def region(visitor, name):
    return visitor.page.get_by_role("region", name=name, exact=True)


def choose(visitor, menu, item, within=None):
    visitor.button(menu, within).click()
    visitor.page.get_by_role("menuitem", name=item).click()


def carry(visitor, title, column):
    mouse, card = visitor.page.mouse, visitor.page.get_by_role("link", name=title)
    card.hover()
    mouse.down()
    box = region(visitor, column).bounding_box()
    mouse.move(box["x"] + 40, box["y"] + 20, steps=5)
    expect(visitor.text(f"The task is over {column}.")).to_be_attached()


def test_cards_move_by_mouse_and_keyboard_and_never_snap_back(lin, omar, browse):
    docs = lin.create_task("Write the docs", assignee_id=omar.me().id)
    visitor = browse(lin, viewport={"width": 1600, "height": 800})
    page = visitor.page
    page.get_by_role("link", name="Tasks", exact=True).click()
    visitor.button("New task").click()
    visitor.field("Title").fill("Ship it")
    page.mouse.click(5, 5)  # A stray click leaves a filled-in dialog open.
    visitor.button("Create task").click()
    expect(region(visitor, "Backlog")).to_contain_text("Ship it")

    held = []
    page.route(f"**/tasks/{docs.id}", lambda route: held.append(route), times=1)
    carry(visitor, "Write the docs", "In progress")
    page.mouse.up()
    expect(region(visitor, "In progress")).to_contain_text("Write the docs")
    assert lin.task(docs).status == "backlog"
    visitor.until(lambda: held, "the request")[0].continue_()
    until(lambda: lin.task(docs).status == "in_progress", "the move")

    visitor.button("Move #1").press("Space")
    expect(visitor.text("The task is over In progress.")).to_be_attached()
    expect(visitor.button("Move #1")).to_have_attribute("aria-pressed", "true")
    page.evaluate("new Promise((done) => setTimeout(done))")  # The sensor listens from then on.
    page.keyboard.press("ArrowRight")
    expect(visitor.text("The task is over Blocked.")).to_be_attached()
    page.keyboard.press("Space")
    visitor.field("Reason").fill("No API key")
    visitor.button("Mark as blocked").click()
    expect(region(visitor, "Blocked")).to_contain_text("No API key")

    visitor.button("List").click()
    visitor.field("Assignee").select_option(label="@omar")
    expect(visitor.row("Ship it")).to_be_hidden()
    page.reload()
    expect(visitor.row("Write the docs")).to_contain_text("No API key")
    visitor.field("Find a task").fill("ship")
    expect(visitor.text("No task matches")).to_be_visible()

    page.set_viewport_size({"width": 360, "height": 740})
    visitor.turn_to(f"/board/{lin.general.id}")
    expect(visitor.field("Find a task")).to_have_value("")
    carry(visitor, "Ship it", "To do")
    expect(page.locator("[inert]").get_by_text("To do")).to_be_visible()


def test_a_task_is_worked_on_and_reviewed(lin, omar, browse):
    task = lin.create_task("Ship it")
    worker, reviewer = browse(omar, f"/t/{task.id}"), browse(lin, "/inbox")
    worker.button("Claim").click()
    worker.button("Add subtask").click()
    worker.field("Title").fill("Write the docs")
    worker.button("Create task").click()
    expect(region(worker, "Subtasks")).to_contain_text("Backlog 1")
    choose(worker, "Task actions", "Add checkpoint")
    worker.field("Progress so far").fill("Half way")
    worker.field("Next step").fill("Tag the release")
    worker.button("Add").click()
    expect(region(worker, "Latest summary")).to_contain_text("Tag the release")
    worker.choose("Half way", "Refer to this")
    worker.send("See #general/2 first")
    expect(worker.message("See #general/2")).to_contain_text("@omar · Half way")
    worker.field("Show").select_option("checkpoint")
    worker.page.reload()
    expect(worker.log).to_contain_text("Half way")
    expect(worker.log).not_to_contain_text("claimed it")
    worker.field("Show").select_option("discussion")
    worker.log.get_by_role("link", name="@omar · Half way").click()
    expect(worker.sought).to_contain_text("Tag the release")

    choose(worker, "Task actions", "Request review")
    worker.button("Request review").click()
    reviewer.button("Request changes").click()
    reviewer.field("What should change").fill("Add a test")
    reviewer.button("Request changes", reviewer.dialog).click()
    expect(worker.message("@lin requested changes")).to_contain_text("Add a test")
    expect(worker.field("Status")).to_have_value("in_progress")
    choose(worker, "Task actions", "Request review")
    worker.button("Request review").click()
    reviewer.go("/task/general/1")
    reviewer.button("Approve").click()
    reviewer.button("Close it anyway").click()  # Its subtask is still open.
    expect(worker.field("Status")).to_have_value("done")

    worker.page.get_by_role("link", name="#general/2", exact=True).click()
    expect(worker.page.get_by_role("heading", name="Write the docs")).to_be_visible()


@pytest.mark.extra
def test_a_card_on_a_stale_board_does_not_reopen_a_task(lin, omar, browse_unaware):
    task = lin.create_task("Ship it")
    visitor = browse_unaware(
        lin, f"/board/{lin.general.id}", viewport={"width": 1600, "height": 800}
    )
    expect(region(visitor, "Backlog")).to_contain_text("Ship it")
    omar.request("PATCH", f"/tasks/{task.id}", TaskChange(status="done"))

    carry(visitor, "Ship it", "In progress")
    visitor.page.mouse.up()

    expect(visitor.text("nothing was saved")).to_be_visible()
    expect(region(visitor, "Done")).to_contain_text("Ship it")
    assert lin.task(task).status == "done"


@pytest.mark.extra
def test_a_stale_edit_is_refused_and_keeps_its_text(lin, omar, browse):
    task = lin.create_task("Ship it")
    # A run's panel closes to this address, as it cannot tell a discussion from a thread.
    visitor = browse(lin, f"/c/{lin.general.id}/thread/{task.id}")
    visitor.tolerate("409")
    visitor.button("Edit the task").click()
    visitor.field("Description").fill("On Friday")
    omar.request("PATCH", f"/tasks/{task.id}", TaskChange(description="On Monday"))
    expect(visitor.log).to_contain_text("@omar edited the task")

    visitor.button("Save").click()

    expect(region(visitor, "The task now says")).to_contain_text("On Monday")
    expect(visitor.field("Description")).to_have_value("On Friday")
    assert lin.task(task).description == "On Monday"
    visitor.button("Replace it with mine").click()
    expect(visitor.button("Edit the task")).to_be_visible()
    assert lin.task(task).description == "On Friday"


@pytest.mark.extra
def test_an_artifact_that_is_too_large_is_refused_before_it_is_sent(lin, browse):
    visitor = browse(lin, f"/t/{lin.create_task('Ship it').id}")
    visitor.button("Add artifact").click()
    visitor.field("Title").fill("The build")

    def pick(name, size):
        file = {"name": name, "mimeType": "text/plain", "buffer": bytes(size)}
        visitor.field("File").set_input_files(file)

    pick("large.bin", 2**20 + 1)
    expect(visitor.page.get_by_role("alert")).to_contain_text("large.bin is over the limit of 1 MB")
    expect(visitor.field("File")).to_have_value("")
    pick("fits.bin", 2**20)
    expect(visitor.page.get_by_role("alert")).to_have_count(0)
    visitor.button("Add").click()

    expect(visitor.message("The build")).to_contain_text("fits.bin")


@pytest.mark.extra
def test_findings_outlast_a_move_and_a_hidden_tab_reads_nothing(lin, omar, browse):
    task = lin.create_task("Ship it", assignee_id=omar.me().id)
    lin.request("PATCH", f"/tasks/{task.id}", TaskChange(status="in_review"))
    visitor = browse(lin, f"/t/{task.id}")

    def unread():
        return lin.request("GET", f"/conversations/{task.id}", returns=Conversation).unread

    visitor.button("Request changes").click()
    visitor.field("What should change").fill("Add a test")
    visitor.page.evaluate(HIDE, True)
    omar.request("PATCH", f"/tasks/{task.id}", TaskChange(status="in_progress"))
    omar.say("Not yet", task)

    expect(visitor.text("Not yet")).to_be_attached()
    expect(visitor.field("What should change")).to_have_value("Add a test")
    visitor.button("Cancel").click()
    assert unread() > 0
    visitor.page.evaluate(HIDE, False)
    until(lambda: unread() == 0, "the discussion to be read")


@pytest.mark.extra
def test_findings_outlast_their_inbox_entry(lin, omar, browse):
    task = omar.create_task("Ship it", assignee_id=omar.me().id)
    asking = NewReviewRequest(reviewer_id=lin.me().id)
    omar.request("POST", f"/tasks/{task.id}/review-requests", asking)
    visitor = browse(lin, "/inbox")
    visitor.button("Request changes").click()
    visitor.field("What should change").fill("Add a test")
    expect(visitor.text("1 waiting")).to_be_attached()

    omar.request("PATCH", f"/tasks/{task.id}", TaskChange(status="in_progress"))

    expect(visitor.text("1 waiting")).to_have_count(0)
    visitor.tolerate("409")
    visitor.button("Request changes", visitor.dialog).click()
    expect(visitor.page.get_by_role("alert")).to_contain_text("write it in its discussion")
    expect(visitor.field("What should change")).to_have_value("Add a test")
    visitor.button("Cancel").click()
    expect(visitor.text("Nothing is waiting for you")).to_be_visible()


@pytest.mark.extra
def test_an_answer_being_typed_outlasts_anothers(lin, omar, machine, browse):
    new = NewAgent(handle="scout", machine_id=machine.id, engine="codex")
    scout = lin.request("POST", "/agents", new, returns=Agent)
    lin.add(scout, lin.general)
    lin.share(omar, lin.general)
    task = lin.create_task("Paint the shed", assignee_id=scout.id)
    attempt = machine.next_attempt()
    visitor = browse(lin, "/inbox")

    def ask_and_forestall(question, within):
        attempt.call("announce", kind="decision_request", text=question)
        visitor.button("Answer", within).click()
        visitor.field("Your answer").fill(f"Mine to {question}")
        expect(visitor.text("1 waiting")).to_be_attached()
        [request] = lin.task(task).decisions
        first = NewMessage(text="Omar's", refers_to_id=request.id)
        omar.request("POST", f"/conversations/{request.conversation_id}/messages", first)
        expect(visitor.text("1 waiting")).to_have_count(0)
        expect(within).to_contain_text("settled meanwhile")
        visitor.button("Answer", within).click()
        expect(within).to_have_count(0)
        assert lin.messages(request.conversation_id).items[-1].text == f"Mine to {question}"

    ask_and_forestall("Red or blue?", visitor.row("Red or blue?"))
    visitor.turn_to(f"/t/{task.id}")
    ask_and_forestall("Matt or gloss?", region(visitor, "@scout asks for a decision"))


def test_a_thread_opens_a_task_and_focuses_on_it(lin, browse):
    lin.create_agent("scout")
    thread = lin.open_thread(lin.say("The importer is slow"))
    visitor = browse(lin, f"/c/{lin.general.id}/thread/{thread.id}")
    panel = visitor.panel
    visitor.choose("importer", "Create task", panel)
    visitor.button("Create task").click()
    expect(visitor.log.get_by_role("link", name="#1 The importer is slow")).to_be_visible()

    choose(visitor, "Task options", "Set as thread focus", panel)
    visitor.dialog.get_by_role("button", name="The importer is slow").click()
    expect(visitor.field("Active tasks")).to_contain_text("The importer is slow")
    choose(visitor, "Task options", "Send to both", panel)
    visitor.send("It is the index", panel)
    choose(visitor, "Task options", "Send to the focused task", panel)
    visitor.send("For the task alone", panel)
    expect(visitor.text("Sent to the task.")).to_be_visible()
    expect(panel.get_by_role("log")).to_contain_text("It is the index")
    expect(panel.get_by_role("log")).not_to_contain_text("For the task alone")
    visitor.send("@scout have a look", panel)
    expect(visitor.activity.get_by_role("link", name="#1 The importer is slow")).to_be_visible()
    visitor.button("Clear the focus").click()
    expect(visitor.field("Active tasks")).to_be_hidden()

    task_id = lin.messages(lin.general.id).items[-1].entry.task_id
    news = NewAnnouncement(kind="milestone", text="Twice as fast")
    lin.request("POST", f"/tasks/{task_id}/announcements", news)
    visitor.message("Twice as fast", panel).get_by_role("link", name="#1").click()
    expect(visitor.sought).to_contain_text("@lin announced: Milestone")
    expect(visitor.message("It is the index")).to_be_visible()
    expect(visitor.message("For the task alone")).to_be_visible()
    expect(visitor.activity).to_contain_text("scout")


def test_a_decision_is_answered_from_its_card(laptop, model, browse):
    laptop.up()
    model.push(
        [ally_tool("create_tasks", tasks=[{"title": "Paint the shed"}])],
        [ally_tool("claim_task", task="#general/1")],
        [ally_tool("announce", kind="decision_request", text="Red or blue?", task="#general/1")],
        [say("I wait for a colour.")],
        [say("Painted blue.")],
    )
    visitor = browse(laptop.client())
    visitor.send("@ally paint the shed")
    until(lambda: len(model.requests) == 4, "the agent to ask")

    visitor.button("Answer").click()
    visitor.field("Your answer").fill("Make it blue")
    visitor.button("Answer").click()

    expect(visitor.message("Make it blue")).to_contain_text("Red or blue?")
    expect(visitor.button("Answer")).to_be_hidden()
    visitor.log.get_by_role("link", name="#1 Paint the shed").first.click()
    visitor.message("Painted blue.").get_by_role("link", name="View run").click()
    assert "Make it blue" in model.requests[-1].prompt
    visitor.button("Close", visitor.panel).click()
    expect(visitor.page.get_by_role("heading", name="Paint the shed")).to_be_visible()
