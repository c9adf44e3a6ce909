"""Attaching the images that an engine has generated to its reply."""

import mimetypes
from collections.abc import Sequence

from ally.daemon.core.folders import FileRefused
from ally.daemon.core.server_client import ServerClient
from ally.daemon.engines.interface import Picture
from ally.daemon.runs.uploads import upload
from ally.protocol.link.updates import Completed
from ally.protocol.messages import MOST_FILES
from ally.protocol.silence import without_silence


async def reply_with_images(
    client: ServerClient, text: str, pictures: Sequence[Picture]
) -> Completed:
    """Upload the images. The reply says which could not go, since the model takes them for seen."""
    file_ids, faults = [], []
    if len(pictures) > MOST_FILES:
        faults.append(f"A message takes {MOST_FILES} files, so these are the last {MOST_FILES}.")
    for number, picture in enumerate(pictures[-MOST_FILES:], start=1):
        name = f"image-{number}{mimetypes.guess_extension(picture.media_type) or ''}"
        try:
            file_ids.append(await upload(client, name, picture.content))
        except FileRefused as refused:
            faults.append(str(refused))
    if faults:
        text = f"{without_silence(text)}\n\nNot all images are attached. {' '.join(faults)}".strip()
    return Completed(text=text, file_ids=file_ids)
