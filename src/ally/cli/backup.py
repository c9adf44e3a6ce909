"""`ally backup`: a consistent copy of the server's database and files."""

from pathlib import Path

import click

from ally.cli.output import say
from ally.server.core.settings import load_settings
from ally.server.ops.backups import back_up


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the server's database and files to FILE. The server may be running.

    Run it with the server's own ALLY_HOME and ALLY_DATABASE_URL. Keep FILE private: it holds every
    message, and the server's keys.
    """
    copied = back_up(load_settings(), file.absolute())
    say(f"Backed up the database and {copied} file(s) to {file}.")
