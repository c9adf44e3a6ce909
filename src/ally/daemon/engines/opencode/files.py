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
_SETTINGS = ("opencode.json", "opencode.jsonc")
_MANAGED_FOLDER = Path("/etc/opencode")
_NAMED_FILE = re.compile(r"\{file:([^}]+)\}")
_LOCAL_PLUGIN = re.compile(r'"plugin"\s*:\s*\[[^\]]*"(file:|[./~])')
# As in `"apiKey": "{env:NAME}"`, or `"Authorization": "Bearer {file:~/key}"`.
_SECRET = re.compile(
    r'(?i)"[^"]*(?:key|token|secret|auth)[^"]*"\s*:\s*"[^"{]*\{(env|file):([^}]+)\}'
)


def config_folder() -> Path:
    return xdg_folder("CONFIG") / "opencode"


def config_files() -> list[Path]:
    named = [Path(each).absolute() for each in [os.environ.get("OPENCODE_CONFIG")] if each]
    return [*(config_folder() / name for name in _SETTINGS), *named]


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
    """The settings that an OpenCode in this folder reads only once, and the files they name."""
    named = [
        file.parent / os.path.expanduser(name)  # noqa: PTH111 - that raises for an unknown user
        for file in _settings_files(folder)
        for name in _NAMED_FILE.findall(_text_of(file))
    ]
    return [*login_files(), *_settings_folders(folder), *_settings_files(folder), *named]


def has_local_plugins(folder: Path) -> bool:
    """Whether OpenCode would load scripts of the owner's own, which may import any file."""
    scripts = (each for above in _settings_folders(folder) for each in above.glob("plugin*/*"))
    named = (_LOCAL_PLUGIN.search(_text_of(file)) for file in _settings_files(folder))
    return any(scripts) or any(named)


def _settings_folders(folder: Path) -> list[Path]:
    named = [Path(each).absolute() for each in [os.environ.get("OPENCODE_CONFIG_DIR")] if each]
    projects = [level / ".opencode" for level in (folder, *folder.parents, Path.home())]
    return [config_folder(), _MANAGED_FOLDER, *named, *projects]


def _settings_files(folder: Path) -> list[Path]:
    folders = [folder, *folder.parents, *_settings_folders(folder)]
    return [*config_files(), *(each / name for each in folders for name in _SETTINGS)]


def _text_of(file: Path) -> str:
    with suppress(OSError):
        return decode(file.read_bytes())
    return ""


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
