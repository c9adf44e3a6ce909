"""Sending a file to someone who may have it, so that it can never run on our origin."""

import asyncio

from starlette.responses import FileResponse

from ally.server.chat.files.blobs import blob_path
from ally.server.chat.files.tables import FileRecord
from ally.server.core.settings import Settings


async def file_response(settings: Settings, file: FileRecord) -> FileResponse:
    return FileResponse(
        await asyncio.to_thread(blob_path, settings, file.digest),
        filename=file.name,
        media_type=file.media_type if file.image else "application/octet-stream",
        content_disposition_type="inline" if file.image else "attachment",
        headers={
            "Content-Security-Policy": "default-src 'none'; sandbox",
            "Cache-Control": "private, no-cache",
        },
    )
