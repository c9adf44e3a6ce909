"""The S3 bucket that replicas share. Its endpoint and keys come from the usual AWS_ variables."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from obstore.exceptions import BaseError
from obstore.store import S3Store

from ally.server.core.errors import FilesAway


class Bucket:
    def __init__(self, url: str) -> None:
        with _explained():
            self._store = S3Store.from_url(
                url, retry_config={"max_retries": 3, "retry_timeout": timedelta(seconds=20)}
            )

    def check(self) -> None:
        with _explained():
            next(iter(self._store.list(chunk_size=1)), None)

    def put(self, digest: str, path: Path) -> None:
        with _explained():
            self._store.put(digest, path, max_concurrency=2)

    def fetch(self, digest: str, write: Callable[[bytes], None]) -> None:
        with _explained():
            for piece in self._store.get(digest).stream(min_chunk_size=2**20):
                write(bytes(piece))

    def stored_at(self, digest: str) -> datetime:
        with _explained():
            return self._store.head(digest)["last_modified"]

    def delete(self, digest: str) -> None:
        with _explained():
            self._store.delete(digest)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except BaseError as error:
        raise FilesAway(str(error).splitlines()[0]) from None
