"""Uploading a file for a run."""

from urllib.parse import urlencode

from pydantic import ValidationError

from ally.daemon.core.folders import FileRefused
from ally.daemon.core.server_client import ServerClient
from ally.protocol.base import ErrorBody
from ally.protocol.link import ATTEMPT_FILES_PATH


async def upload(client: ServerClient, name: str, content: bytes) -> str:
    """Upload a file and return its id, or raise `FileRefused`. No message carries it yet."""
    query = urlencode({"name": name}, errors="replace")
    response = await client.request("POST", f"{ATTEMPT_FILES_PATH}?{query}", content)
    if response.is_success:
        return str(response.json()["id"])
    try:
        why = ErrorBody.model_validate_json(response.content).error.message
    except ValidationError:
        why = f"A proxy in front of the server refused it, with HTTP status {response.status_code}."
    raise FileRefused(f"{name}: {why}")
