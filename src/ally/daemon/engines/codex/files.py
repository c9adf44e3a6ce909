"""The owner's files that Codex keeps: its login, its configuration and its sessions."""

import os
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from ally.daemon.hosting.policy import OwnerFiles
from ally.text import decode_exactly

Table = dict[str, Any]

_MANAGED_FOLDER = Path("/etc/codex")

# `tmp/arg0` has the `apply_patch` that Codex puts on its shell's PATH.
_SHARED = ("packages", "plugins", "skills", "tmp/arg0")


def codex_folder() -> Path:
    return Path(os.environ.get("CODEX_HOME") or Path.home() / ".codex").absolute()


def login_files() -> list[Path]:
    return [codex_folder() / name for name in ("auth.json", "config.toml", ".env")]


def read_at_start(folder: Path) -> list[Path]:
    """The login and each layer of configuration that a Codex in this folder has read."""
    projects = [level / ".codex/config.toml" for level in (folder, *folder.parents)]
    return [*login_files(), *codex_folder().glob("*.toml"), _MANAGED_FOLDER, *projects]


def owners_config() -> Table:
    """Read the owner's config.toml, with its chosen profile laid over it."""
    path = codex_folder() / "config.toml"
    config = tomllib.loads(decode_exactly(path.read_bytes())) if path.exists() else {}
    chosen: Table = config.get("profiles", {}).get(config.get("profile"), {})
    return config | chosen


def codex_files() -> OwnerFiles:
    config_folder, keys = codex_folder(), ["OPENAI_API_KEY", "CODEX_API_KEY", "CODEX_ACCESS_TOKEN"]
    with suppress(OSError, ValueError, AttributeError):  # Codex itself names what is wrong.
        for provider in owners_config().get("model_providers", {}).values():
            keys += [provider.get("env_key"), *provider.get("env_http_headers", {}).values()]
    return OwnerFiles(
        private=[config_folder],
        shared=[config_folder / name for name in _SHARED],
        instructions=[config_folder / "AGENTS.md", config_folder / "AGENTS.override.md"],
        keys=[name for name in keys if isinstance(name, str)],
    )
