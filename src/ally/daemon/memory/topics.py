"""Keeping the core memory file within its limit, by moving long subjects to topic files."""

import re
from collections import Counter, defaultdict, deque
from dataclasses import replace

from ally.daemon.memory import markdown
from ally.daemon.memory.contents import (
    CORE,
    TOPICS,
    Entry,
    MemoryContents,
    is_summary,
    summary_comment,
    title_of,
)
from ally.protocol.memory import Writer

CORE_BYTES = 5 * 2**10
PREVIEW_BYTES = 120
# Moving fewer would save less than the summary costs, so they share one topic.
FEWEST_FOR_A_TOPIC = 4


def core_bytes(contents: MemoryContents) -> int:
    return len(markdown.visible(contents.files.get(CORE, "")).encode())


def shrink_core(contents: MemoryContents) -> None:
    """Move entries to topics until the core fits, starting with the longest subject's oldest.

    What the owner wrote stays where it is.
    """
    summarise(contents)
    while (excess := core_bytes(contents) - CORE_BYTES) > 0 and (moves := _moves(contents, excess)):
        contents.erase(entry for entries in moves.values() for entry in entries)
        for (path, subject), entries in moves.items():
            items = (markdown.item(entry.text, entry.block.sources) for entry in entries)
            contents.insert(path, subject, items)
            for entry in entries:
                places = contents.places_of(entry)
                contents.register(path, entry.text, entry.block.sources, Writer.DIGEST, places)
            _drop_heading_if_bare(contents, subject)
        summarise(contents)


def summarise(contents: MemoryContents) -> None:
    """Bring the core's summary line for each topic up to date.

    It is made from the topic as it stands, so it never outlives a deleted entry.
    """
    core = contents.files.get(CORE, "")
    wanted = [line for path in contents.topics if (line := _summary(contents, path))]
    present = [block for block in markdown.blocks(core) if is_summary(block)]
    if [block.text for block in present] == wanted:
        return
    for block in reversed(present):
        core = markdown.replace(core, block, [])
    for line in wanted:
        core = markdown.insert(core, "Topics", markdown.item(line, [summary_comment(line)]))
    contents.files[CORE] = core


def _summary(contents: MemoryContents, path: str) -> str | None:
    """A topic's summary line. None for an empty topic, or one that the owner has summed up."""
    entries, mention = contents.entries([path]), f"topics/{path.rpartition('/')[2]}"
    if not entries or any(mention in entry.text for entry in contents.entries([CORE])):
        return None
    starts = "; ".join(entry.text[:40] for entry in reversed(entries))
    preview = starts.encode()[:PREVIEW_BYTES].decode(errors="ignore")
    return markdown.one_line(f"`{path}` has {len(entries)} more: {preview}…")


def _moves(contents: MemoryContents, excess: int) -> dict[tuple[str, str], list[Entry]]:
    """Choose entries that take up this many bytes, by the topic and subject that they go to."""
    movable: dict[str, deque[Entry]] = defaultdict(deque)
    lengths, topics, moves = Counter[str](), set(contents.topics), defaultdict(list)
    for entry in contents.entries([CORE]):
        if not contents.is_owners(entry):
            movable[entry.block.subject].append(entry)
            lengths[entry.block.subject] += len(entry.text)
    while excess > 0 and lengths.total():
        [(subject, _)] = lengths.most_common(1)
        path, subjects = _topic_path(subject), contents.ledger.subjects
        if (key := markdown.key_of(subject)) in subjects:  # The topic's title repeats its words.
            subjects.setdefault(markdown.key_of(title_of(path)), subjects[key])
        if len(movable[subject]) < FEWEST_FOR_A_TOPIC and path not in topics:
            path = _topic_path("")
        topics.add(path)
        moves[path, subject].append(oldest := movable[subject].popleft())
        lengths[subject] -= len(oldest.text)
        excess -= len(f"- {oldest.text}\n".encode())
        if not movable[subject]:  # Its heading may go too.
            excess -= len(f"## {subject}\n".encode())
    return moves


def _drop_heading_if_bare(contents: MemoryContents, subject: str) -> None:
    core = contents.files[CORE]
    section = [block for block in markdown.blocks(core) if block.subject == subject]
    if len(section) == 1 and section[0].is_heading and section[0].start:
        end, lines = section[0].end, core.split("\n")
        while end < len(lines) - 1 and not lines[end].strip():
            end += 1
        contents.files[CORE] = markdown.replace(core, replace(section[0], end=end), [])


def _topic_path(subject: str) -> str:
    name = re.sub(r"\W+", "-", markdown.key_of(subject))[:40].strip("-")
    return f"{TOPICS}/{name or 'other'}.md"
