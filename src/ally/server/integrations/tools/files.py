"""The tool for reading attachments."""

import codecs

from pydantic import Field

from ally.protocol.base import Id, Input, Ordinal
from ally.server.chat.files.blobs import blob_path
from ally.server.chat.files.tables import FileRecord
from ally.server.chat.messages.access import access_file
from ally.server.chat.messages.records import json_line
from ally.server.core.errors import Invalid, TooLarge
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.tool import Picture
from ally.server.people.actors import Actor

PAGE_BYTES = 24 * 2**10
LARGEST_PICTURE = 10 * 2**20

_MARKED = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}


class ReadingFile(Input):
    file_id: Id = Field(description="From a message's `files`.")
    offset: Ordinal = Field(0, description="`next_offset` of the page before.")


def read_file(tx: Transaction, actor: Actor, args: ReadingFile) -> str | Picture:
    """Read a file attached to a message: text a page at a time, or a picture."""
    file = access_file(tx, actor, args.file_id)
    path = blob_path(tx.settings, file.digest)
    if file.image:
        if file.size > LARGEST_PICTURE:
            raise TooLarge("picture_too_large", "This picture is too large. Ask for a smaller one.")
        return Picture(path.read_bytes(), file.media_type)
    with path.open("rb") as content:
        mark = content.read(2)
        content.seek(min(args.offset, file.size))
        page = content.read(PAGE_BYTES)
    text, used = _decode(file, page, _MARKED.get(mark), last=args.offset + len(page) >= file.size)
    record: dict[str, object] = {"name": file.name, "text": text.removeprefix("\ufeff")}
    if args.offset + used < file.size:
        record["next_offset"] = args.offset + used
    return json_line(record)


def _decode(file: FileRecord, page: bytes, marked: str | None, *, last: bool) -> tuple[str, int]:
    """A page's text, and how many bytes it took: a character that the page cuts waits its turn."""
    for encoding in [marked] if marked else ["utf-8", "gb18030"]:
        decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(page, final=last)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text, len(page) - len(decoder.getstate()[0])
    raise Invalid(
        "not_text",
        f"This file ({file.media_type}) is neither text nor a picture. "
        "Ask for it as text, or for it to be put in the project.",
    )
