"""Uploading a picture that a tool call names by a local path, which the server cannot read.

Only pictures go. Otherwise a call could fetch what the engine's own rules keep from it.
"""

import asyncio
import json
import os
from pathlib import Path
from urllib.parse import urlencode

from pydantic import ValidationError

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.core.server_client import ServerClient
from ally.daemon.projects.templates import PRIVATE_FOLDERS
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.base import ErrorBody, storable
from ally.protocol.link import ATTEMPT_FILES_PATH
from ally.protocol.pictures import picture_type

MAX_BYTES = 20 * 2**20
INVALID_PARAMS = -32602


class CallRefused(Exception):
    def __init__(self, call_id: object, why: str) -> None:
        error = {"code": INVALID_PARAMS, "message": storable(why)}
        self.answer = json.dumps({"jsonrpc": "2.0", "id": call_id, "error": error}).encode()


async def with_picture_uploaded(client: ServerClient, workdir: Workdir, body: bytes) -> bytes:
    """Upload the picture that a call names, and return the call with the file's id in its place.

    Any other call is left as it is.
    """
    try:
        call = json.loads(body)
    except (ValueError, RecursionError):
        return body
    match call:
        case {"params": {"name": "add_artifact", "arguments": {"picture": str(path)}}} if path:
            try:
                picture = await asyncio.to_thread(_read, workdir, path)
                call["params"]["arguments"]["picture"] = await _upload(client, path, picture)
            except (FileRefused, OSError, ValueError) as error:
                raise CallRefused(call.get("id"), f"Nothing was recorded. {error}") from None
            return json.dumps(call).encode()
    return body


def _read(workdir: Workdir, path: str) -> bytes:
    if workdir.sealed:
        raise FileRefused("Only its results leave a sealed workdir.")
    folder = workdir.folder
    whole = Path(os.path.normpath(folder / path))
    if folder not in whole.parents:
        raise FileRefused(f"{path} is not in your workdir. Copy it into {folder} first.")
    inner = whole.relative_to(folder)
    if inner.parts[0].casefold() in PRIVATE_FOLDERS:
        raise FileRefused(f"Nothing in {inner.parts[0]}/ is attached. Copy it elsewhere first.")
    content = Folder(folder).read(str(inner), MAX_BYTES)
    if content is None:
        raise FileRefused(f"There is no {whole}.")
    if not picture_type(content):
        raise FileRefused(f"{path} is not a PNG, JPEG, GIF or WebP picture.")
    return content


async def _upload(client: ServerClient, path: str, picture: bytes) -> str:
    query = urlencode({"name": Path(path).name})
    response = await client.request("POST", f"{ATTEMPT_FILES_PATH}?{query}", picture)
    if response.is_success:
        return str(response.json()["id"])
    try:
        why = ErrorBody.model_validate_json(response.content).error.message
    except ValidationError:
        why = f"A proxy in front of the server refused it, with HTTP status {response.status_code}."
    raise FileRefused(why)
