"""`ally token`."""

import click

from ally.cli.account import require_login
from ally.cli.output import json_option, say, say_json
from ally.home import Home


@click.command()
@json_option
def token(as_json: bool) -> None:
    """Print the API token of the person who is signed in.

    In a server's own home, that is its first admin.
    """
    login = require_login(Home.from_environment())
    if as_json:
        say_json(login)
    else:
        say(login.token)
