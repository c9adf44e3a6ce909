"""`ally feishu` and `ally slack`, for a linked person."""

import pytest

from ally.cli import main
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def ally(lins_terminal, service):
    return lambda *arguments: lins_terminal.invoke(main, [service.name, *arguments]).output


def test_a_failed_delivery_is_found_by_its_words_and_sent_again(team, service, group, ally):
    service.faults["send"].append(service.muted)
    team.lin.send("#general", "while\nmuted")
    until(lambda: team.lin.list(f"{service.path}/failures"), "the failure")

    [row] = [line for line in ally("status").splitlines() if "while muted" in line]
    ally("retry", row.split()[0])

    group.shows("muted")
    assert "Failed deliveries" not in ally("status")


@pytest.mark.store_matters
def test_unlinking_says_that_ones_groups_are_still_mirrored(team, service, group, ally):
    assert "still mirrored" in ally("unlink")
    assert team.lin.get(service.path).linked_at is None

    [binding] = team.lin.list(f"{service.path}/bindings")
    team.lin.delete(f"{service.path}/bindings/{binding.id}")
    assert ally("unlink") == "Your account is not linked any more.\n"
