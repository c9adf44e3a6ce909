"""`ally logout`."""

import click

from ally.cli.background import background_process
from ally.cli.output import note, say
from ally.home import Home


@click.command()
def logout() -> None:
    """Forget the sign-in that `ally login` stored. Its token stays valid until it is revoked.

    Commands then act on this machine's own workspace, if it has one.
    """
    home = Home.from_environment()
    if not home.login.exists():
        say("No sign-in is stored.")
        return
    home.login.unlink()
    own = " Commands now act on this machine's own workspace." if home.admin_login.exists() else ""
    say(f"Signed out.{own}")
    if background_process(home):
        note("The background process keeps its sign-in until `ally start` or `ally stop --all`.")
