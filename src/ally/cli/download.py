"""`ally download`."""

from pathlib import Path

import click

from ally.cli.account import signed_in_client
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import note
from ally.home import Home


@click.command()
@click.argument("file_id")
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace the file at PATH.")
def download(file_id: str, path: Path, force: bool) -> None:
    """Save an attached file at PATH. `ally ask` and `ally task show` print this command."""
    with signed_in_client(Home.from_environment()) as client:
        content = client.download(file_id)
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(content)
    except FileExistsError:
        problem = f"{path} exists. Name another path, or add --force."
        raise CommandError(problem, ExitCode.USAGE) from None
    note(f"Saved {path}.")
