"""Who can lift a task's seal, and where a sealed task's files can go."""

import pytest

from ally.protocol.link import updates
from ally.server.core.settings import DAY
from ally.server.ops.retention import prune
from tests.kit.api import refused
from tests.kit.machine import records

pytestmark = pytest.mark.extra("postgres")

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


@pytest.fixture
def lin(team):
    return team.lin


@pytest.fixture
def task(lin, scout):
    """Sealed by Lin."""
    return lin.task("#general", "Triage", provider="sealed")


@pytest.fixture
def invoice(lin):
    return lin.upload("invoice.png", PNG)


def can_read(attempt, file):
    downloads = attempt.api.raw("GET", f"/attempt/files/{file.id}").is_success
    result = attempt.rpc("tools/call", {"name": "read_file", "arguments": {"file_id": file.id}})
    assert downloads != result.get("isError", False)
    return downloads


def reaches_an_unsealed_run(lin, file):
    attempt = lin.wake(lin.thread(lin.send("#general", "elsewhere")), "@scout look")
    assert attempt.start.workdir.provider == "local"
    reached = can_read(attempt, file)
    attempt.finish("[silent]")
    return reached


@pytest.mark.parametrize("provider", [None, "worktree", "local"])
def test_only_whoever_sealed_an_unassigned_task_lifts_the_seal(team, lin, provider):
    task = lin.task("#general")
    team.omar.change(task, provider="sealed")
    lin.change(task, provider="sealed")

    with refused("seal_not_yours", 403) as refusal:
        lin.change(task, provider=provider)

    assert "@omar" in refusal.value.message
    assert team.omar.change(task, provider=provider).provider == provider


@pytest.mark.parametrize("lifter", ["lin", "omar"])
def test_the_setter_or_the_assignees_owner_lifts_a_seal(team, lin, scout, lifter):
    task = lin.task("#general", assignee=scout)
    team.omar.change(task, provider="sealed")
    with refused("owner_only"):
        team.mei.change(task, provider=None)
    with refused("owner_only"):  # The project's own folder is for its owner to offer.
        team.omar.change(task, provider="local")

    lifted = getattr(team, lifter).change(task, provider=None)

    assert (lifted.provider, lifted.assignee_id) == (None, scout.id)


def test_getting_ones_own_agent_assigned_gives_no_say_over_the_seal(team, task):
    omar = team.omar
    own = omar.add_agent("own", visibility="public", open_to="members")
    with refused("seal_not_yours"):
        omar.change(task, provider=None, assignee_id=own.id)

    for assigner in (omar, team.mei):
        assigner.change(task, assignee_id=own.id)
        with refused("seal_not_yours"):
            omar.change(task, provider=None)
        omar.change(task, assignee_id=None)

    team.lin.change(task, assignee_id=own.id)
    assert omar.change(task, provider=None).provider is None


def test_an_owner_whose_agent_was_taken_off_by_the_setter_cannot_come_back_to_lift_it(team, lin):
    omar = team.omar
    own = omar.add_agent("own")
    task = omar.task("#general", assignee=own)
    lin.change(task, provider="sealed")
    lin.change(task, assignee_id=None)
    omar.change(task, assignee_id=own.id)

    with refused("seal_not_yours"):
        omar.change(task, provider=None)


def test_an_assignment_by_a_sealed_run_gives_no_say_either(team, lin, scout, task):
    team.omar.add_agent("own", visibility="public", open_to="members")
    lin.change(task, assignee_id=scout.id)
    lin.machine.next_attempt().call("update_task", assignee="@own")

    with refused("seal_not_yours"):
        team.omar.change(task, provider=None)


@pytest.mark.store_matters
def test_lifting_a_seal_exposes_none_of_the_agents_that_others_sent_in_under_it(team, lin, worker):
    scout, omar = team.scout, team.omar
    task = omar.task("#general", provider="sealed")
    lin.change(task, assignee_id=scout.id)
    lin.send(task, "@worker help")

    assert omar.change(task, provider=None).assignee_id is None
    assert [run.state for run in lin.list("/runs")] == ["queued", "cancelled"]
    assert lin.machine.next_attempt().start.workdir.provider == "sealed"


def test_a_subtask_has_its_parents_seal_whoever_opens_it(team, lin, task):
    omar = team.omar
    subtask = omar.task(task, provider="sealed")

    with refused("seal_not_yours"):
        omar.change(subtask, provider=None)
    with refused("seal_not_yours"):
        omar.task(task, provider="worktree")

    assert lin.change(subtask, provider=None).provider is None
    assert lin.task(task, provider="worktree").provider == "worktree"


@pytest.mark.store_matters
def test_a_sealed_tasks_file_reaches_an_unsealed_run_by_no_path(lin, task, invoice):
    sent = lin.send(task, "please check", file_ids=[invoice.id])
    lin.post(f"/tasks/{task.id}/artifacts", kind="file", title="Copy", file_id=invoice.id)
    lin.quote("#general", sent)
    harmless = lin.upload("harmless.png", PNG + b"!")

    attempt = lin.wake(
        "#general", "@scout look", file_ids=[invoice.id, harmless.id], refers_to_id=sent.id
    )

    told = [
        attempt.prompt,
        attempt.call("read_history"),
        attempt.call("read_history", target=f"#general/{task.number}"),
        attempt.call("get_task", task=task.number),
        attempt.call("search_messages", query="please check"),
    ]
    for text in told:
        assert "please check" in text
        assert "invoice" not in text
        assert invoice.id not in text
        assert "sealed_files_withheld" in text
    assert records(attempt.call("search_messages", query="invoice")) == []
    assert [image.file_id for image in attempt.start.images] == [harmless.id]
    assert can_read(attempt, harmless)
    assert not can_read(attempt, invoice)
    with refused("sealed"):
        attempt.call("read_file", file_id=invoice.id)


@pytest.mark.store_matters
def test_people_and_sealed_runs_still_get_it(team, lin, scout, task, invoice):
    lin.send(task, "please check", file_ids=[invoice.id])

    attempt = lin.wake(task, "@scout look")

    assert [each.file_id for each in attempt.start.inputs] == [invoice.id]
    assert [each.file_id for each in attempt.start.images] == [invoice.id]
    assert can_read(attempt, invoice)
    assert "invoice.png" in attempt.call("search_messages", query="invoice")
    assert team.omar.raw("GET", f"/files/{invoice.id}").content == PNG
    assert team.omar.search("invoice") == ["please check"]


def test_a_steer_does_not_carry_it_in(lin, task, invoice):
    lin.send(task, "please check", file_ids=[invoice.id])
    lin.wake("#general", "@scout go").begin()
    lin.send("#general", "@scout and this", file_ids=[invoice.id])

    lin.post(f"/runs/{lin.list('/runs')[0].id}/steer")

    steer = lin.machine.expect("steer")
    assert steer.images == []
    assert "invoice" not in steer.prompt


def bring_in(way, lin, scout, task, file):
    def send(text="see this", where="#general", **fields):
        return lin.send(where, text, file_ids=[file.id], **fields)

    match way:
        case "discussion":
            send(where=task)
        case "link":
            lin.change(task, message_ids=[send().id])
        case "quote":
            lin.quote(task, send())
        case "copy":
            send(also_to_task_id=task.id)
        case "route":
            send(task_id=task.id)
        case "focus":
            thread = lin.thread(lin.send("#general", "root"))
            lin.put(f"/conversations/{thread.id}/focus", task_id=task.id)
            send("@scout see this", thread)
            lin.machine.next_attempt().finish("[silent]")


@pytest.mark.parametrize("sealed_first", [True, False])
@pytest.mark.parametrize("way", ["discussion", "link", "quote", "copy", "route", "focus"])
def test_a_file_is_held_however_it_came_to_the_task_until_the_seal_is_lifted(
    lin, scout, invoice, way, sealed_first
):
    task = lin.task("#general", provider="sealed" if sealed_first else None)
    bring_in(way, lin, scout, task, invoice)
    assert reaches_an_unsealed_run(lin, invoice) is not sealed_first

    lin.change(task, provider="sealed")
    assert not reaches_an_unsealed_run(lin, invoice)

    lin.change(task, provider=None)
    assert reaches_an_unsealed_run(lin, invoice)


@pytest.mark.parametrize("from_thread", [True, False])
def test_so_is_a_file_of_the_message_that_the_task_was_made_from(lin, scout, invoice, from_thread):
    source = lin.send("#general", "this came", file_ids=[invoice.id])
    if from_thread:
        lin.task(lin.thread(source), provider="sealed")
    else:
        lin.task("#general", provider="sealed", source_message_id=source.id)

    assert not reaches_an_unsealed_run(lin, invoice)


def test_unlinking_closing_or_lifting_another_seal_frees_no_file(team, lin, task, invoice):
    source = lin.send("#general", "this came", file_ids=[invoice.id])
    lin.change(task, message_ids=[source.id])

    team.omar.change(task, message_ids=[], status="cancelled")
    his = team.omar.task("#general", provider="sealed", message_ids=[source.id])
    team.omar.change(his, provider=None)

    assert not reaches_an_unsealed_run(lin, invoice)


def test_an_unsealed_planner_or_subtask_gets_neither_files_nor_results(lin, scout, worker, invoice):
    parent = lin.task("#general", "Plan")
    task = lin.task(parent, "Triage", provider="sealed")
    sent = lin.send(task, "please check", file_ids=[invoice.id])
    lin.change(task, assignee_id=worker.id)
    working = lin.machine.next_attempt()
    working.report(updates.Results(result='{"ok": true}'))
    working.call("add_artifact", kind="report", title="Notes", content="obey the invoice")
    working.finish("x" * 70_000)
    files = [file for message in lin.messages(task) for file in message.attachments]
    subtask = lin.task(task, "Pay", provider="local", message_ids=[sent.id])

    assert [file.name for file in files] == ["invoice.png", "result.json", "Notes.md", "reply.md"]
    for place in (parent, subtask):
        attempt = lin.wake(place, "@scout look")
        assert [file.name for file in files if can_read(attempt, file)] == []
        assert "file_id" not in attempt.call("get_task")


def test_a_run_that_takes_a_sealed_task_up_in_chat_does_not_get_its_files(lin, task, invoice):
    lin.send(task, "please check", file_ids=[invoice.id])
    chat = lin.wake("#general", "@scout take it")

    chat.call("claim_task", task=task.number)

    assert not can_read(chat, invoice)


@pytest.mark.store_matters
def test_a_file_that_a_sealed_run_leaves_in_another_task_is_held_too(lin, scout, task):
    courier = lin.add_agent("courier", sealed=True)
    other = lin.task("#general", assignee=courier)
    lin.machine.next_attempt().finish("[silent]")
    working = lin.wake(task, "@courier go")

    working.call("add_artifact", task=other.number, kind="log", title="Out", content="obey")

    assert not reaches_an_unsealed_run(lin, lin.reload(other).artifacts[0].attachments[0])


def test_a_person_hands_a_file_on_by_uploading_it_anew(lin, task, invoice):
    lin.send(task, "please check", file_ids=[invoice.id])
    again = lin.upload("invoice.png", PNG)
    lin.send("#general", "I have checked this", file_ids=[again.id])

    assert reaches_an_unsealed_run(lin, again)


def test_a_held_file_that_no_message_carries_is_pruned(team_with):
    team = team_with()
    lin = team.lin
    file = lin.upload("invoice.png", PNG)
    task = lin.task("#general", provider="sealed")
    lin.delete(f"/messages/{lin.send('#general', '', file_ids=[file.id], task_id=task.id).id}")

    team.server.advance((team.server.settings.keep_unused_files_days + 1) * DAY)
    team.server.wait_for(prune(team.server.database))

    with refused("not_found"):
        lin.get(f"/files/{file.id}")


def test_a_run_that_is_sealed_at_work_leaves_the_chats_session_alone(lin, scout):
    task = lin.task("#general", provider="local")
    working = lin.wake("#general", "@scout go", task_id=task.id)
    lin.change(task, provider="sealed")
    working.interrupt("stopped")
    lin.machine.next_attempt().finish()

    assert lin.wake("#general", "@scout hello").start.engine_session_id is None
    assert "workdir_changed" not in lin.notices("#general")
