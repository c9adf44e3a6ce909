"""The tool for reading attachments."""

from contextlib import suppress

from pydantic import Field

from ally.json_lines import json_line
from ally.protocol.base import Id, Input, Ordinal
from ally.server.chat.files.blobs import blob_path
from ally.server.chat.messages.access import access_file
from ally.server.core.errors import Invalid
from ally.server.core.transaction import Transaction
from ally.server.integrations.tools.tool import Picture
from ally.server.people.actors import Actor
from ally.text import NotText, decode, decode_exactly, encoding_of

PAGE_BYTES = 24 * 2**10
# How far around a page's end to look for a clean cut.
LOOK_AHEAD_BYTES, LOOK_BACK_BYTES = 8, 2**10
LARGEST_PICTURE = 10 * 2**20

_NAME_ONE = (
    "Name the file's `encoding`, such as windows-1252, windows-1251, gb18030, big5 or shift_jis."
)
_NOT_TEXT = "This is not text. Open it on your disk with a program. For UTF-16, pass `encoding`."


class ReadingFile(Input):
    file_id: Id
    offset: Ordinal = 0
    encoding: str = Field("utf-8", max_length=40)


def read_file(tx: Transaction, actor: Actor, args: ReadingFile) -> str | Picture:
    """Read an attachment, and get its path."""
    file = access_file(tx, actor, args.file_id)
    path = blob_path(tx.settings, file.digest)
    # The daemon adds the `path` to this record.
    record: dict[str, object] = {"name": file.name}
    if file.image and file.size > LARGEST_PICTURE:
        return json_line(record | {"note": "This picture is too large to show. Scale it down."})
    if file.image:
        return Picture(json_line(record), path.read_bytes(), file.media_type)
    with path.open("rb") as content:
        head = content.read(3)
        encoding = _encoding_for(head, args.encoding)
        start = min(args.offset, file.size)
        start -= start % 2 if encoding.startswith("utf-16") else 0
        content.seek(start)
        page = _first_page(content.read(PAGE_BYTES + LOOK_AHEAD_BYTES), encoding)
    if "\0" in (text := decode(page, encoding)):
        return json_line(record | {"bytes": file.size, "note": _NOT_TEXT})
    record["text"] = text
    if not _fits(page, encoding):
        has_bom = encoding_of(head, "ascii") != encoding_of(b"", "ascii")
        remedy = "" if has_bom else f" {_NAME_ONE} If none fits, it is not text."
        record["note"] = f"Bytes that are not {encoding} are shown as \ufffd.{remedy}"
    end = start + len(page)
    return json_line({**record, "next_offset": end} if end < file.size else record)


def _encoding_for(start: bytes, label: str) -> str:
    """The encoding of all of a file's pages: that of its BOM, or else the named one."""
    with suppress(LookupError):
        # The standard gives this name to the few encodings that it refuses to decode.
        if (name := encoding_of(start, label)) != "replacement":
            return name
    raise Invalid("unknown_encoding", f"Ally knows no encoding {label!r}. {_NAME_ONE}")


def _first_page(data: bytes, encoding: str) -> bytes:
    """Cut a page off where the two halves, each read alone, give the same text as the whole.

    So the cut is in no character, and before nothing that looks like a BOM. Only a long ISO-2022
    shift has no such place, and is cut where the page is full.
    """
    if len(data) <= PAGE_BYTES:
        return data
    whole = decode(data, encoding)
    for end in range(PAGE_BYTES, PAGE_BYTES - LOOK_BACK_BYTES, -1):
        if decode(data[:end], encoding) + decode(data[end:], encoding) == whole:
            return data[:end]
    return data[:PAGE_BYTES]


def _fits(page: bytes, encoding: str) -> bool:
    try:
        decode_exactly(page, encoding)
    except NotText:
        return False
    return True
