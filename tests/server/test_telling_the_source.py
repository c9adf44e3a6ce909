"""What Ally announces for an agent, and when a planner is woken."""

import pytest

from ally.protocol.link import updates
from ally.server.chat.messages.questions import asks_something
from tests.kit.machine import records
from tests.kit.planning import live, planners_next, told

pytestmark = pytest.mark.extra("postgres")

OWN_TASK = [{"title": "Prices", "assignee": "me"}]


def announced(person, where="#general"):
    said = [each for each in person.messages(where) if each.kind == "announcement"]
    return [(each.entry.announcement, each.text) for each in said]


@pytest.fixture
def working(team, scout):
    """@scout's turn on a task that it was assigned."""
    task = team.lin.task("#general", "Prices", scout)
    attempt = team.lin.machine.next_attempt()
    attempt.task = task
    return attempt


@pytest.mark.parametrize(
    ("text", "asks"),
    [
        ("Euros or dollars?", True),
        ("**Which one?**\n\n- euros\n- dollars", True),
        ("用欧元还是美元？我建议欧元。", True),
        ("Should I use `EUR`? I would.", True),
        ("Is it https://example.com/a?b=1?", True),
        ("It is at https://example.com/?q=1 now.", False),
        ("I used `a ? b : c` there.", False),
        ("Done.\n```\nSELECT ? FROM t\n```", False),
        ("> can you fix it?\n\nFixed.", False),
    ],
)
def test_what_counts_as_a_question(text, asks):
    assert asks_something(text) is asks


@pytest.mark.store_matters
def test_a_closing_question_is_announced_where_it_was_asked_and_holds_the_work(team, scout):
    team.lin.machine.has_repository(scout)
    dm = team.lin.dm(scout)
    attempt = team.lin.wake(dm, "set the prices")
    attempt.call("create_tasks", tasks=OWN_TASK)

    attempt.finish("Euros or dollars?")

    assert announced(team.lin, dm) == [("decision_request", "Euros or dollars?")]
    assert (live(team, scout), team.lin.inbox()) == ([], ["decision_request"])
    team.lin.send(dm, "euros")
    assert [run.task_id is not None for run in live(team, scout)] == [True]


@pytest.mark.store_matters
@pytest.mark.parametrize(("steered", "questions"), [(True, 2), (False, 1)])
def test_a_second_question_is_announced_once_the_first_answer_is_read(
    team, working, steered, questions
):
    working.begin()
    working.call("announce", kind="decision_request", text="Euros or dollars?")
    team.lin.send("#general", "euros", refers_to_id=team.lin.messages("#general")[-1].id)
    [queued] = [run for run in team.lin.reload(working.task).runs if run.state == "queued"]
    if steered:
        team.lin.post(f"/runs/{queued.id}/steer")
        working.report(updates.Steered(key=queued.id, taken=True))

    working.finish("With tax?")

    assert len(announced(team.lin)) == questions


def test_a_closing_remark_stays_in_the_task(team, scout):
    attempt = team.lin.wake("#general", "@scout set the prices")
    attempt.call("create_tasks", tasks=OWN_TASK)

    attempt.finish("I am on it.")

    assert announced(team.lin) == []


def test_a_question_stays_in_a_task_whose_settings_say_so(team, working):
    team.lin.patch(f"/tasks/{working.task.id}/output", announcements=["completion"])

    working.finish("Euros or dollars?")

    assert (announced(team.lin), team.lin.inbox()) == ([], ["stalled"])


def test_a_question_to_someone_who_wrote_in_the_task_stays_there(team, working):
    working.finish()

    team.lin.wake(working.task, "use the usual currency").finish("Which is that?")

    assert announced(team.lin) == []


def test_a_blocked_task_asks_in_its_source_and_goes_on_with_the_answer(team, working):
    working.call("update_task", status="blocked", note="Euros or dollars?")
    working.finish("[silent]")
    [question] = team.lin.messages("#general")

    team.lin.wake("#general", "euros", refers_to_id=question.id)

    assert announced(team.lin) == [("decision_request", "Euros or dollars?")]
    assert team.lin.reload(working.task).status == "in_progress"


@pytest.mark.store_matters
def test_finishing_tells_the_source_with_the_tasks_files(team, working):
    working.call("add_artifact", kind="report", title="List", files=[working.upload("list.pdf")])
    working.call("add_artifact", kind="log", title="Build", content="noise")
    working.call("request_review", text="The list is ready.")

    working.finish("Shall I print it too?")

    [message] = team.lin.messages("#general")
    assert message.entry.announcement == "review_request"
    assert message.text == "The list is ready.\n\nShall I print it too?"
    assert [file.name for file in message.attachments] == ["list.pdf"]


@pytest.mark.parametrize("status", ["in_progress", "cancelled"])
def test_an_announced_blocker_leaves_the_inbox_when_its_task_moves_on(team, working, status):
    working.call("announce", kind="blocker", text="I need the price list.")
    working.call("update_task", status="blocked", note="No price list.")
    working.finish("[silent]")
    assert "blocker" in team.lin.inbox()

    team.lin.change(working.task, status=status)

    assert team.lin.inbox() == []


def test_a_review_request_brings_its_files_in_the_same_card(team, working):
    working.call("request_review", text="It is ready.", files=[working.upload("list.pdf")])

    working.finish("[silent]")

    [card] = team.lin.messages("#general")
    assert [file.name for file in card.attachments] == ["list.pdf"]


def test_finishing_with_no_note_passes_on_the_final_message(team, working):
    working.call("update_task", status="done")

    working.finish("All prices are in euros.")

    assert announced(team.lin) == [("completion", "All prices are in euros.")]


def test_what_the_agent_has_announced_itself_is_not_repeated(team, working):
    working.call("update_task", status="done", note="Done.")
    working.call("announce", kind="completion", text="Shipped.")

    working.finish()

    assert announced(team.lin) == [("completion", "Shipped.")]


def test_finishing_keeps_to_the_tasks_settings(team, working):
    team.lin.patch(f"/tasks/{working.task.id}/output", announcements=["blocker"])
    assert "stays in the task" in working.call("update_task", status="done", note="Done.")

    working.finish()

    assert announced(team.lin) == []


def test_a_planner_is_not_woken_for_what_its_worker_has_asked_a_person(team, scout, worker, root):
    team.lin.task(root, assignee=worker)
    attempt = team.lin.machine.next_attempt()

    attempt.call("update_task", status="blocked", note="No currency.")
    assert live(team, scout) == []
    attempt.call("announce", kind="decision_request", text="Euros or dollars?")
    attempt.finish("[silent]")

    assert live(team, scout) == []
    assert any(each.get("awaits_answer") for each in records(team.lin.wake(root, "so?").prompt))


def test_a_planner_is_woken_once_a_blocked_workers_turn_has_ended(team, worker, root):
    team.lin.task(root, assignee=worker)
    attempt = team.lin.machine.next_attempt()
    attempt.call("update_task", status="blocked", note="Which currency?")

    attempt.finish("[silent]")

    assert told(planners_next(team))[-1] == ("subtask_changed", "blocked")
    assert announced(team.lin, team.lin.get(f"/conversations/{root.source_id}")) == []


def test_a_planner_is_woken_by_the_last_subtask_alone(team, scout, worker):
    attempt = team.lin.wake("#general", "@scout plan")
    part = {"title": "Part", "parent": "$1", "assignee": "@worker"}
    attempt.call("create_tasks", tasks=[*OWN_TASK, part, part | {"blocked_by": ["$2"]}])
    attempt.finish()

    first = team.lin.machine.next_attempt()
    first.call("update_task", status="done")
    first.finish()
    second = team.lin.machine.next_attempt()
    second.call("request_review")
    second.finish()
    assert live(team, scout) == []

    team.lin.post(f"/tasks/{team.lin.run(second).task_id}/reviews", verdict="approve")
    assert told(planners_next(team))[-1] == ("subtask_changed", "done")


def add_files(attempt, name, *contents):
    files = [attempt.upload(name, each) for each in contents]
    attempt.call("add_artifact", kind="file", title="Result", files=files)


def sizes_announced(person):
    return [file.size for file in person.messages("#general")[-1].attachments]


@pytest.mark.store_matters
def test_files_of_one_name_all_go_along_unless_one_is_a_newer_version(team, worker, working):
    working.call("create_tasks", tasks=[{"title": "b", "parent": 1, "assignee": "@worker"}])
    part = team.lin.machine.next_attempt()
    add_files(part, "index.html", b"1")
    part.call("update_task", status="done")
    add_files(working, "index.html", b"a draft")
    add_files(working, "index.html", b"22", b"333")
    working.call("update_task", status="done", note="Done.")

    working.finish("[silent]")

    assert sizes_announced(team.lin) == [1, 2, 3]


@pytest.mark.parametrize("recorded_first", [True, False], ids=["outdated", "same"])
def test_a_file_that_the_source_has_does_not_go_again(team, working, recorded_first):
    if recorded_first:
        add_files(working, "list.pdf", b"a draft")
    working.call("announce", kind="artifact", text="Here", files=[working.upload("list.pdf", b"1")])
    if not recorded_first:
        add_files(working, "list.pdf", b"1")
    working.call("update_task", status="done", note="Done.")

    working.finish("[silent]")

    assert sizes_announced(team.lin) == []


def test_a_question_takes_its_files_along(team, working):
    working.call("send_message", text="Is this logo right?", files=[working.upload("a.svg", b"1")])

    working.finish("[silent]")

    assert sizes_announced(team.lin) == [1]


@pytest.mark.parametrize(("reply", "texts"), [("[silent]", ["In euros."]), ("Priced.", [])])
def test_a_run_that_has_left_its_task_is_announced_for_unless_it_spoke(team, scout, reply, texts):
    attempt = team.lin.wake("#general", "@scout set the prices")
    attempt.call("create_tasks", tasks=OWN_TASK)
    attempt.call("update_task", status="done", note="In euros. [silent]")
    attempt.call("set_active_task")

    attempt.finish(reply)

    assert [text for _, text in announced(team.lin)] == texts


def test_a_workers_question_is_announced_if_no_agent_plans_for_it(team, scout):
    team.lin.task(team.lin.task("#general", "Launch"), assignee=scout)

    team.lin.machine.next_attempt().finish("Euros or dollars?")

    assert announced(team.lin) == [("decision_request", "Euros or dollars?")]


def test_a_question_that_blocks_a_task_is_in_the_inbox_once(team, working):
    working.call("update_task", status="blocked", note="Euros or dollars?")

    working.finish("[silent]")

    assert team.lin.inbox() == ["decision_request"]


@pytest.mark.store_matters
def test_a_reply_under_a_review_request_goes_to_the_task(team, scout, working):
    working.call("request_review", text="The list is ready.")
    working.finish("[silent]")
    thread = team.lin.thread(team.lin.messages("#general")[-1])

    team.omar.send(thread, "nice")
    team.lin.send(thread, "@omar have a look")
    assert live(team, scout) == []
    attempt = team.lin.wake(thread, "sort it by price")

    assert team.lin.run(attempt).conversation_id == working.task.id
    assert attempt.texts[-1] == "sort it by price"


@pytest.mark.parametrize(
    ("finishes", "heard"), [(False, ["By name."]), (True, ["It is sorted by name now."])]
)
def test_its_answer_or_its_new_request_comes_in_that_thread(team, working, finishes, heard):
    working.call("request_review", text="The list is ready.")
    working.finish("[silent]")
    thread = team.lin.thread(team.lin.messages("#general")[-1])
    attempt = team.lin.wake(thread, "how is it sorted?")
    if finishes:
        attempt.call("request_review", text="It is sorted by name now.")

    attempt.finish("By name.")

    assert [text for _, text in announced(team.lin, thread)] == heard
