"""`ally start`, while the background process has an earlier sign-in."""

import pytest
from click.testing import CliRunner

from ally.cli import main
from ally.cli.background import background_process
from ally.daemon.runs.outbox import open_outbox
from ally.protocol.link.updates import Completed
from tests.journeys.steps import invite

pytestmark = pytest.mark.slow


@pytest.mark.extra
def test_the_background_process_is_replaced_unless_that_would_do_harm(served, install):
    team, laptop = served("team"), install("laptop", {"ALLY_PORT": 0})
    (shop := laptop.folder / "shop").mkdir()

    def ally(*arguments, code=0):
        result = CliRunner().invoke(main, arguments, env=laptop.environment)
        assert result.exit_code == code, result.output
        return result.output

    def start(code=0):
        return ally("start", "--project", str(shop), code=code)

    ally("login", team.url, "--token", team.login.token)
    ally("setup", "--project", str(shop))
    start()
    first = background_process(laptop.home)

    ally("logout")
    ally("setup", "--project", str(shop))
    with open_outbox(laptop.home.outbox) as outbox:
        outbox.begin("another machine", "attempt")
        assert "is at work" in start(code=1)
        assert background_process(laptop.home) == first
        outbox.append("attempt", Completed(text="done"))
    assert "@shop is online" in start()
    second = background_process(laptop.home)
    assert second not in (first, None)

    ally("login", laptop.url, "--token", invite(laptop.client(), "lin"))
    assert "`ally logout`" in start(code=1)
    laptop.sign_in(team.url, "revoked")
    start(code=3)
    assert background_process(laptop.home) == second
