"""The routes for a project's terminal sessions, with the test playing its machine."""

import pytest

from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def session(key):
    return {
        "engine": "codex",
        "key": key,
        "title": key,
        "folder": "",
        "used_at": "2027-03-01T10:00Z",
    }


@pytest.mark.store_matters
def test_a_session_that_ally_began_is_listed_only_once_the_owner_has_gone_on_in_it(team, scout):
    lin, path = team.lin, f"/projects/{scout.project_id}/terminal-sessions"
    attempt = lin.wake("#general", "@scout go")
    allys = attempt.begin()

    def listed(*, continued):
        items = [{"session": session(key), "continued": continued} for key in ("own", allys)]
        page = lin.machine.serving(lambda: lin.get(path), {"items": items, "problems": []})
        return [each.key for each in page["items"]]

    assert listed(continued=False) == ["own"]
    assert listed(continued=True) == ["own", allys]
    with refused("not_found"):
        team.omar.get(path)
    with refused("not_found"):
        team.omar.get(f"{path}/codex/own")
    lin.machine.go_offline()
    with refused("machine_offline", 409):
        lin.get(path)
