"""Recording a file. Neither its name nor its claimed type is trusted."""

import mimetypes
import re
import unicodedata

from ally.protocol.messages import Attachment
from ally.protocol.pictures import picture_type
from ally.server.chat.files.blobs import Blob, BlobWriter
from ally.server.chat.files.tables import FileRecord, discards, files
from ally.server.core.errors import NotFound
from ally.server.core.ids import new_id
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor

LONGEST_NAME = 200


def record_file(tx: Transaction, actor: Actor, name: str, blob: Blob) -> Attachment:
    name = _plain_name(name)
    picture = picture_type(blob.head)
    file = FileRecord(
        id=new_id("fil"),
        workspace_id=tx.workspace_id,
        uploader_id=actor.member_id,
        token_id=actor.token_id,
        name=name,
        digest=blob.digest,
        size=blob.size,
        media_type=picture or mimetypes.guess_type(f"./{name}")[0] or "application/octet-stream",
        image=picture is not None,
        created_at=tx.now,
    )
    return show_file(tx.add(files, file))


def store_text(tx: Transaction, actor: Actor, name: str, text: str) -> Attachment:
    with BlobWriter(tx.settings) as writer:
        writer.write(text.encode())
        return record_file(tx, actor, name, writer.finish())


def own_upload(tx: Transaction, actor: Actor, file_id: str) -> Attachment:
    file = tx.lookup(FileRecord, files, id=file_id, uploader_id=actor.member_id)
    if file is None:
        raise NotFound("file")
    return show_file(file)


def discard_blobs(tx: Transaction, *digests: str | None) -> None:
    row = {"workspace_id": tx.workspace_id, "created_at": tx.now}
    tx.insert(discards, *({**row, "id": new_id("dis"), "digest": each} for each in digests if each))


def show_file(file: FileRecord) -> Attachment:
    return Attachment.model_validate(vars(file))


def _plain_name(name: str) -> str:
    """Strip a file name of folders, and of characters that hide or reorder text.

    A long one keeps its ending.
    """
    last = re.split(r"[/\\]", name)[-1]
    visible = "".join(each for each in last if unicodedata.category(each) not in ("Cc", "Cf", "Cs"))
    visible = visible.strip()[-LONGEST_NAME:]
    return visible if visible.strip(".") else "file"
