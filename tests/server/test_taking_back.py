"""A deleted message's words leave the places to which Ally itself copied them."""

import pytest

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


@pytest.fixture
def lin(team):
    return team.lin


def sessions(lin):
    found = lin.list(f"/agents/{lin.team.scout.id}/sessions", terminal=False)
    return sorted(found, key=lambda each: each.number)


def replay(lin):
    end = lin.send("#general", "the end")
    return lin.events(after=0).through("message.created", id=end.id)


def answered(lin, text, reply="done"):
    asked = lin.send("#general", text)
    lin.machine.next_attempt().finish(reply)
    return asked


def test_a_deleted_request_leaves_the_titles_of_its_session_and_of_copies(lin, scout):
    asked = answered(lin, "@scout the code is SECRET")
    lin.machine.serving(lambda: lin.command("#general", "/fork"), {"engine_session_id": "copy"})
    lin.patch(f"/agents/{scout.id}", engine="opencode")
    answered(lin, "@scout go on")
    assert [each.title for each in sessions(lin)] == [asked.text] * 3
    events = lin.events()

    lin.delete(f"/messages/{asked.id}")

    assert [each.title for each in sessions(lin)] == [""] * 3
    assert events.through("session.updated")[-1].data.title == ""
    assert "SECRET" not in str(replay(lin))
    answered(lin, "@scout something else")
    assert sessions(lin)[-1].title == "@scout something else"


def test_a_title_that_the_owner_chose_stays(lin):
    asked = answered(lin, "@scout the code is SECRET")
    lin.command("#general", "/mode deep")
    lin.machine.serving(lambda: lin.command("#general", "/rename Codes"))

    lin.delete(f"/messages/{asked.id}")

    assert sessions(lin)[0].title == "Codes"
    assert "SECRET" not in str(replay(lin))


def test_a_deleted_reply_leaves_the_last_result(lin):
    answered(lin, "@scout what is the code?", "it is SECRET")
    reply = lin.messages("#general")[-1]
    lin.command("#general", "/mode deep")
    answered(lin, "@scout thanks", "welcome")

    lin.delete(f"/messages/{reply.id}")

    assert sessions(lin)[0].last_result == "welcome"
    assert "SECRET" not in str(replay(lin))


@pytest.mark.store_matters
def test_it_leaves_a_summary_that_no_engine_has_been_given_yet(lin):
    answered(lin, "@scout what is the code?", "it is SECRET")
    reply = lin.messages("#general")[-1]
    lin.wake("#general", "@scout more").interrupt("session_lost")
    lin.machine.next_attempt().fail("engine_missing")

    lin.delete(f"/messages/{reply.id}")

    prompt = lin.wake("#general", "@scout again").prompt
    assert "earlier_session" in prompt
    assert "SECRET" not in prompt


def test_an_edit_changes_the_title_too(lin):
    asked = answered(lin, "@scout the code is SECRET")
    lin.command("#general", "/mode deep")

    lin.patch(f"/messages/{asked.id}", text="@scout the code is in the safe")

    assert sessions(lin)[0].title == "@scout the code is in the safe"
    assert "SECRET" not in str(replay(lin))


def test_a_deleted_mention_takes_the_quote_of_approve_once_with_it(team, lin, scout):
    omar = team.omar
    file = omar.upload("a.txt", b"SECRET")
    asked = omar.send("#general", "@scout the code is SECRET", file_ids=[file.id])
    run = lin.post(f"/messages/{asked.id}/wakes", agent_id=scout.id)
    events = lin.events()

    omar.delete(f"/messages/{asked.id}")

    assert [each.deleted for each in lin.messages("#general")] == [True, True]
    assert lin.raw("GET", f"/files/{file.id}").status_code == 404
    assert lin.search("SECRET") == []
    assert "SECRET" not in str(replay(lin))
    lin.machine.connect()
    assert events.through("run.updated", id=run.id, state="cancelled")[-1].data.started_at is None


def test_other_quotes_stay(team, lin, scout):
    asked, other = (team.omar.send("#general", f"@scout {word}") for word in ("one", "two"))
    for each in (asked, other):
        lin.post(f"/messages/{each.id}/wakes", agent_id=scout.id)
    lin.quote("#general", asked)

    team.omar.delete(f"/messages/{asked.id}")

    assert lin.texts("#general") == ["", "@scout two", "", "@scout two", "@scout one"]
