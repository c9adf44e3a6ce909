"""File contents, by their digest. With a bucket, the disk holds only recently used copies."""

import asyncio
import hashlib
import os
import tempfile
import time
from collections.abc import AsyncIterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING, Self

from ally.home import make_private_folder, sync_folder
from ally.server.core.settings import DAY, Settings

if TYPE_CHECKING:
    from ally.server.chat.files.bucket import Bucket

HEAD_BYTES = 16


@dataclass(frozen=True)
class Blob:
    digest: str
    size: int
    head: bytes


def blob_path(settings: Settings, digest: str) -> Path:
    """Return the path of a file's content. It may block, to fetch a copy from the bucket."""
    path = _on_disk(settings, digest)
    if bucket := bucket_of(settings):
        try:
            os.utime(path)  # A copy in use is not idle.
        except FileNotFoundError:
            with BlobWriter(settings) as writer:
                bucket.fetch(digest, writer.write)
                writer.finish(share=False)
    return path


def stored_since(settings: Settings, digest: str, moment: datetime) -> bool:
    with suppress(FileNotFoundError):
        if bucket := bucket_of(settings):
            return bucket.stored_at(digest) > moment
        return _on_disk(settings, digest).stat().st_mtime > moment.timestamp()
    return False


def delete_blob(settings: Settings, digest: str) -> None:
    if bucket := bucket_of(settings):
        bucket.delete(digest)
    _on_disk(settings, digest).unlink(missing_ok=True)


def bucket_of(settings: Settings) -> "Bucket | None":
    return _bucket(settings.files_url) if settings.files_url else None


@cache
def _bucket(url: str) -> "Bucket":
    from ally.server.chat.files.bucket import Bucket  # noqa: PLC0415 - its client takes 4 MiB

    return Bucket(url)


async def receive_blob(settings: Settings, pieces: AsyncIterable[bytes]) -> Blob:
    with BlobWriter(settings) as writer:
        async for piece in pieces:
            await asyncio.to_thread(writer.write, piece)
        return await asyncio.to_thread(writer.finish)


def discard_leftovers(settings: Settings) -> None:
    """Remove uploads that a killed server left half done, and idle copies from the bucket."""
    copies = (settings.folder / "copies").glob("*/*")
    for path in [*_drafts(settings).iterdir(), *copies]:
        with suppress(FileNotFoundError):  # Another server of this home got there first.
            if path.stat().st_mtime < time.time() - DAY:
                path.unlink()


def _on_disk(settings: Settings, digest: str) -> Path:
    return settings.folder / ("copies" if settings.files_url else "files") / digest[:2] / digest


def _drafts(settings: Settings) -> Path:
    return make_private_folder(settings.folder / "uploads")


class BlobWriter:
    """Takes a file piece by piece. Unless `finish` is reached, it leaves nothing behind."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        descriptor, name = tempfile.mkstemp(dir=_drafts(settings))
        self._draft = Path(name)
        self._file = os.fdopen(descriptor, "wb")
        self._hash = hashlib.sha256()
        self._head = b""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: type[BaseException] | BaseException | TracebackType | None) -> None:
        self._draft.unlink(missing_ok=True)
        self._file.close()

    def write(self, piece: bytes) -> None:
        self._head = (self._head + piece[:HEAD_BYTES])[:HEAD_BYTES]
        self._hash.update(piece)
        self._file.write(piece)

    def finish(self, *, share: bool = True) -> Blob:
        blob = Blob(self._hash.hexdigest(), self._file.tell(), self._head)
        self._file.flush()
        os.fsync(self._file.fileno())
        if share and (bucket := bucket_of(self._settings)):
            bucket.put(blob.digest, self._draft)
        path = _on_disk(self._settings, blob.digest)
        make_private_folder(path.parent)
        self._draft.replace(path)
        sync_folder(path.parent)
        sync_folder(path.parent.parent)
        return blob
