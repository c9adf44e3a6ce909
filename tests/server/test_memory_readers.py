"""What a daemon is told about who reads a run, so that memory stays with those who may read it."""

import pytest

pytestmark = pytest.mark.extra("postgres")


def readable(person, where):
    attempt = person.wake(where, "@scout go")
    attempt.finish()
    homes = attempt.start.readable_homes
    return homes and set(homes)


def shared_homes(person, agent):
    person.post(f"/projects/{agent.project_id}/digests")
    digest = person.machine.next_attempt()
    digest.finish()
    return digest.start.shared_homes


def test_a_person_alone_is_the_only_reader_everywhere(team, scout):
    lin = team.lin
    notes = lin.channel("notes", scout, private=True)

    assert [readable(lin, where) for where in ("#general", notes, lin.dm(scout))] == [None] * 3
    assert shared_homes(lin, scout) == {"public": [], "private": [], "bridged": []}

    omar = team.omar
    assert readable(lin, "#general") == {lin.conversation("#general").id}
    lin.post(f"/members/{omar.id}/deactivate")
    assert readable(lin, "#general") is None


def test_a_run_may_be_told_of_the_places_that_all_its_readers_read(team, scout):
    lin, omar, mei = team.lin, team.omar, team.mei
    general, dm = lin.conversation("#general"), lin.dm(scout)
    notes = lin.channel("notes", scout, private=True)
    hiring = lin.channel("hiring", scout, omar, private=True)
    trio = lin.dm(scout, omar)
    omar.channel("without-lin", mei, private=True)

    assert [readable(lin, where) for where in (dm, notes)] == [None, None]
    assert readable(lin, general) == {general.id}
    assert readable(lin, hiring) == readable(lin, trio) == {general.id, hiring.id, trio.id}
    shared = shared_homes(lin, scout)
    assert shared.public == [general.id]
    assert set(shared.private) == {hiring.id, trio.id}

    lin.add(hiring, mei)
    assert readable(lin, hiring) == {general.id, hiring.id}


def test_a_thread_has_the_readers_of_its_channel(team, scout):
    hiring = team.lin.channel("hiring", scout, team.omar, private=True)
    thread = team.lin.thread(team.lin.send(hiring, "About Mei"))

    start = team.lin.wake(thread, "@scout go").start

    assert (start.facts.conversation_id, start.facts.home_id) == (thread.id, hiring.id)
    assert hiring.id in start.readable_homes


def test_the_owner_of_another_agent_in_a_dm_is_a_reader(team, scout):
    helper = team.omar.add_agent("helper", visibility="public", open_to="members")
    dm = team.lin.dm(scout, helper)

    assert readable(team.lin, dm) == {team.lin.conversation("#general").id, dm.id}


def test_the_memory_tool_reaches_no_further_than_its_run(team, scout):
    lin, _ = team.lin, team.omar
    attempt = lin.wake("#general", "@scout forget my plans")

    lin.machine.serving(
        lambda: attempt.call("change_memory", forget="plans"),
        {"forgotten": None, "added": None},
    )

    assert lin.machine.asked.readable_homes == [lin.conversation("#general").id]
