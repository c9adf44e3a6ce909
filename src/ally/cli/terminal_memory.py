"""Offering `memory.terminal`, and setting it in a project's `ally.toml`."""

from pathlib import Path

import tomlkit

from ally.cli.output import note
from ally.cli.terminal import can_ask, confirmed
from ally.daemon.core.folders import Folder
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.settings import SETTINGS_FILE
from ally.daemon.projects.trust import TERMINAL_MEMORY, approve, read_trust
from ally.home import Home

OFFER = (
    "Ally can also remember the sessions that you run here in Codex, OpenCode or Claude Code, from "
    "now on and for you alone. The agent's model reads them for the nightly digest."
)


def offer_terminal_memory(home: Home, project_id: str, folder: Path, *, may_ask: bool) -> None:
    if TERMINAL_MEMORY in read_trust(AllowanceStore(home, project_id), folder).approved:
        return
    note(OFFER)
    if may_ask and can_ask() and confirmed("Remember them?"):
        set_terminal_memory(home, project_id, folder, on=True)
    else:
        note("To turn that on (`memory.terminal`), run `ally setup --terminal-memory`.")


def set_terminal_memory(home: Home, project_id: str, folder: Path, *, on: bool) -> None:
    project, allowances = Folder(folder, private=False), AllowanceStore(home, project_id)
    text = project.read_text(SETTINGS_FILE) or ""
    if (changed := with_terminal_memory(text, on=on)) != text:
        project.write(SETTINGS_FILE, changed)
    read_trust(allowances, folder)  # What has left the file loses its approval.
    if on:
        approve(allowances, [TERMINAL_MEMORY])
    note(f"Your terminal sessions here are {'now' if on else 'not'} remembered.")


def with_terminal_memory(text: str, *, on: bool) -> str:
    """Set `memory.terminal`, and keep the rest of the file as it is written."""
    settings = tomlkit.parse(text)
    if settings.get("memory", {}).get("terminal", False) == on:
        return text
    settings.setdefault("memory", {})["terminal"] = on
    return tomlkit.dumps(settings)
