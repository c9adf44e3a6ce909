"""What a server does to its database before it takes requests."""

import asyncio
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError
from sqlalchemy.exc import IntegrityError

from ally.home import Home, write_private_file
from ally.protocol.members import Login
from ally.server.chat.files.blobs import bucket_of
from ally.server.core.address_file import load_address
from ally.server.core.database import Database
from ally.server.core.errors import StartError, Unauthenticated
from ally.server.core.ids import Secret
from ally.server.core.settings import Settings
from ally.server.core.transaction import Transaction
from ally.server.dispatch.presence import forget_links
from ally.server.people.queries import first_admin, workspace_ids
from ally.server.people.tokens import authenticate_person, issue_token
from ally.server.people.workspaces import set_up_workspace
from ally.server.runs.attempts import extend_all_leases

FIRST_WORKSPACE = "Ally"


async def prepare(database: Database) -> Login:
    """Ready the database, and return the first admin's login, which is also saved in the home."""
    settings = database.settings
    load_address(settings)
    await asyncio.to_thread(_check_bucket, settings)
    if not await database.read_all_workspaces(workspace_ids):
        with suppress(IntegrityError):  # Another replica has just done it.
            await database.create_workspace(FIRST_WORKSPACE, set_up_workspace)
    workspaces = await database.read_all_workspaces(workspace_ids)
    for workspace_id in workspaces:
        await database.write(workspace_id, _take_over)
    path = Home(settings.home).admin_login
    kept = _kept_token(path)
    token = await database.write(workspaces[0], lambda tx: _admin_token(tx, kept))
    login = Login(url=settings.local_url, token=token)
    write_private_file(path, login.model_dump_json(indent=2))
    return login


def _check_bucket(settings: Settings) -> None:
    try:
        if bucket := bucket_of(settings):
            bucket.check()
    except OSError as error:
        raise StartError(f"Cannot use {settings.files_url}: {error}") from None


def _take_over(tx: Transaction) -> None:
    forget_links(tx)
    extend_all_leases(tx)


def _kept_token(path: Path) -> Secret | None:
    try:
        return Secret.parse(Login.model_validate_json(path.read_bytes()).token)
    except (FileNotFoundError, ValidationError):
        return None


def _admin_token(tx: Transaction, kept: Secret | None) -> str:
    if kept:
        with suppress(Unauthenticated):  # It was revoked, or the database is another one.
            authenticate_person(tx, kept)
            return kept.text
    return issue_token(tx, first_admin(tx).id, "Server home").token
