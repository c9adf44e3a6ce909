"""Reading a transcript by pages, as each kind of reader."""

import pytest
from sqlalchemy import text

from ally.protocol.link import updates
from ally.protocol.runs import Step
from tests.kit.api import refused

KINDS = ("memory", "command", "reasoning", "message")


@pytest.fixture
def attempt(team):
    """The second attempt of a public agent's run on a task. Omar maintains the agent."""
    agent = team.lin.add_agent("shared", visibility="public", open_to="members")
    team.lin.patch(f"/agents/{agent.id}", maintainer_ids=[team.omar.id])
    team.lin.task("#general", assignee=agent)
    first = team.lin.machine.next_attempt()
    take_steps(first, "a")
    first.interrupt("crash")
    second = team.lin.machine.next_attempt()
    take_steps(second, "b")
    return second


def take_steps(attempt, prefix, by=None):
    for number, kind in enumerate(KINDS * 2):
        name = f"{prefix}{9 - number}"  # Their keys are in another order.
        step = Step(key=name, kind=kind, state="done", name=name, input="secret", output=name)
        attempt.report(updates.StepTaken(step=step, subagent_id=by))


def read(person, attempt, **query):
    return person.get(f"/runs/{attempt.run_id}/transcript", **query)


def names(steps):
    return [step.name for step in steps]


@pytest.mark.parametrize(("reader", "total"), [("lin", 16), ("omar", 12), ("mei", 8)])
def test_the_pages_make_up_the_whole_that_the_reader_may_see(team, attempt, reader, total):
    person = getattr(team, reader)
    whole = read(person, attempt)
    pages = [read(person, attempt, offset=offset, limit=3) for offset in range(0, total, 3)]

    assert len(whole["items"]) == whole.total == total
    assert not whole.has_more
    assert [step for page in pages for step in page["items"]] == whole["items"]
    assert [page.offset for page in pages] == list(range(0, total, 3))
    assert {page.total for page in pages} == {total}
    assert [page.has_more for page in pages] == [True] * (len(pages) - 1) + [False]
    assert read(person, attempt, offset=2)["items"] == whole["items"][2:]
    assert read(person, attempt, offset=total + 1, limit=3)["items"] == []


def test_a_teammates_page_is_an_outline_without_what_is_the_owners(team, attempt):
    page = read(team.mei, attempt, offset=3, limit=2)["items"]

    assert names(page) == ["a2", "b8"]
    assert [step.input for step in page] == ["", ""]


def test_steps_stored_by_a_replica_of_the_last_version_stay_the_owners(team, attempt):
    without_kind = text("UPDATE steps SET kind = ''")
    write = team.server.database.write(
        team.lin.get("/workspace").id, lambda tx: tx.execute(without_kind)
    )
    team.server.wait_for(write)

    assert read(team.lin, attempt).total == 16
    assert "memory" not in [step.kind for step in read(team.omar, attempt)["items"]]


def test_a_private_agents_steps_are_neither_counted_nor_found_for_others(team, scout):
    attempt = team.lin.wake("#general", "@scout go")
    take_steps(attempt, "a")
    key = read(team.lin, attempt)["items"][1].key

    assert read(team.omar, attempt, limit=1).total == 0
    with refused("not_found"):
        read(team.omar, attempt, at=key)


def test_a_key_finds_the_same_step_for_all_who_may_see_it(team, attempt):
    *_, thought, said = read(team.lin, attempt)["items"]

    for person, offset in ((team.lin, 15), (team.omar, 11), (team.mei, 7)):
        page = read(person, attempt, at=said.key, limit=1)
        assert page.offset == offset
        assert names(page["items"]) == [said.name]
    with refused("not_found"):
        read(team.mei, attempt, at=thought.key)


def test_only_a_limit_is_bound_by_the_size_of_a_page(team_with):
    team = team_with(max_page=5)
    attempt = team.lin.wake("#general", f"@{team.scout.handle} go")
    take_steps(attempt, "a")

    assert len(read(team.lin, attempt)["items"]) == 8
    for limit in (0, 6):
        with refused("bad_limit"):
            read(team.lin, attempt, limit=limit)


def test_a_step_that_comes_again_keeps_its_place_and_is_named_in_the_signal(team, attempt):
    events = team.lin.events(signals=True)
    events.through("caught_up")
    before = read(team.lin, attempt, offset=9, limit=1)["items"][0]

    attempt.step(key="b8", kind="reasoning", name="again")

    assert events.through("run.transcript")[-1].data.changed_key == before.key
    assert names(read(team.lin, attempt, offset=9, limit=1)["items"]) == ["again"]
    assert "again" not in names(read(team.mei, attempt)["items"])


def test_a_subagents_result_comes_with_every_page(team, attempt):
    root = attempt.begin()
    take_steps(attempt, "c", by="child")
    done = {"engine_id": "child", "parent_engine_id": root, "name": "child", "state": "complete"}
    attempt.report(updates.SubagentSeen(subagent=done))
    [child] = team.lin.list(f"/runs/{attempt.run_id}/subagents", history=False)
    path = f"/runs/{attempt.run_id}/subagents/{child.id}"

    page = team.lin.get(path, offset=1, limit=2)

    assert names(page.steps) == ["c8", "c7"]
    assert (page.offset, page.total, page.has_more) == (1, 8, True)
    assert page.result == "c2"
    assert team.mei.get(path, at=page.steps[0].key).offset == 0
    assert len(team.lin.get(path).steps) == 8
    assert read(team.lin, attempt).total == 16


def test_steps_that_only_the_engine_has_come_in_one_reading(team, attempt):
    done = {
        "engine_id": "old",
        "parent_engine_id": attempt.begin(),
        "name": "",
        "state": "complete",
    }
    attempt.report(updates.SubagentSeen(subagent=done))
    [child] = team.lin.list(f"/runs/{attempt.run_id}/subagents", history=False)
    found = [{"key": key, "kind": "message", "state": "done", "name": key} for key in "xyz"]

    page = attempt.machine.serving(
        lambda: team.lin.get(f"/runs/{attempt.run_id}/subagents/{child.id}", at="y", limit=1),
        {"steps": found},
    )

    assert names(page.steps) == ["y", "z"]
    assert (page.offset, page.total, page.has_more) == (1, 3, False)
