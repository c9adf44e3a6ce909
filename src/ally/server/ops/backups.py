"""Backing up and restoring the server, from and into either store, and moving between them."""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from sqlalchemy import Connection, select, union

from ally.home import make_private_folder
from ally.server.chat.files.blobs import BlobWriter, blob_path
from ally.server.chat.files.tables import files
from ally.server.core.database import Store
from ally.server.core.errors import StartError
from ally.server.core.settings import Settings
from ally.server.core.sqlite import SqliteStore, copy_file
from ally.server.core.stores import explained_store, locate_store, open_store
from ally.server.migrations import migrate
from ally.server.ops.backup_file import (
    DATABASE,
    MACHINE,
    check_new,
    content_of,
    open_backup,
    scratch_folder,
    write_backup,
)
from ally.server.ops.transfer import check_empty, copy_rows
from ally.server.tasks.branches.tables import branches


def back_up(settings: Settings, target: Path, machine: Path | None = None) -> int:
    """Write a backup, and return how many files it holds. The server may be running.

    `machine` is a folder with the machine's part.
    """
    check_new(target)
    with explained_store(), scratch_folder(target.parent) as scratch:
        _snapshot(settings, scratch / DATABASE)
        with closing(SqliteStore(scratch / DATABASE)) as snapshot:
            snapshot.write(migrate).result()
            digests = snapshot.read(_digests).result()
        members = {DATABASE: scratch / DATABASE}
        members |= {f"files/{digest}": _sound_blob(settings, digest) for digest in digests}
        write_backup(target, members | ({MACHINE: machine} if machine else {}))
        return len(digests)


def restore(settings: Settings, source: Path, once_sound: Callable[[], None] | None = None) -> int:
    """Restore a backup into an empty store, and return how many files it held.

    The database is written last, once they are all in place and `once_sound` has been called.
    """
    folder = make_private_folder(settings.folder)
    with (
        explained_store(),
        scratch_folder(folder) as scratch,
        closing(open_store(settings)) as store,
    ):
        store.write(check_empty).result()
        unpacked = _unpack(settings, source, scratch / DATABASE)
        with closing(SqliteStore(scratch / DATABASE)) as saved:
            saved.write(migrate).result()
            if lacking := set(saved.read(_digests).result()) - unpacked:
                raise StartError(f"{source} is damaged: it lacks {len(lacking)} of its files.")
            if once_sound:
                once_sound()
            _transfer(saved, store)
    return len(unpacked)


def migrate_store(old: Settings, new: Settings) -> int:
    """Copy one store into another, and return how many rows.

    The old store is left as it was, and no server may be using it.
    """
    _check_exists(old)
    with explained_store(), closing(open_store(old)) as source, closing(open_store(new)) as target:
        source.write(migrate).result()
        target.write(check_empty).result()
        if new.files_url != old.files_url:
            for digest in source.read(_digests).result():
                _move_blob(old, new, digest)
        return _transfer(source, target)


def _snapshot(settings: Settings, into: Path) -> None:
    _check_exists(settings)
    if isinstance(place := locate_store(settings), Path):
        copy_file(place, into)
        return
    with closing(open_store(settings)) as source, closing(SqliteStore(into)) as target:
        _transfer(source, target)


def _transfer(source: Store, target: Store) -> int:
    def copy(reading: Connection) -> int:
        return target.write(lambda writing: copy_rows(reading, writing)).result()

    return source.read(copy).result()


def _unpack(settings: Settings, source: Path, database: Path) -> set[str]:
    """Unpack a backup, and return the digests of its files.

    No name in the archive is used as a path.
    """
    with open_backup(source) as archive:
        with database.open("wb") as file:
            shutil.copyfileobj(content_of(archive, DATABASE), file)
        blobs = (each for each in archive if each.name.startswith("files/") and each.isfile())
        return {_store_blob(settings, content_of(archive, each)) for each in blobs}


def _sound_blob(settings: Settings, digest: str) -> Path:
    """Return the path of a stored file, after checking it against its digest.

    A restore would refuse the whole backup for one bad file, when it is too late to mend it.
    """
    with suppress(FileNotFoundError), (path := blob_path(settings, digest)).open("rb") as content:
        if hashlib.file_digest(content, "sha256").hexdigest() == digest:
            return path
    raise StartError(
        f"A stored file is missing or damaged: {digest}. Check ALLY_FILES_URL, or put the file "
        "back from an earlier backup."
    )


def _move_blob(old: Settings, new: Settings, digest: str) -> None:
    """Copy a file to the new file store, unless it is there already.

    A server on SQLite may have been using the bucket already.
    """
    holder = old if blob_path(old, digest).exists() else new
    path = _sound_blob(holder, digest)
    if holder is old:
        with path.open("rb") as content:
            _store_blob(new, content)


def _store_blob(settings: Settings, content: IO[bytes]) -> str:
    with BlobWriter(settings) as writer:
        while piece := content.read(2**20):
            writer.write(piece)
        return writer.finish().digest


def _digests(connection: Connection) -> list[str]:
    bundles = select(branches.c.bundle_digest).where(branches.c.bundle_digest.is_not(None))
    return list(connection.scalars(union(select(files.c.digest), bundles)))


def _check_exists(settings: Settings) -> None:
    if isinstance(place := locate_store(settings), Path) and not place.exists():
        raise StartError(f"There is no database at {place}. Is ALLY_HOME the server's?")
