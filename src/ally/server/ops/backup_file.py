"""The tar file that a backup is.

ally-backup.json    {"format": ..., "version": ..., "created_at": ...}
ally.db             a SQLite database
files/DIGEST        each file's content
machine/            in format 2: the machine's part, which the server does not read

A backup with no machine is of format 1. One of a machine with no server has no database.
"""

import json
import os
import shutil
import tarfile
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from ally import __version__
from ally.home import make_private_folder, sync_folder
from ally.server.core.clock import system_clock
from ally.server.core.errors import StartError

SERVER_ONLY, WITH_MACHINE = 1, 2
MANIFEST, DATABASE, MACHINE = "ally-backup.json", "ally.db", "machine"
_NOT_OURS = "That is not a backup that `ally backup` made."


def check_new(target: Path) -> None:
    if target.exists():
        raise StartError(f"{target} exists already. Name a new file.")


def write_backup(target: Path, members: Mapping[str, Path]) -> None:
    """Write a backup of these files and folders. It appears only once it is whole."""
    with scratch_folder(target.parent) as scratch:
        manifest = {
            "format": WITH_MACHINE if MACHINE in members else SERVER_ONLY,
            "version": __version__,
            "created_at": system_clock().isoformat(),
        }
        (scratch / MANIFEST).write_text(json.dumps(manifest))
        draft = scratch / "backup.tar"
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with tarfile.open(fileobj=file, mode="w") as archive:
                for name, path in {MANIFEST: scratch / MANIFEST, **members}.items():
                    archive.add(path, name)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(target)
        sync_folder(target.parent)


@contextmanager
def open_backup(source: Path) -> Iterator[tarfile.TarFile]:
    try:
        with tarfile.open(source) as archive:
            if json.load(content_of(archive, MANIFEST))["format"] not in (
                SERVER_ONLY,
                WITH_MACHINE,
            ):
                raise StartError("This backup was made by a newer Ally. Update Ally to restore it.")
            yield archive
    except (tarfile.TarError, EOFError, json.JSONDecodeError):
        raise StartError("That file is not a whole backup that `ally backup` made.") from None


def parts_of(source: Path) -> set[str]:
    """Which of `DATABASE` and `MACHINE` a backup has.

    A tar file that is cut off between two members looks whole, but for the zeros at its end.
    """
    with open_backup(source) as archive:
        parts = {DATABASE, MACHINE} & set(archive.getnames())
        if json.load(content_of(archive, MANIFEST))["format"] == WITH_MACHINE:
            assert archive.fileobj
            archive.fileobj.seek(archive.offset)
            if archive.fileobj.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise EOFError
        return parts


def content_of(archive: tarfile.TarFile, member: str | tarfile.TarInfo) -> IO[bytes]:
    with suppress(KeyError):
        if content := archive.extractfile(member):
            return content
    raise StartError(_NOT_OURS)


def unpack_machine(source: Path, into: Path) -> None:
    """Unpack the machine's part into an empty folder. No name and no link can lead out of it."""
    top = into.resolve()
    with open_backup(source) as archive:
        for member in (each for each in archive if each.name.startswith(f"{MACHINE}/")):
            path = top / member.name.removeprefix(f"{MACHINE}/")
            if top not in path.parents or path.resolve() != path:
                raise StartError(_NOT_OURS)
            make_private_folder(path.parent)
            if member.issym():
                path.symlink_to(member.linkname)
            elif member.isdir():
                path.mkdir(member.mode & 0o777 | 0o700, exist_ok=True)
            else:
                with path.open("xb") as file:
                    shutil.copyfileobj(content_of(archive, member), file)
                path.chmod(member.mode & 0o777)
                os.utime(path, (member.mtime, member.mtime))


@contextmanager
def scratch_folder(within: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=".ally-", dir=within) as name:
        yield Path(name).absolute()
