"""Recognising a folder as a project that Ally knows already, so that it gets no second agent."""

import asyncio
from pathlib import Path

from ally.cli.output import note
from ally.daemon.backup.take_back import find_awaited, take_back
from ally.daemon.projects.registry import set_damaged_list_aside
from ally.home import Home


def mend_project_list(home: Home) -> None:
    if aside := set_damaged_list_aside(home):
        note(
            f"This machine's list of projects was damaged, and is now {aside}. "
            "Run `ally setup` in each of your other projects, to take it back."
        )


def take_back_restored(home: Home, folder: Path) -> None:
    """If a restored backup waits for this folder, give it its memory and its branches."""
    if saved := asyncio.run(find_awaited(home, folder)):
        notes = asyncio.run(take_back(home, saved, folder))
        note(f"{folder} is the project {saved.name} of the restored backup, and has its memory.")
        for each in notes:
            note(each)
