"""The name and the text of a project's settings file, for those that need no more of it."""

from ally.daemon.core.folders import Folder

SETTINGS_FILE = "ally.toml"


def read_settings_text(folder: Folder) -> str:
    return folder.read_text(SETTINGS_FILE, 2**16) or ""
