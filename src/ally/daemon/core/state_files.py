"""The daemon's small JSON files, which commands and a running daemon share."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock
from pydantic import BaseModel, ConfigDict, ValidationError

from ally.errors import DaemonError
from ally.home import make_private_folder, write_private_file


class StoredModel(BaseModel):
    """The base of models that are stored as JSON.

    Fields that a later release wrote are kept, also when this one rewrites the file.
    """

    model_config = ConfigDict(extra="allow")


File = TypeVar("File", bound=StoredModel)


def read_state(path: Path, kind: type[File]) -> File:
    """Read a JSON file as a model. One that does not exist yet reads as an empty one."""
    try:
        return kind.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        return kind()
    except ValidationError:
        raise DaemonError(
            f"{path} is damaged. Restore it from a backup, or move it away to start afresh."
        ) from None


@contextmanager
def editing_state(path: Path, kind: type[File]) -> Iterator[File]:
    """Read, change and store a file, while no other process does."""
    with FileLock(make_private_folder(path.parent) / f"{path.stem}.lock", mode=0o600):
        record = read_state(path, kind)
        yield record
        write_private_file(path, record.model_dump_json(indent=2))
