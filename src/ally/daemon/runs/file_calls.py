"""The daemon's share of the tool calls that concern files, since the server knows no paths."""

import json
from dataclasses import dataclass
from typing import Any

from ally.daemon.core.folders import FileRefused
from ally.daemon.runs.attachments import Attachments
from ally.daemon.runs.outgoing_files import OutgoingFiles
from ally.json_lines import json_line
from ally.protocol.base import storable

INVALID_PARAMS = -32602


class CallRefused(Exception):
    def __init__(self, call_id: object, why: str) -> None:
        error = {"code": INVALID_PARAMS, "message": storable(why)}
        self.answer = json.dumps({"jsonrpc": "2.0", "id": call_id, "error": error}).encode()


@dataclass(frozen=True)
class FileCalls:
    outgoing: OutgoingFiles
    attachments: Attachments | None

    async def with_uploads(self, body: bytes) -> bytes:
        """Upload the files that a call names, and return the call with their ids in their place.

        Any other call is left as it is.
        """
        match call := _parse(body):
            case {"params": {"arguments": dict(given)}} if given.get("files") or given.get(
                "picture"
            ):
                try:
                    await self._upload_in(given)
                except FileRefused as error:
                    raise CallRefused(call.get("id"), f"Nothing was sent. {error}") from None
                return json.dumps(call).encode()
        return body

    async def with_path(self, body: bytes, answer: bytes) -> bytes:
        """Put the file that `read_file` has read on the disk, and add its path to the answer."""
        match _parse(body), parsed := _parse(answer):
            case (
                {"params": {"name": "read_file", "arguments": {"file_id": str(file_id)}}},
                {"result": {"content": [{"text": str(text)} as first, *_]} as result},
            ) if self.attachments and not result.get("isError"):
                try:
                    place = {"path": str(await self.attachments.bring(file_id))}
                except FileRefused as error:
                    place = {"not_on_disk": str(error)}
                first["text"] = json_line(place | json.loads(text))
                return json.dumps(parsed).encode()
        return answer

    async def _upload_in(self, arguments: dict[str, Any]) -> None:
        if files := arguments.get("files"):
            arguments["files"] = await self.outgoing.upload(files)
        if picture := arguments.get("picture"):
            [arguments["picture"]] = await self.outgoing.upload([picture])


def _parse(body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None
