"""Selecting the part of memory that a run's readers may be told."""

from collections.abc import Iterator

from ally.daemon.memory import markdown
from ally.daemon.memory.contents import USUAL_SUBJECT, Ledger, LedgerEntry, MemoryContents
from ally.daemon.memory.markdown import key_of
from ally.daemon.memory.places import Readable, may_read


def excerpt(contents: MemoryContents, readable: Readable) -> MemoryContents:
    """A copy of memory with only what these readers may be told.

    If the owner is the only reader, it is the original.
    """
    if readable is None:
        return contents

    def allowed(entries: dict[str, LedgerEntry]) -> dict[str, LedgerEntry]:
        return {key: each for key, each in entries.items() if may_read(readable, each.places)}

    ledger = Ledger(
        known=allowed(contents.ledger.known),
        forgotten=allowed(contents.ledger.forgotten),
        subjects={
            key: places
            for key, places in contents.ledger.subjects.items()
            if may_read(readable, places)
        },
    )
    files = {path: "\n\n".join(_kept(contents, path, ledger)) for path in contents.files}
    return MemoryContents(files, ledger)


def _kept(contents: MemoryContents, path: str, allowed: Ledger) -> Iterator[str]:
    """Yield the blocks of a file that are allowed.

    A topic's summary never is, since it quotes all its entries.
    """
    document = contents.files[path]
    lines, blocks = document.split("\n"), markdown.blocks(document)
    entries = {entry.block for entry in contents.entries([path]) if entry.id in allowed.known}
    used = {block.subject for block in entries}
    withheld = contents.ledger.subjects.keys() - allowed.subjects.keys()
    for block in blocks:
        text, key = "\n".join(lines[block.start : block.end]), key_of(block.subject)
        if block.is_heading and block.subject in used:
            yield f"## {USUAL_SUBJECT}" if key in withheld else text
        elif block in entries or (block.is_heading and key not in contents.ledger.subjects):
            yield text
