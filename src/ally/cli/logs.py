"""`ally logs`."""

import json
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from ally.cli.background import log_path
from ally.cli.current_project import project_option, require_project
from ally.cli.output import json_option, note, say
from ally.home import Home
from ally.text import decode

Event = dict[str, Any]


@click.command()
@project_option
@click.option("--all", "everything", is_flag=True, help="Those of other projects too.")
@click.option("-n", "--lines", type=click.IntRange(0), default=50, help="How many. Default: 50.")
@click.option("-f", "--follow", is_flag=True, help="Go on printing, until Ctrl-C.")
@json_option
def logs(path: Path | None, everything: bool, lines: int, follow: bool, as_json: bool) -> None:
    """Show what the background process has logged, about this project and about itself."""
    home = Home.from_environment()
    log = _Log(log_path(home), None if everything else require_project(home, path).ids)
    if not log_path(home).exists():
        note("There is no log yet. `ally start` keeps one; `ally up` logs to its terminal.")
    events = deque(log.new_events(), lines)
    while True:
        for event in events:
            say(json.dumps(event, ensure_ascii=False) if as_json else _line(event))
        if not follow:
            return
        time.sleep(0.2)
        events = deque(log.new_events())


class _Log:
    def __init__(self, path: Path, project_ids: set[str] | None) -> None:
        self._path = path
        self._ids = project_ids
        self._position = 0

    def new_events(self) -> Iterator[Event]:
        for event in map(_parse, self._new_lines()):
            if self._ids is None or event.get("project_id") in (None, *self._ids):
                yield event

    def _new_lines(self) -> Iterator[bytes]:
        if not self._path.exists():
            return
        if self._path.stat().st_size < self._position:
            self._position = 0  # A new file has been begun.
        with self._path.open("rb") as file:
            file.seek(self._position)
            while (line := file.readline()).endswith(b"\n"):
                self._position += len(line)
                if line.strip():
                    yield line


def _parse(line: bytes) -> Event:
    """Parse a JSON log line. Errors and advice are logged as plain sentences, and become events."""
    try:
        return dict(json.loads(line))
    except (ValueError, TypeError):
        return {"event": decode(line).rstrip()}


def _line(event: Event) -> str:
    first = [str(event.pop(name)) for name in ("timestamp", "level", "event") if name in event]
    return "  ".join([*first, *(f"{name}={value}" for name, value in event.items())])
