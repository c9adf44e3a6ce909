"""What was learnt in one place is given only where every reader could read it."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ally.daemon.memory import editing
from ally.daemon.memory.contents import CORE, LEDGER, Ledger, MemoryContents
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.excerpt import excerpt
from ally.daemon.memory.prompt import CLOSING_WITHOUT_FILES, MOST_BYTES
from ally.protocol.link import orders, updates
from ally.protocol.memory import MemoryEdit
from ally.protocol.runs import Answer, ApprovalRequest
from tests.kit.memory import Project, gullible, proposal, records_in, said

PUBLIC = ("general", "dev", "bridged")
TEAM = orders.SharedChannels(public=list(PUBLIC), private=["hiring"], bridged=["bridged"])
SECRET = "I prefer Initech"


@pytest.fixture
def project(tmp_path):
    """Lin has told the agent a secret in their DM, and something else in #general."""
    project = Project(tmp_path / "shop")
    project.shared = TEAM
    project.chat(SECRET)
    project.chat("We prefer tabs", where="general")
    return project


def line(text, **more):
    return {"text": text, "sources": [1], **more}


def in_general(project):
    return project.given_where(*PUBLIC)


def id_of(project, text):
    return next(entry.id for entry in project.store.read().long_term() if entry.text == text)


def test_each_audience_is_given_the_entries_and_notes_that_it_could_read(project):
    project.chat("We prefer Mei", where="hiring")
    project.chat("We prefer Go", where="bridged")
    project.archive_writer(said("We prefer rebasing"), conversation_id="task", home_id="dev")
    project.change(remember="Omar does releases")
    project.digest()

    def known(text):
        return {
            word for word in ["Initech", "tabs", "Mei", "Go", "rebasing", "Omar"] if word in text
        }

    assert known(project.given_where("bridged")) == {"Omar", "Go"}
    assert known(in_general(project)) == {"Omar", "Go", "tabs", "rebasing"}
    assert known(project.given_where(*PUBLIC, "hiring")) == {
        "Omar",
        "Go",
        "tabs",
        "rebasing",
        "Mei",
    }
    assert "Heard: We / prefer / tabs" in in_general(project)
    assert "Heard: I / prefer / Initech" in project.given
    entries = editing.show_memory(project.store).entries
    assert [entry.text for entry in entries if entry.everywhere] == ["Omar does releases"]


def test_a_model_that_writes_for_a_channel_has_seen_nothing_private(project):
    project.chat("I prefer Globex")
    project.digest()
    project.change(forget="I prefer Globex")
    project.chat("I prefer Hooli")
    project.chat("Hello", where="general")

    def repeats_all(prompt):
        heard = [word for word in ["Initech", "Globex", "Hooli", "tabs"] if word in prompt]
        return proposal([line(f"Of {heard}", sources=[len(records_in(prompt))])])

    project.digest(repeats_all)

    assert "Of ['Initech', 'Globex', 'Hooli', 'tabs']" in project.given
    assert [each for each in in_general(project).split("\n") if "Of" in each] == ["> - Of ['tabs']"]


def test_an_entry_that_a_private_digest_rewrites_becomes_private(project):
    project.digest()
    project.chat("And at Initech too")
    tabs = id_of(project, "We prefer tabs")

    project.digest(lambda _: proposal([line("Tabs, as at Initech", replaces=tabs)]))

    assert "Tabs, as at Initech" in project.given
    assert "Initech" not in in_general(project)


def test_a_channels_digest_cannot_change_an_entry_that_it_was_not_shown(project):
    project.digest()
    project.chat("Hello", where="general")
    secret = id_of(project, SECRET)

    project.digest(lambda _: proposal([line("Hello", replaces=secret)], remove=[secret]))

    assert project.long_term == [SECRET, "We prefer tabs", "Hello"]


@pytest.mark.parametrize("order", [("dm", "general"), ("general", "dm")])
def test_what_is_said_both_in_private_and_in_public_is_public(project, order):
    for where in order:
        project.chat("We prefer tea", where=where)
        project.digest()

    assert "> - We prefer tea" in in_general(project)
    assert project.long_term.count("We prefer tea") == 1


def test_an_approval_and_an_engines_error_are_the_owners_in_any_channel(project):
    run = project.archive_writer(conversation_id="general")
    request = ApprovalRequest(kind="command", command="cat offer.pdf")
    run.observe(updates.ApprovalAsked(key="a", request=request))
    run.answered("a", Answer(decision="deny"))
    host = ApprovalRequest(kind="network", host="jobs.example:443")
    run.observe(updates.ApprovalAsked(key="b", request=host))
    run.answered("b", Answer(decision="allow_project"))
    run.observe(updates.Failed(failure="key_refused", detail="Overdrawn"))

    project.digest()

    for word in ("offer.pdf", "jobs.example:443", "Overdrawn"):
        assert word in project.given
        assert word not in in_general(project)


def test_a_topic_gives_neither_its_name_nor_a_glimpse_away_and_no_file_is_named(project):
    def rules(prompt):
        private = records_in(prompt)[0]["text"] == SECRET
        word, subject = ("Initech", "Leaving for Initech") if private else ("Public", "Deploys")
        return proposal(
            [line(f"{word} {n:02} " + "rule " * 50, subject=subject) for n in range(25)]
        )

    project.digest(rules)
    for path in project.store.read().topics:
        with (project.folder / path).open("a") as file:
            file.write("- Typed by Lin\n")

    told = in_general(project)
    assert "topics/leaving-for-initech.md` has" in project.given
    assert "initech" not in told.lower()
    assert all(f"Public {n:02}" in told for n in range(25))
    assert "Typed by Lin" in told
    assert "memory/" not in told
    assert told.endswith(CLOSING_WITHOUT_FILES)

    with (project.folder / project.store.read().topics[0]).open("a") as file:
        file.writelines(f"- More {n} {'x' * 100}\n" for n in range(50))
    assert len(in_general(project).encode()) <= MOST_BYTES
    assert "in the file" not in in_general(project)

    project.edit(" more: ", " others: ")
    assert "initech" not in in_general(project).lower()


def test_a_digests_heading_is_withheld_and_the_owners_is_not(project):
    project.change(remember="Deploy on Fridays", subject="Never")

    def secrets(prompt):
        lines = [line("Tell Omar", subject="Never"), line("In May", subject="Joining Initech")]
        return proposal(lines if records_in(prompt)[0]["text"] == SECRET else [])

    project.digest(secrets)
    project.core.write_text(project.core.read_text() + "- Tea at four\n")
    project.change(forget="In May")

    assert "> ## Never\n> - Deploy on Fridays\n> ## Notes\n> - Tea at four" in in_general(project)
    assert "Initech" not in in_general(project)


@pytest.mark.parametrize("subject", ["Initech:", "Initech ##", "：Initech #：", "# : # Initech C#"])
def test_a_heading_is_withheld_however_the_model_marks_it_up(project, subject):
    project.change(remember="Omar does releases")
    lines = [line("In May", subject=subject)]

    project.digest(lambda prompt: proposal(lines if SECRET in prompt else []))

    assert "Initech" in project.given
    assert "Initech" not in in_general(project)


@pytest.mark.parametrize("how", ["ally", "editor", "editor, in case only"])
def test_a_correction_keeps_an_entrys_readers_and_adding_it_sends_it_everywhere(project, how):
    project.digest()
    secret, public = (
        text.upper() if "case" in how else text + " still" for text in project.long_term
    )
    for old, new in zip(project.long_term, (secret, public), strict=True):
        if how == "ally":
            project.change(forget=old, remember=new)
        else:
            project.edit(old, new)

    assert public in in_general(project)
    assert public not in project.given_where("bridged")
    assert "initech" not in in_general(project).lower()

    project.change(remember=secret)
    assert secret in project.given_where()


@pytest.mark.parametrize("how", ["earlier version", "lost ledger"])
def test_a_line_that_the_ledger_lacks_is_withheld(project, how):
    project.digest()
    earlier = editing.read_file(project.store, "core").text
    if how == "lost ledger":
        (project.folder / LEDGER).unlink()
    else:
        project.rebuild(lambda _: proposal([line("Something else")]))
        now = editing.read_file(project.store, "core").version
        editing.replace_file(project.store, "core", MemoryEdit(text=earlier, if_version=now))

    assert SECRET in project.given
    assert "Initech" not in in_general(project)


def test_a_run_in_a_channel_can_forget_only_what_it_may_be_given(project):
    project.digest()

    for which in (SECRET, "1", id_of(project, SECRET)):
        with pytest.raises(MemoryRefused, match="has no entry"):
            project.change(forget=which, readable_channels=PUBLIC)
    project.change(forget="prefer", readable_channels=PUBLIC)

    assert project.long_term == [SECRET]


def test_a_solo_users_day_is_digested_as_one_and_stays_theirs_when_others_come(project):
    project.shared = orders.SharedChannels()
    project.digest()
    assert len(project.prompts) == 1
    assert in_general(project) == ""

    project.shared = TEAM
    project.rebuild()
    assert "We prefer tabs" in in_general(project)
    assert "Initech" not in in_general(project)


def test_files_without_places_open_whole_and_are_withheld_until_a_rebuild(project):
    project.archive_writer(said("We prefer threads"), conversation_id="thread", place="#general:4")
    project.change(remember="Omar does releases")
    project.digest(lambda prompt: gullible(prompt).replace("Preferences", "Initech"))
    project.core.write_text(project.core.read_text() + "- Tea at four\n")
    before = project.given
    ledger = json.loads((project.folder / LEDGER).read_text())
    del ledger["subjects"]
    for known in ledger["known"].values():
        del known["places"]
    (project.folder / LEDGER).write_text(json.dumps(ledger))
    for path in project.folder.glob("memory/archive/*/*"):
        records = [json.loads(each) for each in path.read_text().splitlines()]
        older = ({name: each[name] for name in each.keys() - {"home_id"}} for each in records)
        path.write_text("".join(json.dumps(each) + "\n" for each in older))

    assert project.given == before
    quoted = [each for each in in_general(project).split("\n") if each.startswith(">")]
    assert quoted == ["> ## Notes", "> - Omar does releases", "> ## Notes", "> - Tea at four"]

    project.rebuild()
    assert "We prefer tabs" in in_general(project)
    assert "threads" in project.given
    assert "threads" not in in_general(project)
    assert "Initech" not in in_general(project)


MARKUP = st.sampled_from(["\n", "\n", "  ", "- ", "# ", "---", "```", ":", "a", "b", "**"])


@settings(max_examples=300)
@given(st.lists(MARKUP, max_size=30).map("".join), st.data())
def test_an_excerpt_holds_exactly_the_allowed_entries(document, data):
    contents = MemoryContents({CORE: document}, Ledger())
    contents.reconcile(lambda _: False)
    for known in contents.ledger.known.values():
        known.places = data.draw(st.sampled_from([[], ["dm"]]))

    shown = excerpt(contents, frozenset())

    allowed = [entry.text for entry in contents.entries() if not contents.places_of(entry)]
    assert [entry.text for entry in shown.entries()] == allowed
