"""The subagent tree, and how far its history can be trusted."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ally.protocol.errands.engines import StreamPage
from ally.protocol.link import updates
from ally.server.runs.subagents.tables import SubagentRecord
from ally.server.runs.subagents.tree import HistoryCursor, arrange
from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")

END = {"integrity": "complete"}


def child(name, parent, state="complete", **fields):
    return {"engine_id": name, "parent_engine_id": parent, "name": name, "state": state, **fields}


def page(person, attempt, items=(), current=END, archived=END, **query):
    def read():
        return person.raw("GET", f"/runs/{attempt.run_id}/subagents", params=query)

    reply = {"items": list(items), "current": current, "archived": archived}
    response = attempt.machine.serving(read, reply)
    assert (
        response.headers["X-Subagent-History-Integrity"] == response.json()["integrity"]["overall"]
    )
    return response.json()


def shape(tree):
    return [(each["name"], each["depth"], each["state"]) for each in tree["items"]]


@pytest.mark.store_matters
def test_the_tree_merges_what_was_reported_with_the_engines_history(team, scout):
    lin = team.lin
    attempt = lin.wake("#general", "@scout go")
    root = attempt.begin()
    attempt.report(updates.SubagentSeen(subagent=child("live", root, "running")))

    listed = [child("live", root, "idle"), child("deep", "old"), child("a", "b"), child("b", "a")]
    first = page(lin, attempt, listed, archived={**END, "cursor": "more"})
    assert shape(first) == [("live", 1, "running")] + [
        (n, None, "complete") for n in ("deep", "a", "b")
    ]
    assert first["integrity"] == {
        "overall": "partial",
        "current": "complete",
        "archived": "partial",
    }

    attempt.interrupt("crash")
    last = page(lin, attempt, [child("old", root, archived=True)], cursor=first["cursor"])
    assert (lin.machine.asked.current, lin.machine.asked.archived) == (None, "more")
    assert shape(last)[:3] == [
        ("live", 1, "failed"),
        ("old", 1, "complete"),
        ("deep", 2, "complete"),
    ]
    assert [each["in_run"] for each in last["items"][:2]] == [True, False]
    assert (last["integrity"]["overall"], last["has_more"]) == ("complete", False)


def test_a_failed_page_is_tried_again_and_never_forgotten(team, scout):
    lin = team.lin
    attempt = lin.wake("#general", "@scout go")
    root = attempt.begin()
    first = page(lin, attempt, [child("one", root)], current={**END, "cursor": "2"})
    broken = {"integrity": "failed", "detail": "disk error"}
    second = page(lin, attempt, current=broken, cursor=first["cursor"])
    assert (second["problem"]["message"], len(second["items"])) == ("disk error", 1)

    third = page(lin, attempt, [child("two", root)], cursor=second["cursor"])
    assert lin.machine.asked.current == "2"
    assert third["integrity"] == {"overall": "failed", "current": "failed", "archived": "complete"}
    assert (len(third["items"]), third["has_more"]) == (2, False)

    events = lin.events(signals=True)
    lin.machine.disconnect()
    events.through("machine.presence", online=False)
    offline = lin.get(f"/runs/{attempt.run_id}/subagents")
    assert (offline.integrity.overall, len(offline["items"])) == ("failed", 2)
    with refused("bad_cursor", 422):
        lin.get(f"/runs/{attempt.run_id}/subagents", cursor="é")


@pytest.mark.store_matters
def test_a_subagents_page_is_read_only_and_shown_as_its_run_is(team):
    lin, omar = team.lin, team.omar
    agent = lin.add_agent("open", visibility="public")
    attempt = lin.wake("#general", "@open go")
    root = attempt.begin()
    attempt.report(updates.SubagentSeen(subagent=child("helper", root)))
    for kind, output in (("command", "secret"), ("reasoning", "hmm"), ("message", "found it")):
        step = {"key": kind, "kind": kind, "state": "done", "output": output}
        attempt.report(updates.StepTaken(step=step, subagent_id="helper"))
    helper, earlier = page(lin, attempt, [child("earlier", root)])["items"]
    path = f"/runs/{attempt.run_id}/subagents"

    own = lin.get(f"{path}/{helper['id']}")
    assert ([step.output for step in own.steps], own.result) == (
        ["secret", "hmm", "found it"],
        "found it",
    )
    assert lin.list(f"/runs/{attempt.run_id}/transcript") == []
    steps = [{"key": "1", "kind": "message", "state": "done", "output": "long ago"}]
    read = lin.machine.serving(lambda: lin.get(f"{path}/{earlier['id']}"), {"steps": steps})
    assert read.result == "long ago"

    assert [each.name for each in omar.list(path)] == ["helper"]
    assert [step.output for step in omar.get(f"{path}/{helper['id']}").steps] == ["", "found it"]
    lin.patch(f"/agents/{agent.id}", visibility="private")
    assert omar.list(path) == []
    with refused("not_found"):
        omar.get(f"{path}/{helper['id']}")
    with refused("method_not_allowed"):
        lin.post(f"{path}/{helper['id']}", text="hello")
    with refused("not_found"):
        lin.post(f"/conversations/{helper['id']}/messages", text="hello")


@settings(max_examples=100)
@given(st.lists(st.none() | st.integers(-1, 12), max_size=12))
def test_any_parentage_gives_each_subagent_once_and_places_none_by_guess(parents):
    found = [
        SubagentRecord(str(n), "", str(n), None if p is None else str(p), "", "idle", False, 0)
        for n, p in enumerate(parents)
    ]
    tree = {each.id: each for each in arrange(found, "-1", "run")}

    def depth(number, seen=()):
        if number == -1:
            return 0
        if number is None or number in seen or number >= len(parents):
            return None
        above = depth(parents[number], (*seen, number))
        return None if above is None else above + 1

    assert {key: each.depth for key, each in tree.items()} == {
        str(number): depth(number) for number in range(len(parents))
    }
    order = list(tree)
    assert all(order.index(e.parent_id) < order.index(e.id) for e in tree.values() if e.parent_id)


PAGES = st.builds(
    StreamPage,
    integrity=st.sampled_from(["complete", "complete", "partial", "unknown", "failed"]),
    cursor=st.sampled_from([None, "a", "b", "c"]),
)


@settings(max_examples=200)
@given(st.lists(PAGES, min_size=1, max_size=5))
def test_history_is_complete_only_if_every_page_to_the_last_was(pages):
    reading, read = HistoryCursor(), []
    for each in pages:
        read.append(each)
        reading = reading.after(each, StreamPage(**END))
        if reading.cursor is None:
            break
        reading = HistoryCursor.parse(reading.cursor)

    unbroken = all(each.integrity == "complete" for each in read) and read[-1].cursor is None
    assert (reading.integrity.overall == "complete") == unbroken
