"""Listing and withdrawing a project's allowances, as its server asks."""

import pytest

from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.trust import approve, read_trust
from ally.protocol.base import Empty
from ally.protocol.errands.projects import ListAllowed, WithdrawAllowance
from tests.kit.daemon import MACHINE_TOKEN
from tests.kit.link import PROJECT

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fake_codex", "unprobed")]

LIST = ListAllowed(workdir=PROJECT)


def withdrawal(allowance):
    return WithdrawAllowance(workdir=PROJECT, allowance_id=allowance.id)


@pytest.fixture
def allowances(daemon):
    daemon.start()
    return AllowanceStore(daemon.home, PROJECT.project_id)


@pytest.mark.usefixtures("folder")
def test_a_prefix_is_withdrawn_even_if_its_secret_was_hidden(server, allowances):
    allowances.remember(host="pypi.org:443", prefix=f"deploy --token {MACHINE_TOKEN}")
    [prefix] = server.errand(LIST).prefixes
    assert prefix.value == "deploy --token [hidden]"

    assert server.errand(withdrawal(prefix)) == Empty()

    assert allowances.read().prefixes == []
    assert allowances.read().hosts == ["pypi.org:443"]
    assert server.errand(withdrawal(prefix)).code == "no_such_allowance"


def test_a_host_from_the_settings_is_listed_once_approved_and_stays(server, folder, allowances):
    (folder / "ally.toml").write_text('network.allow = ["pypi.org"]')
    before = server.errand(LIST)
    assert before.hosts == []
    assert [each.value for each in before.waiting] == ["pypi.org"]

    approve(allowances, read_trust(allowances, folder).waiting)

    [host] = server.errand(LIST).hosts
    assert host.from_settings
    assert server.errand(withdrawal(host)).code == "allowed_by_settings"
