"""The files of a message: `--file`, and where to get those of a reply."""

from __future__ import annotations

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from ally import protocol
from ally.cli.errors import CommandError, ExitCode
from ally.client import Client
from ally.protocol.prefix import API_PREFIX
from ally.text import decode

file_option = click.option(
    "--file",
    "files",
    multiple=True,
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Attach this file. Repeat it for more.",
)


def upload_files(client: Client, paths: Sequence[Path], most_bytes: int) -> list[str]:
    """Upload files and return their ids. None is uploaded unless all are within the limits."""
    if paths and len(paths) > (most := protocol.messages.MOST_FILES):
        raise CommandError(f"A message takes {most} files. Zip them first.", ExitCode.USAGE)
    contents = {path: _read(path, most_bytes) for path in dict.fromkeys(paths)}
    return [client.upload(decode(os.fsencode(at.name)), data).id for at, data in contents.items()]


def where_to_get(client: Client, file: protocol.messages.Attachment) -> str:
    address = f"{client.url}{API_PREFIX}/files/{file.id}"
    return f"Attached: {file.name}, at {address}\n  {download_command(file)}"


def download_command(file: protocol.messages.Attachment) -> str:
    return shlex.join(["ally", "download", file.id, f"./{file.name}"])


def _read(path: Path, most_bytes: int) -> bytes:
    with path.open("rb") as file:
        content = file.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise CommandError(
            f"{path} is larger than a file may be ({most_bytes:,} bytes). Compress it, or put it "
            "in the agent's project.",
            ExitCode.USAGE,
        )
    return content
