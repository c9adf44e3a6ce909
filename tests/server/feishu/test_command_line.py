"""`ally feishu`, for a linked person."""

import pytest

from ally.cli import main
from tests.kit.feishu import refusal
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def ally(lins_terminal):
    return lambda *arguments: lins_terminal.invoke(main, ["feishu", *arguments]).output


def test_a_failed_delivery_is_found_by_its_words_and_sent_again(team, feishu, group, ally):
    feishu.faults["send"].append(refusal(230035))
    team.lin.send("#general", "while\nmuted")
    until(lambda: team.lin.list("/feishu/failures"), "the failure")

    [row] = [line for line in ally("status").splitlines() if "while muted" in line]
    ally("retry", row.split()[0])

    group.shows("muted")
    assert "Failed deliveries" not in ally("status")


@pytest.mark.store_matters
def test_unlinking_says_that_ones_groups_are_still_mirrored(team, group, ally):
    assert "still mirrored" in ally("unlink")
    assert team.lin.get("/feishu").linked_at is None

    [binding] = team.lin.list("/feishu/bindings")
    team.lin.delete(f"/feishu/bindings/{binding.id}")
    assert ally("unlink") == "Your account is not linked any more.\n"
