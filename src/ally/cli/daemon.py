"""`ally daemon`."""

import click

from ally.cli.account import require_login
from ally.cli.background import refuse_if_in_background
from ally.cli.foreground import run_until_stopped
from ally.daemon.main import run_daemon
from ally.home import Home


@click.command()
def daemon() -> None:
    """Run your agents on this machine, until Ctrl-C.

    It connects to the server that `ally login` named. The first start registers the machine.
    """
    home = Home.from_environment()
    refuse_if_in_background(home)
    run_until_stopped(run_daemon(home, require_login(home)))
