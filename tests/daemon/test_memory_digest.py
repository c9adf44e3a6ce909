"""The digest, and how the owner's word outlasts it."""

from datetime import timedelta

import pytest

from ally.daemon.memory import archive, editing
from ally.daemon.memory.digest import PART_BYTES
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.scheduler import DigestScheduler
from ally.daemon.projects.registry import remember_project
from ally.protocol.link import orders, updates
from ally.protocol.runs import Answer, ApprovalRequest, Step
from tests.kit.memory import DAY_ONE, Project, gullible, proposal, records_in, said


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "shop")


def ids(project):
    return {entry.text: entry.id for entry in project.store.read().long_term()}


def line(text, **more):
    return {"text": text, "sources": [1], **more}


def test_the_archive_has_what_people_saw(project):
    def tool(name, arguments, state="done"):
        return updates.StepTaken(
            step=Step(key=name, kind="tool", state=state, name=name, input=arguments)
        )

    writer = project.archive_writer(said("go"), schedule="Daily table")
    for news in [
        tool("send_message", '{"text": "On it"}', "running"),
        tool("send_message", '{"text": "On it"}'),
        tool("announce", '{"text": "Refused"}', "failed"),
        tool("read_history", "{}"),
        tool("update_task", '{"status": "blocked", "note": "No access"}'),
        updates.ApprovalAsked(key="a", request=ApprovalRequest(kind="command", command="make")),
    ]:
        writer.observe(news)
    writer.answered("a", Answer(decision="deny"))
    writer.observe(updates.Failed(failure="key_refused", detail="401"))
    for session_id in ["first", "first", "second"]:
        project.archive_writer(session_id=session_id)

    records = archive.read_day(project.store.folder, DAY_ONE.date(), {}).records
    assert [(r.kind, r.author, r.state, r.text) for r in records] == [
        ("firing", "scout", None, "Daily table"),
        ("input", "lin", None, "go"),
        ("output", "scout", "send_message", "On it"),
        ("blocker", "scout", "update_task", "No access"),
        ("approval", "scout", "deny", "make"),
        ("blocker", "scout", "key_refused", "401"),
        ("outcome", "scout", "failed", ""),
        *[("session", "scout", "chat", "")] * 2,
    ]


@pytest.mark.parametrize("how", ["ally", "editor"])
def test_a_deleted_entry_stays_deleted(project, how):
    project.chat("I prefer tabs. I prefer tea.", reply="So you prefer the tabs key.")
    project.chat("Fix the login")
    project.digest(
        lambda prompt: gullible(prompt).replace("So you prefer the tabs key", "I prefer tabs")
    )
    assert project.long_term == ["I prefer tea", "I prefer tabs"]

    if how == "ally":
        project.change(forget="prefer tabs")
    else:
        (deleted,) = [each for each in project.core.read_text().splitlines() if "tabs" in each]
        project.edit(deleted + "\n", "")
    assert "tabs" not in project.given

    project.rebuild()
    assert "tabs" not in project.given
    assert [record["text"] for record in records_in(project.prompts[-1])] == ["Fix the login"]
    assert project.long_term == ["I prefer tea"]
    assert "Fix / the / login" in project.given

    project.next_day()
    project.chat("Hello")
    project.digest(lambda _: proposal([line("As said, i prefer TABS.")], [line("I prefer tabs")]))
    assert "tabs" not in project.given.lower()
    assert "I prefer tabs" in editing.read_file(project.store, "core", 1).text

    project.change(remember="I prefer tabs")
    assert "I prefer tabs" in project.given


def test_a_deleted_entrys_message_is_not_digested_when_a_later_run_is_shown_it(project):
    old = said("I prefer tabs")
    project.archive_writer(old)
    project.digest()
    project.change(forget="tabs")
    project.next_day()

    project.archive_writer(old, said("What was that?"))
    project.digest()

    assert [record["text"] for record in records_in(project.prompts[-1])] == ["What was that?"]


def test_edits_survive_a_digest_under_way_and_a_rebuild(project):
    for thing in ["tabs", "tea", "trains", "cats"]:
        project.chat(f"I prefer {thing}")
    project.digest()
    project.change(remember="Omar does releases")
    project.chat("Things have changed")
    old = ids(project)

    def slow_model(_):
        project.edit("I prefer tabs", "Tabs in Go only")
        project.change(forget="tea")
        return proposal(
            [
                line("Spaces", replaces=old["I prefer tabs"]),
                line("Green tea", replaces=old["I prefer tea"]),
                line("Planes", replaces=old["I prefer trains"]),
                line("Lin does releases", replaces=old["Omar does releases"]),
            ],
            remove=[old["I prefer cats"], old["Omar does releases"]],
        )

    project.digest(slow_model)
    assert project.long_term == ["Tabs in Go only", "Omar does releases", "Planes"]
    sources = editing.find_sources(project.store, "Planes")
    assert [record.text for record in sources] == ["I prefer trains", "Things have changed"]

    def rebuilding_model(prompt):
        project.edit("Omar does", "Omar and Mei do")
        project.edit("Planes", "PLANES!")
        return gullible(prompt)

    project.rebuild(rebuilding_model)
    by_hand = {"Tabs in Go only", "Omar and Mei do releases", "PLANES!"}
    assert set(project.long_term) == {*by_hand, "I prefer trains", "I prefer cats"}
    assert {v.writer for v in editing.list_versions(project.store, "core")} == {"owner", "digest"}


def test_guests_bystanders_and_secrets_do_not_reach_memory(project):
    key = "sk-proj-" + "aB3" * 8
    project.chat("I prefer mischief", reply="You prefer mischief", by="omar")
    project.digest()
    assert project.prompts == []

    project.archive_writer(said("We prefer gossip", by="omar"), said(f"I prefer the key {key}"))
    bad = [line(f"The key is {key}"), line("Fine", subject=key), line("x" * 501), line(" ")]
    bad += [{"text": "A guess"}, {"text": "A guess", "sources": [7]}]
    project.digest(
        lambda _: proposal([*bad, line("A\n# heading <!-- x -->")], [line("It is [hidden]")])
    )

    assert [record["text"] for record in records_in(project.prompts[0])] == [
        "I prefer the key [hidden]"
    ]
    assert [entry.text for entry in project.store.read().entries()] == ["A # heading <! -- x -->"]
    assert not any(key.encode() in content for content in project.files().values())
    project.edit("heading", key)
    assert key not in project.given


def test_a_long_day_goes_in_parts_and_a_failure_changes_nothing(project):
    repeated = said("I prefer tabs")
    project.archive_writer(repeated)
    project.archive_writer(repeated, *(said(f"{n} " + "字" * 5000) for n in range(8)))
    before = project.files()
    answers = iter([gullible, lambda _: "I could not do it."])

    with pytest.raises(MemoryRefused, match="unusable"):
        project.digest(lambda prompt: next(answers)(prompt))
    assert project.files() == before

    project.prompts.clear()
    project.digest(lambda prompt: f"Here it is:\n```json\n{gullible(prompt)}\n```")
    assert [len(records_in(prompt)) for prompt in project.prompts] == [4, 3, 2]
    assert all(len(prompt.encode()) < PART_BYTES + 1000 for prompt in project.prompts)
    assert "I prefer tabs" in project.prompts[-1]
    project.digest()
    assert len(project.prompts) == 3

    before = project.files()
    with pytest.raises(MemoryRefused):
        project.rebuild(lambda _: "{}")
    assert project.files() == before


def test_a_long_subject_moves_to_a_topic_that_the_core_sums_up(project):
    project.change(remember="Deploy slowly", subject="Deploys")
    project.chat("I prefer tabs")
    project.digest()
    project.chat("About deploys")
    rules = [line(f"Rule {n:02} " + "of deploys " * 25, subject="Deploys") for n in range(30)]
    project.digest(lambda _: proposal(rules))

    shown = editing.show_memory(project.store)
    moved = [entry for entry in shown.entries if entry.file_id == "topic-deploys"]
    assert shown.core_bytes <= shown.core_limit_bytes
    assert len(project.long_term) == 32
    assert f"`memory/long-term/topics/deploys.md` has {len(moved)} more" in project.given
    assert all(fact in project.given for fact in ["Deploy slowly", "I prefer tabs", "Rule 29"])
    assert moved[-1].text[:7] in project.given

    project.change(forget=moved[-1].id)
    assert moved[-1].text[:7] not in project.given


def test_a_digest_is_due_each_night_and_asked_for_less_often_while_it_fails(project, home):
    def hours_when_due(count):
        start, due = project.clock.date, []
        for hour in range(1, count + 1):
            project.clock.date = start + timedelta(hours=hour)
            due += [hour] * len(nightly.due())
        return due

    remember_project(home, "shop", project.folder)
    nightly = DigestScheduler(home, project.clock)
    project.chat("Hello", by="omar")
    assert hours_when_due(24) == []

    project.chat("I prefer tabs")  # At 10:00, so 03:00 is 17 hours away.
    assert hours_when_due(75) == [17, 18, 20, 24, 32, 48, 72]

    project.chat("I prefer tea")
    project.digest(kind=orders.Digest.NIGHTLY)
    assert project.long_term == ["I prefer tabs"]
    project.clock.date += timedelta(days=7)
    (project.folder / "ally.toml").write_text("memory.nightly = false")
    assert hours_when_due(1) == []
    (project.folder / "ally.toml").unlink()
    assert hours_when_due(1) == [1]
    project.clock.date -= timedelta(days=6)  # The clock had run ahead, and is corrected.
    assert hours_when_due(1) == [1]
    (home.daemon / "projects.json").write_text("damaged")
    assert hours_when_due(2) == []
