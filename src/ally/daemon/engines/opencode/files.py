"""The owner's files that OpenCode keeps: its login, its configuration and its sessions."""

import json
import os
import re
from contextlib import suppress
from pathlib import Path

from ally.daemon.hosting.policy import OwnerFiles
from ally.daemon.hosting.private import xdg_folder
from ally.text import decode

_SHARED = ("command", "commands", "skill", "skills")
_KEYS = ["OPENCODE_SERVER_*", "OPENCODE_*_CONTENT"]
_PROJECT_SETTINGS = (".opencode", "opencode.json", "opencode.jsonc")
_MANAGED_FOLDER = Path("/etc/opencode")
# Text that is taken from a file, or a plugin's script.
_NAMED_FILE = re.compile(r'\{file:([^}]+)\}|"(?:file://)?([^"]+\.[cm]?[jt]s)"')
# As in `"apiKey": "{env:NAME}"`, or `"Authorization": "Bearer {file:~/key}"`.
_SECRET = re.compile(
    r'(?i)"[^"]*(?:key|token|secret|auth)[^"]*"\s*:\s*"[^"{]*\{(env|file):([^}]+)\}'
)


def config_folder() -> Path:
    return xdg_folder("CONFIG") / "opencode"


def config_files() -> list[Path]:
    named = [Path(each).absolute() for each in [os.environ.get("OPENCODE_CONFIG")] if each]
    return [*(config_folder() / name for name in ("opencode.json", "opencode.jsonc")), *named]


def data_folder() -> Path:
    return xdg_folder("DATA") / "opencode"


def database() -> Path:
    """The owner's session database, which Ally shares so that sessions pass to the terminal."""
    return data_folder() / (os.environ.get("OPENCODE_DB") or "opencode.db")


def long_outputs() -> Path:
    """The folder in which OpenCode keeps the full text of all sessions' long tool outputs."""
    return data_folder() / "tool-output"


def choices_file() -> Path:
    return xdg_folder("STATE") / "opencode" / "model.json"


def login_files() -> list[Path]:
    return [data_folder() / "auth.json", choices_file(), *config_files()]


def read_at_start(folder: Path) -> list[Path]:
    """What an OpenCode in this folder reads only once: its settings, and plugins' code."""
    levels = [folder, *folder.parents, Path.home()]
    own = [level / name for level in levels for name in _PROJECT_SETTINGS]
    named = [Path(each).absolute() for each in [os.environ.get("OPENCODE_CONFIG_DIR")] if each]
    referred = [each for file in [*config_files(), *own] for each in _files_named_in(file)]
    return [*login_files(), config_folder(), _MANAGED_FOLDER, *named, *own, *referred]


def _files_named_in(config: Path) -> list[Path]:
    with suppress(OSError, RuntimeError):
        found = _NAMED_FILE.findall(decode(config.read_bytes()))
        return [config.parent / Path("".join(each)).expanduser() for each in found]
    return []


def recent_models() -> list[str]:
    """The models that the owner has picked in OpenCode, the latest first."""
    with suppress(OSError, ValueError, LookupError, TypeError):
        recent = json.loads(decode(choices_file().read_bytes()))["recent"]
        return [f"{each['providerID']}/{each['modelID']}" for each in recent]
    return []


def opencode_files() -> OwnerFiles:
    keys, private = list(_KEYS), [config_folder(), data_folder(), choices_file().parent]
    for file in config_files():
        with suppress(OSError, RuntimeError):
            for kind, name in _SECRET.findall(decode(file.read_bytes())):
                keys += [name] * (kind == "env")
                private += [file.parent / Path(name).expanduser()] * (kind == "file")
    shared = [config_folder() / name for name in _SHARED]
    return OwnerFiles(
        private=[*private, *config_files(), database()],
        shared=shared,
        instructions=[config_folder() / "AGENTS.md", Path.home() / ".agents", *shared],
        keys=keys,
    )
