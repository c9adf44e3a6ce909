"""Reading Codex's records and words, in states that the real one cannot be put in at will."""

import asyncio
from datetime import datetime
from pathlib import Path

import pytest

from ally.daemon.engines.codex import history, wire
from ally.daemon.engines.codex.quota import seconds_to_reset
from ally.daemon.engines.codex.review import review_in
from ally.daemon.engines.codex.rpc import RequestRefused
from ally.protocol.errands.engines import ListSubagents
from tests.kit.link import PROJECT


class Records:
    """Stands in for the `Rpc`. `parents` holds each thread that can be read."""

    def __init__(self, parents, listed, spawned=None, next_cursor=None):
        self.parents, self.listed, self.spawned = parents, listed, spawned or {}
        self.next_cursor = next_cursor
        self.open = self.most_open = 0

    def page(self, cursor=""):
        where = {"engine": "codex", "workdir": PROJECT, "engine_session_id": "root"}
        request = ListSubagents(**where, current=cursor, archived=None, limit=50)
        return asyncio.run(history.list_subagents(self, request))

    async def request(self, method, params):
        self.open += 1
        self.most_open = max(self.most_open, self.open)
        await asyncio.sleep(0)
        self.open -= 1
        if method == "thread/list":
            return {
                "data": [self._row(each) for each in self.listed],
                "nextCursor": self.next_cursor,
            }
        if (thread_id := params["threadId"]) not in {"root", *self.parents}:
            raise RequestRefused(f"thread not loaded: {thread_id}")
        activity = {"type": "subAgentActivity", "id": "item", "kind": "started"}
        items = [
            {"item": {**activity, "agentThreadId": child, "agentPath": f"/root/{child}"}}
            for child in self.spawned.get(thread_id, [])
        ]
        return {
            "thread/read": {"thread": self._row(thread_id)},
            "thread/turns/list": {"data": [{"id": "turn", "status": "completed"}]},
            "thread/items/list": {"data": items},
        }[method]

    def _row(self, thread_id):
        spawn = {"parent_thread_id": self.parents.get(thread_id), "agent_nickname": thread_id}
        return {"id": thread_id, "source": {"subAgent": {"thread_spawn": spawn}}}


def parents_in(page):
    return {each.name: each.parent_engine_id for each in page.items}


def test_missing_ancestors_are_read_a_few_at_a_time_and_a_cycle_ends():
    leaves = {f"leaf{n}": f"branch{n}" for n in range(20)}
    parents = leaves | dict.fromkeys(leaves.values(), "root") | {"hen": "egg", "egg": "hen"}
    records = Records(parents, listed=[*leaves, "hen"])

    page = records.page()

    assert (parents_in(page), page.current.integrity) == (parents, "complete")
    assert records.most_open == history.READS_AT_ONCE


def test_children_that_only_their_parents_activity_names_are_found():
    parents = {"child": "root", "grandchild": "child"}
    spawned = {"root": ["child"], "child": ["grandchild", "child"]}

    page = Records(parents, listed=[], spawned=spawned).page()

    assert (parents_in(page), page.current.integrity) == (parents, "complete")


@pytest.mark.parametrize(
    ("records", "shown"),
    [
        (Records({"orphan": "deleted"}, listed=["orphan"]), {"orphan": "deleted"}),
        (Records({}, listed=[], spawned={"root": ["deleted"]}), {"deleted": "root"}),
        (Records({"child": "root"}, listed=["child", "garbled"]), {"child": "root"}),
        (Records({"child": "root"}, listed=["child"], next_cursor=""), {"child": "root"}),
    ],
)
def test_a_page_with_a_gap_keeps_what_it_has_and_is_not_complete(records, shown):
    page = records.page()

    assert (parents_in(page), page.current.integrity, page.current.cursor) == (
        shown,
        "partial",
        None,
    )
    assert page.archived.integrity == "complete"  # It was not asked for.


@pytest.mark.parametrize(
    ("words", "seconds"),
    [
        ("Please try again in 11.5s.", 11.5),
        ("Try again in 1h2m3s or upgrade.", 3723),
        ("Try again in 2 days 3 hours 1 minute.", 183_660),
        ("Try again in 250ms.", 0.25),
        ("Buy more credits or try again at 4:36 PM.", 37 * 60),
        ("Try again at Jan 3rd, 2027 4:00 PM.", 86_400 + 60),
        ("Try again at Jan 33rd, 2027 4:00 PM.", None),
        ("Try again later.", None),
    ],
)
def test_a_reset_is_read_from_codexs_words(words, seconds):
    now = datetime(2027, 1, 2, 16, 0).astimezone()

    assert seconds_to_reset(words, wire.Limits(), now) == seconds


def test_a_reset_is_that_of_the_window_that_is_used_up():
    now = datetime.fromtimestamp(1000).astimezone()
    windows = {
        "primary": {"usedPercent": 100, "resetsAt": 1300},
        "secondary": {"usedPercent": 40, "resetsAt": 9000},
    }

    assert seconds_to_reset("Try again in 5s.", wire.Limits(**windows), now) == 300


def test_a_review_is_read_from_within_a_fence_and_with_fields_missing():
    message = (
        '```json\n{"findings": [{"title": "[P3] A typo"}], "overall_explanation": "Meh."}\n```'
    )

    review = review_in(message, Path("/project"))

    [found] = review.findings
    assert (review.verdict, found.severity, found.title, found.file) == (None, "low", "A typo", "")
    assert review_in("Use {braces} less.", Path("/project")) is None
