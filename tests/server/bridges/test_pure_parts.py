"""Cutting Markdown, keeping a pace, and reading what was stored."""

import pytest

from ally.server.integrations.bridges.outgoing import Prose
from ally.server.integrations.bridges.pace import Pace
from ally.server.integrations.bridges.splitting import split_markdown


def test_each_part_of_a_long_table_has_its_head():
    head, rows = "| a | b |\n|---|---|", [f"| {number} | x |" for number in range(3000)]
    parts = split_markdown("\n".join([head, *rows]))

    assert len(parts) > 1
    assert [row for part in parts for row in part.removeprefix(f"{head}\n").split("\n")] == rows
    assert all(part.startswith(head) for part in parts)


def test_the_pace_lets_a_burst_through_and_holds_back_the_next():
    pace = Pace(2, 1.1)

    assert [pace.take_turn(now) for now in (0, 0, 0.1, 5)] == pytest.approx([0, 0, 1, 0])


def test_a_message_that_an_earlier_release_left_waiting_keeps_its_heading():
    stored = '{"kind": "prose", "heading": "@scout · #1 Ship it (1/2)", "markdown": "Done."}'

    assert Prose.model_validate_json(stored).byline == "@scout · #1 Ship it (1/2)"
