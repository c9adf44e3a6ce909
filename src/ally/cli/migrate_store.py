"""`ally migrate-store`: from SQLite to PostgreSQL."""

import click

from ally.cli.output import say
from ally.server.core.settings import load_settings
from ally.server.ops import backups


@click.command("migrate-store")
@click.argument("database_url", envvar="ALLY_DATABASE_URL")
@click.option("--files-url", envvar="ALLY_FILES_URL", help="Also copy the files to s3://BUCKET.")
def migrate_store(database_url: str, files_url: str | None) -> None:
    """Copy this home's SQLite database, whole, into an empty PostgreSQL one.

    Stop the server first. DATABASE_URL defaults to ALLY_DATABASE_URL. What is in the home stays
    as it is.
    """
    new = load_settings(database_url=database_url, files_url=files_url)
    rows = backups.migrate_store(
        new.model_copy(update={"database_url": None, "files_url": None}), new
    )
    wanted = "ALLY_DATABASE_URL and ALLY_FILES_URL" if files_url else "ALLY_DATABASE_URL"
    say(f"Copied {rows:,} rows. Start the server with {wanted} set.")
