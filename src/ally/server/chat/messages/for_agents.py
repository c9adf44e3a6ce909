"""Messages as agents read them: one JSON object to a line.

Text stays inside its string, so nothing that it holds can pass for another author, or for Ally.
"""

from collections.abc import Mapping, Sequence

from ally.json_lines import json_line
from ally.protocol.entries import Entry
from ally.protocol.messages import Quoted
from ally.server.chat.messages.addresses import name_target
from ally.server.chat.messages.queries import conversations_of
from ally.server.chat.messages.sealed_files import withheld_files
from ally.server.chat.messages.tables import MessageRecord
from ally.server.core.transaction import Transaction
from ally.server.people.actors import AN_OUTSIDER, Actor, TriggerKind
from ally.server.people.queries import members_by_id

Handles = dict[str | None, str]
Marks = Mapping[str, str]  # By message, what became of the request that it made.

_RESULT_OF = {TriggerKind.SCHEDULE: "result_of_scheduled_task", TriggerKind.HOOK: "result_of_hook"}


def message_lines(
    tx: Transaction, actor: Actor, page: Sequence[MessageRecord], marks: Marks
) -> list[str]:
    return [json_line(record) for record in _records(tx, actor, page, marks)]


def located_lines(
    tx: Transaction, actor: Actor, page: Sequence[MessageRecord], marks: Marks
) -> list[str]:
    """Write messages from several conversations as JSON lines, each saying where it is."""
    places = {key: name_target(tx, actor, each) for key, each in conversations_of(tx, page).items()}
    records = zip(page, _records(tx, actor, page, marks), strict=True)
    return [json_line({"in": places[each.conversation_id]} | record) for each, record in records]


def _handles(tx: Transaction, page: Sequence[MessageRecord]) -> Handles:
    named = [each for message in page for each in (message.author_id, message.principal_id)]
    named += [each.author_id for message in page for each in message.quoted]
    named += [message.entry.member_id for message in page if message.entry]
    return {None: "Ally", **{key: f"@{m.handle}" for key, m in members_by_id(tx, named).items()}}


def _records(
    tx: Transaction, actor: Actor, page: Sequence[MessageRecord], marks: Marks
) -> list[dict[str, object]]:
    handles = _handles(tx, page)
    withheld = withheld_files(tx, actor, [file.id for each in page for file in each.attachments])
    return [
        _record(each, handles, withheld) | ({"request": marks[each.id]} if each.id in marks else {})
        for each in page
    ]


def _record(message: MessageRecord, handles: Handles, withheld: set[str]) -> dict[str, object]:
    if message.quoted:
        return {
            "seq": message.seq,
            "shared_by": handles[message.author_id],
            "quotes": [_quoted(each, handles, withheld) for each in message.quoted],
        }
    record: dict[str, object] = {"seq": message.seq, **_author(message, handles)}
    if message.run_id:
        asker = AN_OUTSIDER if message.outsider_led else handles[message.principal_id]
        record["agent_working_for"] = asker
    if message.schedule:
        record[_RESULT_OF[message.schedule.kind]] = message.schedule.title
    if message.entry:
        record[message.kind] = _entry(message.entry, handles)
    return record | _content(message, withheld) | ({"edited": True} if message.edited_at else {})


def _entry(entry: Entry, handles: Handles) -> dict[str, object]:
    fields = entry.model_dump(exclude_defaults=True, exclude={"task_id", "member_id", "linked_id"})
    renamed = {{"number": "task", "numbers": "about"}.get(key, key): v for key, v in fields.items()}
    return renamed | ({"to": handles[entry.member_id]} if entry.member_id else {})


def _quoted(quoted: Quoted, handles: Handles, withheld: set[str]) -> dict[str, object]:
    record = {**_author(quoted, handles), **_content(quoted, withheld)}
    return record | ({"excerpt": True} if quoted.excerpt else {})


def _author(said: MessageRecord | Quoted, handles: Handles) -> dict[str, object]:
    """Name whoever wrote a text. An outsider's never stands under the account that it came by."""
    if said.outsider and said.author_id:
        return {"outside_author": said.outsider.name, "through": said.outsider.source}
    return {"author": handles[said.author_id]}


def _content(said: MessageRecord | Quoted, withheld: set[str]) -> dict[str, object]:
    """Give a message's text and files.

    A withheld file is not even named, since a name can hold orders too.
    """
    content: dict[str, object] = {
        "at": said.created_at.isoformat(timespec="seconds"),
        "text": said.text,
    }
    if given := [file for file in said.attachments if file.id not in withheld]:
        content["files"] = [
            {"file_id": file.id, "name": file.name, "bytes": file.size} for file in given
        ]
    if count := len(said.attachments) - len(given):
        content["sealed_files_withheld"] = count
    return content
