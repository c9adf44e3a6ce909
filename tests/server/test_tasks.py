"""Tasks as people use them: boards, claims, edits, history and notifications."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def board(person, where="#general"):
    return person.list(f"{person.path(where)}/tasks")


@pytest.mark.store_matters
def test_each_board_numbers_its_tasks_and_they_start_in_the_backlog(team):
    first, second = team.lin.task("#general"), team.lin.task("#general", assignee=team.omar)
    private = team.lin.task(team.lin.dm(team.omar), client_id="c")

    assert [(each.number, each.status) for each in (first, second, private)] == [
        (1, "backlog"),
        (2, "backlog"),
        (1, "backlog"),
    ]
    assert team.lin.task(team.lin.dm(team.omar), client_id="c").id == private.id
    assert [each.id for each in board(team.mei)] == [second.id, first.id]
    assert (team.omar.inbox(), team.lin.inbox(), team.lin.messages("#general")) == (
        ["assignment"],
        [],
        [],
    )
    with refused("not_found"):
        team.mei.reload(private)
    with refused("not_on_board"):
        team.lin.change(private, assignee_id=team.mei.id)


@pytest.mark.store_matters
def test_a_task_is_found_by_title_or_number_on_any_board_that_one_reads(team):
    lin = team.lin
    lin.task(lin.dm(team.omar), "Import 100% of the Überweisungen")
    lin.task(lin.channel("data"), "Mend the importer 导入")
    lin.change(lin.task("#general", "Drop the old importer"), status="cancelled")

    def found(person, q, **options):
        return [task.title.split()[0] for task in person.list("/tasks", q=q, **options)]

    assert found(team.mei, "IMPORT") == ["Mend", "Drop"]
    assert found(team.mei, "import", limit=1) == ["Mend"]
    assert found(lin, "#data/1") == found(lin, "导入 #1") == ["Mend"]
    assert found(lin, "%") == found(team.omar, "überweis") == ["Import"]


def test_a_task_from_a_thread_tells_the_channel_once_and_the_thread_nothing(team):
    root = team.lin.send("#general", "root")
    thread = team.lin.thread(root)

    task = team.lin.task(thread)
    child = team.lin.task(task)

    [_, notice] = team.lin.messages("#general")
    assert (task.source_id, child.source_id, child.parent_id) == (thread.id, thread.id, task.id)
    assert (notice.text, notice.entry.task_id, notice.entry.linked_id) == (
        "@lin opened task #general/1.",
        task.id,
        root.id,
    )
    assert team.lin.messages(thread) == []


def test_a_task_from_a_message_refers_to_it(team):
    message = team.omar.send("#general", "this is broken")

    task = team.lin.task("#general", source_message_id=message.id)

    assert (task.source_message_id, [each.text for each in task.referenced]) == (
        message.id,
        [message.text],
    )
    with refused("other_conversation"):
        team.lin.change(task, message_ids=[team.lin.send(team.lin.dm(team.omar), "private").id])


@pytest.mark.store_matters
def test_of_twenty_claims_at_once_one_wins(team):
    people, task = [team.lin, team.omar, team.mei, team.omar] * 5, team.lin.task("#general")

    with ThreadPoolExecutor(20) as pool:
        answers = list(
            pool.map(lambda person: person.raw("POST", f"/tasks/{task.id}/claim"), people)
        )

    assert sorted(each.status_code for each in answers) == [200] + [409] * 19
    [winner] = [who for who, each in zip(people, answers, strict=True) if each.is_success]
    assert (team.lin.reload(task).assignee_id, team.lin.reload(task).status) == (
        winner.id,
        "backlog",
    )
    assert team.lin.actions(task) == ["created", "claimed"]


def test_bad_input_is_refused_and_changes_nothing(team):
    lin = team.lin
    parent = lin.task("#general")
    first = lin.task("#general", parent=parent)
    second = lin.task("#general", blocked_by=[first])
    elsewhere, theirs = lin.task(lin.channel("other")), team.omar.add_agent("theirs")
    lin.change(first, description="mine")
    before, position = lin.reload(first), lin.get("/workspace").position

    for code, fields in [
        ("stale_task", {"version": first.version}),
        ("dependency_cycle", {"blocked_by": [second.id]}),
        ("dependency_cycle", {"blocked_by": [first.id]}),
        ("dependency_cycle", {"blocked_by": [parent.id]}),
        ("other_board", {"blocked_by": [elsewhere.id]}),
        ("cannot_wake", {"assignee_id": theirs.id}),
        ("reason_needed", {"status": "blocked"}),
        ("not_blocked", {"blocked_reason": "why"}),
        ("bad_request", {"urls": ["javascript:alert(1)"]}),
        ("message_too_long", {"description": "x" * 70_000}),
    ]:
        with refused(code):
            lin.change(first, title="Changed", **fields)
    with refused("other_board"):
        lin.task("#general", parent=elsewhere)

    assert (lin.reload(first), lin.get("/workspace").position) == (before, position)


def test_tasks_nest_five_deep_and_a_parent_rolls_them_up(team):
    chain = [team.lin.task("#general", assignee=team.lin)]
    for _ in range(4):
        chain.append(team.lin.task("#general", parent=chain[-1], assignee=team.omar))
    with refused("too_deep"):
        team.lin.task("#general", parent=chain[-1])
    team.omar.change(chain[4], status="done")
    team.omar.post(f"/tasks/{chain[1].id}/checkpoints", text="halfway", next_step="test it")

    root = team.lin.reload(chain[0])
    assert (root.rollup, root.worker_ids) == ({"backlog": 3, "done": 1}, [team.omar.id])
    assert root.descendants[0].progress == "halfway"
    assert team.lin.reload(chain[1]).checkpoint.entry.next_step == "test it"
    assert team.lin.reload(chain[1]).planner_id == team.lin.id

    assert team.lin.change(root, status="cancelled").rollup == {"cancelled": 3, "done": 1}


def test_a_discussion_is_a_conversation_without_edit_or_delete(team):
    task = team.lin.task("#general")
    checkpoint = team.lin.post(f"/tasks/{task.id}/checkpoints", text="so far")

    mei = team.mei
    entry = team.omar.send(task, "@mei see this", refers_to_id=checkpoint.id)

    assert team.lin.put(f"/messages/{entry.id}/reactions/👍").refers_to_id == checkpoint.id
    assert mei.inbox() == ["mention"]
    assert [each.last_seq - each.read_seq for each in board(team.lin)] == [1]
    with refused("task_record"):
        team.omar.patch(f"/messages/{entry.id}", text="changed")
    with refused("task_record"):
        team.omar.delete(f"/messages/{entry.id}")


def test_sending_to_both_stores_a_file_once_and_wakes_once(team, scout):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    task, file = team.lin.task(thread), team.lin.upload("a.txt", b"x")

    sent = team.lin.send(thread, "@scout both", file_ids=[file.id], also_to_task_id=task.id)

    copy = team.lin.messages(task)[-1]
    assert (copy.text, copy.attachments, copy.refers_to_id) == (
        sent.text,
        sent.attachments,
        sent.id,
    )
    assert len(team.lin.list("/runs")) == 1


@pytest.mark.store_matters
def test_one_history_merges_a_task_with_those_below_it(team):
    lin, omar = team.lin, team.omar
    root = lin.task("#general", "Root")
    child = lin.task("#general", "Child", parent=root)
    omar.send(child, "a remark")
    omar.post(f"/tasks/{child.id}/checkpoints", text="a checkpoint")
    lin.post(f"/tasks/{root.id}/artifacts", kind="link", title="a link", url="https://a.example")
    omar.post(f"/tasks/{child.id}/review-requests", reviewer_id=lin.id, text="a request")
    path = f"/tasks/{root.id}/history"

    def history(**query):
        return [each.text for each in lin.list(path, **query)]

    assert history() == ["Root", "Child", "a remark", "a checkpoint", "a link", "a request"]
    assert history(kind=["artifact", "review"]) == ["a link", "a request"]
    assert history(author_id=omar.id, kind="discussion") == ["a remark"]
    assert history(subtask_id=root.id) == ["Root", "a link"]
    assert history(before=lin.list(path, limit=2)[0].id, limit=2) == ["a remark", "a checkpoint"]
    with refused("empty_artifact"):
        lin.post(f"/tasks/{root.id}/artifacts", kind="report", title="nothing")


def test_search_finds_a_task_by_what_it_says_now(team):
    task = team.lin.task("#general", "迁移数据库", description="old wording")

    team.lin.change(task, description="new wording")

    assert [each.entry.task_id for each in team.omar.list("/search", q="迁移 wording")] == [task.id]
    assert team.omar.search("old") == []


def test_each_person_chooses_what_of_a_task_reaches_them(team):
    lin, omar, mei = team.lin, team.omar, team.mei
    task = lin.task("#general")
    for person, level in [(omar, "mentions"), (mei, "muted")]:
        person.put(f"/tasks/{task.id}/watchers/{person.id}")
        assert person.put(f"/tasks/{task.id}/notifications", level=level).notifications == level
    zoe = team.join("zoe")

    zoe.change(task, status="blocked", blocked_reason="no access")
    zoe.send(task, "@omar @mei help")

    assert (lin.inbox(), omar.inbox(), mei.inbox()) == (["blocker"], ["mention"], [])
    assert zoe.change(task, status="todo").blocked_reason == ""
    assert not lin.delete(f"/tasks/{task.id}/watchers/{lin.id}").watching
    zoe.change(task, status="blocked", blocked_reason="again")
    assert lin.inbox() == []


def test_a_review_between_people(team):
    lin, omar = team.lin, team.omar
    task = omar.task("#general", assignee=omar)
    reviews, requests = f"/tasks/{task.id}/reviews", f"/tasks/{task.id}/review-requests"
    with refused("not_in_review"):
        lin.post(reviews, verdict="approve")

    assert omar.post(requests, reviewer_id=lin.id).status == "in_review"
    assert lin.inbox() == ["review_request"]
    with refused("findings_needed"):
        lin.post(reviews, verdict="request_changes")
    assert lin.post(reviews, verdict="request_changes", text="add tests").status == "in_progress"
    assert (lin.inbox(), omar.inbox()) == ([], ["changes_requested"])

    omar.post(requests, reviewer_id=lin.id)
    assert lin.post(reviews, verdict="approve").status == "done"
    assert lin.inbox() == omar.inbox() == []


def test_an_entry_tells_under_which_grant_its_author_took_part(team):
    thread = team.lin.thread(team.lin.send("#general", "root"))
    task = team.lin.task("#general", parent=team.lin.task(thread))
    before = team.omar.send(task, "before")
    grant = team.lin.share(thread, team.omar)
    entry = team.omar.send(task, "during")
    team.lin.unshare(thread, team.omar)

    assert [(g.id, g.conversation_id) for g in team.lin.list(f"/messages/{entry.id}/grants")] == [
        (grant.id, thread.id)
    ]
    assert team.lin.list(f"/messages/{before.id}/grants") == []
    assert team.mei.list(f"/messages/{entry.id}/grants") == []


@pytest.mark.store_matters
def test_a_task_number_may_be_sought_that_no_board_will_reach(team):
    task = team.lin.task("#general")
    path = f"{team.lin.path('#general')}/tasks"

    assert [each.id for each in team.lin.list(path, before=2**53 - 1)] == [task.id]
    assert team.lin.list(path, number=2**53 - 1) == []


def test_a_note_on_a_blocked_task_does_not_become_its_reason(team):
    task = team.lin.task("#general")
    team.lin.change(task, status="blocked", note="No key")

    assert team.omar.change(task, priority="high", note="I have asked").blocked_reason == "No key"
    assert (team.lin.texts(task)[-1], team.lin.inbox()) == ("I have asked", [])

    assert team.omar.change(task, blocked_reason="No lock").blocked_reason == "No lock"
    assert team.omar.change(task, status="blocked", note="No door").blocked_reason == "No door"
