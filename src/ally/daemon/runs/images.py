"""Fetching the images that are attached to a prompt."""

from collections.abc import Awaitable, Callable, Sequence

from ally.daemon.engines.interface import Picture
from ally.protocol.link.orders import Image

# An engine echoes its input on one line, in Base64, so this stays well under the longest line.
MAX_BYTES = 24 * 2**20


async def fetch_images(
    fetch: Callable[[str], Awaitable[bytes | None]], images: Sequence[Image]
) -> list[Picture]:
    """Fetch the images that still exist, as far as they fit the size limit."""
    pictures = []
    room = MAX_BYTES
    for image in images:
        content = await fetch(image.file_id)
        if content is not None and len(content) <= room:
            pictures.append(Picture(image.media_type, content))
            room -= len(content)
    return pictures
