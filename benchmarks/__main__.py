"""Runs the groups that are named, or all. Exits with 1 if a target is missed."""

import sys
import tempfile
from pathlib import Path

from benchmarks import chat, footprint, limits, lists, memory, mention, scale, scrolling, transcript

GROUPS = {
    "chat": chat.measure,
    "postgres": chat.measure_postgres,
    "mention": mention.measure,
    "members": scale.measure_members,
    "history": scale.measure_history,
    "sockets": footprint.measure_sockets,
    "idle": footprint.measure_idle,
    "commands": footprint.measure_commands,
    "limits": limits.measure,
    "scrolling": scrolling.measure,
    "transcript": transcript.measure,
    "lists": lists.measure,
    "memory": memory.measure,
}


def main(names: list[str]) -> int:
    if unknown := set(names) - GROUPS.keys():
        sys.exit(f"There is no group {min(unknown)}. The groups are: {', '.join(GROUPS)}.")
    print("| Work | Measured | Reference | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    missed = False
    for name in names or GROUPS:
        with tempfile.TemporaryDirectory(prefix="ally-benchmark-") as folder:
            for row in GROUPS[name](Path(folder)):
                print(row, flush=True)
                missed |= not row.met
    return int(missed)


sys.exit(main(sys.argv[1:]))
