"""Keeping the core within its limit: long subjects move to topics, which it sums up."""

import re
from collections import defaultdict
from dataclasses import replace

from ally.daemon.memory import markdown
from ally.daemon.memory.contents import CORE, TOPICS, Entry, Notebook, is_summary, seal, title_of
from ally.protocol.memory import Writer

CORE_BYTES = 5 * 2**10
GLIMPSE_BYTES = 120
# Moving fewer would save less than the summary costs, so they share one topic.
FEWEST_FOR_A_TOPIC = 4


def core_bytes(notebook: Notebook) -> int:
    return len(markdown.visible(notebook.files.get(CORE, "")).encode())


def make_room(notebook: Notebook) -> None:
    """Move the oldest entries of the longest subject. What the owner wrote stays where it is."""
    summarise(notebook)
    while core_bytes(notebook) > CORE_BYTES and (entries := _longest_subject(notebook)):
        oldest, subject = entries[0], entries[0].block.subject
        path, subjects = _topic_path(subject), notebook.ledger.subjects
        if (key := markdown.key_of(subject)) in subjects:  # The topic's title repeats its words.
            subjects.setdefault(markdown.key_of(title_of(path)), subjects[key])
        if len(entries) < FEWEST_FOR_A_TOPIC and path not in notebook.files:
            path = _topic_path("")
        places = notebook.places_of(oldest)
        notebook.erase([oldest])
        notebook.add(path, subject, oldest.text, oldest.block.sources, Writer.DIGEST, places)
        _drop_heading_if_bare(notebook, subject)
        summarise(notebook)


def summarise(notebook: Notebook) -> None:
    """Each summary is made from its topic as it stands, so it never outlives a deleted entry."""
    core = notebook.files.get(CORE, "")
    wanted = [line for path in notebook.topics if (line := _summary(notebook, path))]
    present = [block for block in markdown.blocks(core) if is_summary(block)]
    if [block.text for block in present] == wanted:
        return
    for block in reversed(present):
        core = markdown.replace(core, block, [])
    for line in wanted:
        core = markdown.insert(core, "Topics", markdown.item(line, [seal(line)]))
    notebook.files[CORE] = core


def _summary(notebook: Notebook, path: str) -> str | None:
    """None for an empty topic, and for one that the owner has summed up."""
    entries, link = notebook.entries([path]), f"topics/{path.rpartition('/')[2]}"
    if not entries or any(link in entry.text for entry in notebook.entries([CORE])):
        return None
    starts = "; ".join(entry.text[:40] for entry in reversed(entries))
    glimpse = starts.encode()[:GLIMPSE_BYTES].decode(errors="ignore")
    return markdown.one_line(f"`{path}` has {len(entries)} more: {glimpse}…")


def _longest_subject(notebook: Notebook) -> list[Entry]:
    subjects = defaultdict(list)
    for entry in notebook.entries([CORE]):
        if not notebook.is_owners(entry):
            subjects[entry.block.subject].append(entry)
    return max(subjects.values(), key=lambda them: sum(len(e.text) for e in them), default=[])


def _drop_heading_if_bare(notebook: Notebook, subject: str) -> None:
    core = notebook.files[CORE]
    section = [block for block in markdown.blocks(core) if block.subject == subject]
    if len(section) == 1 and section[0].is_heading and section[0].start:
        end, lines = section[0].end, core.split("\n")
        while end < len(lines) - 1 and not lines[end].strip():
            end += 1
        notebook.files[CORE] = markdown.replace(core, replace(section[0], end=end), [])


def _topic_path(subject: str) -> str:
    name = re.sub(r"\W+", "-", markdown.key_of(subject))[:40].strip("-")
    return f"{TOPICS}/{name or 'other'}.md"
