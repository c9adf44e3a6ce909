"""What every command in a project needs of its `ally.toml`."""

import hashlib
import tomllib
from contextlib import suppress

from ally import __version__
from ally.daemon.core.folders import Folder
from ally.daemon.projects.settings_file import read_settings_text
from ally.home import Home, make_private_folder


def chosen_agent(home: Home, project: Folder) -> str | None:
    """The handle that the file names, if any. Raises if there is a mistake anywhere in it."""
    text = read_settings_text(project)
    # Checking takes longer than all the rest of a short command, so each text is checked once.
    mark = home.checked_settings / hashlib.sha256(f"{__version__} {text}".encode()).hexdigest()
    if text and not mark.exists():
        from ally.daemon.projects.settings import parse_project_settings  # noqa: PLC0415

        parse_project_settings(project, text)
        with suppress(OSError):  # Then it is checked again next time.
            make_private_folder(mark.parent)
            mark.touch()
    return tomllib.loads(text).get("agent")
