"""Share / Forward."""

import pytest

from tests.kit.api import refused
from tests.kit.machine import records

pytestmark = pytest.mark.extra("postgres")


def test_a_quote_reaches_a_private_agent_under_its_true_author(team, scout):
    file = team.omar.upload("log.txt", b"the log")
    source = team.omar.send(team.omar.dm(team.lin), "it fails on Friday", file_ids=[file.id])

    quote, note = team.lin.quote("#general", source, note="@scout why?")

    attempt = team.lin.machine.next_attempt()
    seen = records(attempt.prompt)[0]
    assert (quote.kind, quote.author_id, note.kind) == ("owner_quote", team.lin.id, "text")
    assert (quote.quoted[0].author_id, quote.quoted[0].created_at) == (
        team.omar.id,
        source.created_at,
    )
    assert (seen["shared_by"], seen["quotes"][0]["author"], "author" in seen) == (
        "@lin",
        "@omar",
        False,
    )
    assert "the log" in attempt.call("read_file", file_id=file.id)
    assert team.mei.raw("GET", f"/files/{file.id}").content == b"the log"
    with refused("not_found"):
        team.mei.get(f"/messages/{quote.quoted[0].message_id}")
    assert team.omar.send("#general", "@scout hi").verdicts[0].outcome == "excluded"


def test_a_quote_is_frozen(team):
    source = team.omar.send("#general", "original")
    [quote] = team.lin.quote("#general", source)

    team.omar.patch(f"/messages/{source.id}", text="changed")
    team.omar.delete(f"/messages/{source.id}")

    assert team.lin.get(f"/messages/{quote.id}") == quote
    with refused("quote_frozen"):
        team.lin.patch(f"/messages/{quote.id}", text="forged")
    with refused("message_deleted"):
        team.lin.quote("#general", source)


def test_mentions_in_quoted_text_are_only_text(team, scout):
    source = team.omar.send(team.omar.dm(team.lin), "@scout @mei `@all`")
    mei = team.mei

    [quote] = team.lin.quote("#general", source)

    assert (quote.routing_mode, team.lin.list("/runs"), mei.inbox()) == ("silent", [], [])


def test_a_share_into_an_agents_dm_wakes_it_once(team, scout):
    sources = [team.omar.send("#general", text) for text in ("one", "two")]

    team.lin.quote(team.lin.dm(scout), *sources)

    assert team.lin.machine.next_attempt().texts == ["one", "two"]
    assert len(team.lin.list("/runs")) == 1


def test_a_selection_is_one_quote_and_a_quote_of_it_keeps_the_true_authors(team):
    sources = [team.omar.send("#general", "one two"), team.mei.send("#general", "three")]

    [combined] = team.lin.quote("#general", *sources, combine=True)
    [again] = team.mei.quote("#general", combined)
    [part] = team.lin.quote("#general", sources[0], excerpt="two")

    assert again.quoted == combined.quoted
    assert [each.author_id for each in again.quoted] == [team.omar.id, team.mei.id]
    assert (part.text, part.quoted[0].excerpt) == ("two", True)
    with refused("bad_excerpt"):
        team.lin.quote("#general", sources[0], excerpt="words never said")


def test_the_sharer_must_read_the_source_and_write_the_target(team):
    hidden = team.omar.send(team.omar.dm(team.mei), "hidden")
    public = team.omar.send("#general", "public")

    with refused("not_found"):
        team.lin.quote("#general", public, hidden)
    with refused("not_found"):
        team.lin.quote(team.omar.dm(team.mei), public)
    with refused("too_many_messages"):
        team.lin.post(f"{team.lin.path('#general')}/quotes", message_ids=list(map(str, range(51))))

    assert team.lin.texts("#general") == ["public"]


def test_a_share_that_is_sent_again_is_made_once(team):
    source = team.omar.send("#general", "source")

    first, second = (team.lin.quote("#general", source, note="note", client_id="c") for _ in "12")

    assert first == second
    assert team.lin.texts("#general") == ["source", "source", "note"]


def test_a_source_lists_the_quotes_of_it_that_one_may_read(team):
    source = team.omar.send("#general", "source")
    [hidden] = team.lin.quote(team.lin.dm(team.mei), source)
    [public] = team.lin.quote("#general", source)

    assert team.omar.list(f"/messages/{source.id}/quotes") == [public]
    assert team.mei.list(f"/messages/{source.id}/quotes") == [public, hidden]
