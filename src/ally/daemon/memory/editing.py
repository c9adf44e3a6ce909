"""Showing and editing memory for its owner, from chat, the web app or a terminal."""

from ally.daemon.memory import archive, markdown
from ally.daemon.memory.contents import (
    CORE,
    LONG_TERM,
    TOPICS,
    USUAL_SUBJECT,
    Entry,
    MemoryContents,
    entry_id,
    scope_of,
)
from ally.daemon.memory.credentials import holds_credential
from ally.daemon.memory.digest import digest_status
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.loss import find_loss
from ally.daemon.memory.places import Readable, as_readable, may_read
from ally.daemon.memory.prompt import LATEST_DAYS
from ally.daemon.memory.store import Store
from ally.daemon.memory.topics import CORE_BYTES, core_bytes, shrink_core
from ally.daemon.memory.versions import version_of
from ally.protocol.memory import (
    ArchiveRecord,
    Memory,
    MemoryChange,
    MemoryEdit,
    MemoryEntry,
    MemoryFile,
    MemoryFileKind,
    MemoryText,
    MemoryVersion,
    Writer,
)


def show_memory(store: Store) -> Memory:
    loss, contents = find_loss(store), store.read()
    return Memory(
        entries=[_show(contents, entry, n) for n, entry in enumerate(_listed(contents), 1)],
        files=_files(contents),
        core_bytes=core_bytes(contents),
        core_limit_bytes=CORE_BYTES,
        digest=digest_status(store, contents),
        loss=loss,
    )


def change_memory(
    store: Store,
    *,
    forget: str | None = None,
    remember: str | None = None,
    subject: str | None = None,
    run_id: str | None = None,
    readable_channels: list[str] | None = None,
) -> MemoryChange:
    """Add or delete an entry. With both, it is a correction.

    `run_id` is the run in which the owner asked for it. That run finds only the entries that its
    `readable_channels` let it be given.
    """
    asked_in = [archive.run_source(store.clock.now().date(), run_id)] if run_id else []
    with store.editing(Writer.OWNER) as contents:
        old = None if forget is None else _find(contents, forget, as_readable(readable_channels))
        forgotten = old and _show(contents, old, _listed(contents).index(old) + 1)
        if old:
            contents.ledger.known[old.id].sources += asked_in
        new_id = None
        if remember is not None:
            new_id = _write(contents, old, _checked(remember), subject, asked_in)
        if old and old.id != new_id:
            contents.erase(entry for entry in contents.entries() if entry.id == old.id)
    added = (_show(contents, e, n) for n, e in enumerate(_listed(contents), 1) if e.id == new_id)
    return MemoryChange(forgotten=forgotten, added=next(added, None))


def find_sources(store: Store, which: str) -> list[ArchiveRecord]:
    contents = store.read()
    known = contents.ledger.known[_find(contents, which).id]
    return archive.find_sources(store.folder, known.sources)


def read_file(store: Store, file_id: str, number: int | None = None) -> MemoryText:
    contents = store.read()
    path = _path_of(contents, file_id)
    text = contents.files.get(path, "") if number is None else store.versions.read(path, number)
    return MemoryText(text=text, version=version_of(text))


def replace_file(store: Store, file_id: str, edit: MemoryEdit) -> MemoryText:
    text = edit.text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    _refuse_credentials(text)
    with store.editing(Writer.OWNER) as contents:
        path = _path_of(contents, file_id)
        if version_of(contents.files.get(path, "")) != edit.if_version:
            raise MemoryRefused("stale_edit", f"{path} has changed meanwhile. Read it again.")
        contents.files[path] = text
    return MemoryText(text=contents.files[path], version=version_of(contents.files[path]))


def list_versions(store: Store, file_id: str) -> list[MemoryVersion]:
    return store.versions.of(_path_of(store.read(), file_id))


def _write(
    contents: MemoryContents, old: Entry | None, text: str, subject: str | None, sources: list[str]
) -> str:
    path, before = old.path if old else CORE, core_bytes(contents)
    new_id = entry_id(path, text)
    if place := next((entry for entry in contents.entries() if entry.id == new_id), old):
        # Adding an entry sends it everywhere. Correcting one leaves it with the readers it had.
        places = contents.places_of(place) if old else []
        contents.rewrite(place, text, [*place.block.sources, *sources], places)
    else:
        heading = markdown.one_line(subject or USUAL_SUBJECT)
        _refuse_credentials(heading)
        contents.ledger.subjects.pop(markdown.key_of(heading), None)
        contents.add(CORE, heading, text, sources, Writer.OWNER, places=[])
    shrink_core(contents)
    if core_bytes(contents) > max(CORE_BYTES, before):
        raise MemoryRefused(
            "memory_full",
            f"The core holds at most {CORE_BYTES:,} bytes. Forget an entry first, or move a "
            f"subject to a file in {TOPICS}.",
        )
    return new_id


def _checked(text: str) -> str:
    _refuse_credentials(text)
    if not text.strip():
        raise MemoryRefused("empty_entry", "There is nothing to remember in that.")
    return markdown.one_line(text)


def _refuse_credentials(text: str) -> None:
    if holds_credential(text):
        raise MemoryRefused(
            "holds_credential",
            "That seems to hold a key or a password, which memory never keeps. "
            "Say where it is kept instead.",
        )


def _listed(contents: MemoryContents) -> list[Entry]:
    return contents.entries([CORE, *contents.topics, *contents.days[:LATEST_DAYS]])


def _find(contents: MemoryContents, which: str, readable: Readable = None) -> Entry:
    """Find an entry by its id, its number, or words that only it has. Long-term ones go first."""
    numbered = {
        str(number): entry
        for number, entry in enumerate(_listed(contents), 1)
        if may_read(readable, contents.places_of(entry))
    }
    listed, words = list(numbered.values()), markdown.key_of(which)
    found = [entry for number, entry in numbered.items() if which in (entry.id, number)][:1]
    if words and not words.isdigit():
        for entries in ([e for e in listed if scope_of(e.path) == LONG_TERM], listed):
            found = found or [e for e in entries if words == markdown.key_of(e.text)]
            found = found or [e for e in entries if words in markdown.key_of(e.text)]
    if not found:
        why = "It may have changed." if readable is None else "Your owner can ask in your DM."
        raise MemoryRefused("no_such_entry", f"Memory has no entry “{which}”. {why}")
    if len({entry.id for entry in found}) > 1:
        raise MemoryRefused("several_entries", f"Several entries say “{which}”. Give more of one.")
    return found[0]


def _show(contents: MemoryContents, entry: Entry, number: int) -> MemoryEntry:
    known = contents.ledger.known[entry.id]
    return MemoryEntry(
        id=entry.id,
        number=number,
        file_id=_file(entry.path).id,
        subject=entry.block.subject,
        text=entry.text,
        writer=known.writer,
        everywhere=not known.places,
        sources=known.sources,
    )


def _files(contents: MemoryContents) -> list[MemoryFile]:
    return [_file(path) for path in (CORE, *contents.topics, *contents.days)]


def _file(path: str) -> MemoryFile:
    if path == CORE:
        return MemoryFile(id="core", kind=MemoryFileKind.CORE, path=path)
    kind = MemoryFileKind.TOPIC if path.startswith(TOPICS) else MemoryFileKind.DAILY
    name = path.rpartition("/")[2].removesuffix(".md")
    return MemoryFile(id=f"{kind}-{name}", kind=kind, path=path)


def _path_of(contents: MemoryContents, file_id: str) -> str:
    """Look up a file's path by its id. The id itself never becomes part of a path."""
    for file in _files(contents):
        if file.id == file_id:
            return file.path
    raise MemoryRefused(
        "no_such_file",
        f"Memory has no file “{file_id}”. Files are named core, topic-NAME and daily-YYYY-MM-DD.",
    )
