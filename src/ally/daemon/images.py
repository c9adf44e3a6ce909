"""Fetching the images that are attached to a prompt."""

from collections.abc import Sequence
from urllib.parse import quote

from ally.daemon.engines.interface import Picture
from ally.daemon.run_client import RunClient
from ally.protocol.link import ATTEMPT_FILES_PATH, Image

# An engine echoes its input on one line, in Base64, so this stays well under the longest line.
MAX_BYTES = 24 * 2**20


async def fetch_images(client: RunClient, images: Sequence[Image]) -> list[Picture]:
    """Those that the server still has, as far as they fit."""
    pictures = []
    room = MAX_BYTES
    for image in images:
        path = f"{ATTEMPT_FILES_PATH}/{quote(image.file_id, safe='')}"
        response = await client.request("GET", path)
        if response.is_success and len(response.content) <= room:
            pictures.append(Picture(image.media_type, response.content))
            room -= len(response.content)
    return pictures
