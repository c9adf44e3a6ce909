"""Memory that vanished from its project, as with `git clean -fdx`, and putting it back.

A loss is no deletion by the owner. It is offered until they restore it or discard it, and memory
goes on without it meanwhile.
"""

from ally.daemon.core.folders import Folder
from ally.daemon.memory import archive, markdown
from ally.daemon.memory.contents import Entry, MemoryContents
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.history import History, LostCopy
from ally.daemon.memory.store import LOCK, Store, read_contents
from ally.daemon.memory.topics import shrink_core
from ally.protocol.memory import MemoryLoss, Writer

_OFFERED = "offered"


def find_loss(store: Store) -> MemoryLoss | None:
    if not store.history.may_have_lost(store.folder):
        return None
    with store.editing(Writer.OWNER) as contents:
        loss = _loss(store.history, store.folder, contents)
    if loss is None:
        _drop_needless_copies(store, contents)
    return loss


def take_new_loss(store: Store) -> MemoryLoss | None:
    """Return a loss that the owner is yet to be told of, once."""
    if (loss := find_loss(store)) is None:
        return None
    if store.history.folder.read_text(_OFFERED) == loss.at.isoformat():
        return None
    store.history.folder.write(_OFFERED, loss.at.isoformat())
    return loss


def restore_loss(store: Store) -> MemoryLoss:
    """Put back what was lost, beside what has been learnt since. A repeat finishes it."""
    with store.editing(Writer.OWNER) as contents:
        loss = _required(_loss(store.history, store.folder, contents))
        for copy in store.history.lost_copies():
            lost = read_contents(copy.folder)
            for name in _restore_archive(store.folder, copy):
                contents.ledger.digested[name] = lost.ledger.digested.get(name, 0)
            _restore_entries(contents, lost)
        if loss.entries:
            shrink_core(contents)
    _drop_needless_copies(store, contents)
    return loss


def discard_loss(store: Store) -> MemoryLoss:
    with store.editing(Writer.OWNER) as contents:
        loss = _required(_loss(store.history, store.folder, contents))
        store.history.drop_lost_copies()
    return loss


def describe_loss(loss: MemoryLoss) -> str:
    return f"entries: {loss.entries}, days of the archive: {loss.days}"


def _required(loss: MemoryLoss | None) -> MemoryLoss:
    if loss is None:
        raise MemoryRefused("nothing_lost", "No memory of this project is lost.")
    return loss


def _drop_needless_copies(store: Store, contents: MemoryContents) -> None:
    """Let the lost copies go once all is back, as after `git stash pop`, and has been copied anew.

    A clean-up that is still under way can take what the project had a moment ago.
    """
    with store.folder.locked(LOCK):
        kept = store.history.kept()
        copied = read_contents(kept)
        if copied.files == contents.files and _loss(store.history, kept, copied) is None:
            store.history.drop_lost_copies()


def _loss(history: History, folder: Folder, contents: MemoryContents) -> MemoryLoss | None:
    """What a folder with these contents lacks of the lost copies."""
    copies = history.lost_copies()
    entries = {e.id for copy in copies for e in _missing(contents, read_contents(copy.folder))}
    days = {path.split("/")[2] for copy in copies for path in _missing_records(folder, copy)}
    if entries or days:
        return MemoryLoss(at=copies[0].at, entries=len(entries), days=len(days))
    return None


def _missing(contents: MemoryContents, lost: MemoryContents) -> list[Entry]:
    """The lost entries that are neither back, nor were deleted by the owner since."""
    settled = contents.ledger.known.keys() | contents.ledger.forgotten.keys()
    return [entry for entry in lost.entries() if entry.id not in settled]


def _missing_records(project: Folder, copy: LostCopy) -> list[str]:
    """The files of the archive that lack a record which they had."""
    return [
        path
        for path in copy.folder.files_below(archive.ARCHIVE)
        if not set(_lines(copy.folder, path)) <= set(_lines(project, path))
    ]


def _lines(folder: Folder, path: str) -> list[bytes]:
    return (folder.read(path) or b"").splitlines()


def _restore_archive(project: Folder, copy: LostCopy) -> list[str]:
    """Put the lost records before the newer ones, and return the names of the files."""
    with project.locked(archive.LOCK):
        paths = _missing_records(project, copy)
        for path in paths:
            lost = _lines(copy.folder, path)
            known = set(lost)
            newer = [line for line in _lines(project, path) if line not in known]
            project.write_bytes(path, b"".join(line + b"\n" for line in [*lost, *newer]))
    return [path.removeprefix(f"{archive.ARCHIVE}/") for path in paths]


def _restore_entries(contents: MemoryContents, lost: MemoryContents) -> None:
    """Bring back a file whole, or its entries if it has been begun again, with their ledger."""
    ledger, missing = contents.ledger, _missing(contents, lost)
    whole = {path: text for path, text in lost.files.items() if path not in contents.files}
    for entry in (entry for entry in missing if entry.path not in whole):
        lines = lost.files[entry.path].split("\n")[entry.block.start : entry.block.end]
        document, block = contents.files.get(entry.path, ""), "\n".join(lines)
        # Anything but a list item would run into the entry above it.
        apart = block if block.startswith("- ") else f"\n{block}"
        contents.files[entry.path] = markdown.insert(document, entry.block.subject, apart)
    contents.files |= whole
    contents.erase(e for e in contents.entries(whole) if e.id in ledger.forgotten)
    ledger.known |= {e.id: lost.ledger.known[e.id] for e in missing if e.id in lost.ledger.known}
    deleted = {key: each for key, each in lost.ledger.forgotten.items() if key not in ledger.known}
    ledger.forgotten = deleted | ledger.forgotten
    ledger.subjects = lost.ledger.subjects | ledger.subjects
