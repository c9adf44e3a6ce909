"""`ally restore`: a backup, into an empty home or database."""

from pathlib import Path

import click

from ally.cli.output import say
from ally.server.core.settings import load_settings
from ally.server.ops import backups


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Restore a backup. It overwrites nothing: the database must be new or empty.

    If the server's address has changed, run `ally login NEW_URL` on each machine afterwards.
    """
    copied = backups.restore(load_settings(), file)
    say(f"Restored the database and {copied} file(s). Start the server with `ally serve`.")
