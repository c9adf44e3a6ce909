"""The owner's files that Claude Code keeps: its login, its settings and their rules."""

import json
import os
import re
from contextlib import suppress
from fnmatch import fnmatchcase
from itertools import chain
from pathlib import Path
from typing import Any

from ally.daemon.hosting.policy import OwnerFiles
from ally.text import decode

MANAGED_FOLDERS = (Path("/etc/claude-code"), Path("/Library/Application Support/ClaudeCode"))

_SHARED = ("agents", "commands", "plugins", "skills")
_INSTRUCTIONS = ("CLAUDE.md", "output-styles", "rules", *_SHARED)
_KEYS = [
    "ANTHROPIC_*_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "ANTHROPIC_CUSTOM_HEADERS",
    "CLAUDE_CODE_OAUTH_*",
]


def claude_folder() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude").absolute()


def account_file() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home()).absolute() / ".claude.json"


def claude_files() -> OwnerFiles:
    config_folder = claude_folder()
    return OwnerFiles(
        private=[config_folder, account_file()],
        shared=[config_folder / name for name in _SHARED],
        instructions=[config_folder / name for name in _INSTRUCTIONS],
        keys=_KEYS,
    )


def read_object(path: Path) -> dict[str, Any]:
    """Read a JSON object. Empty if the file is missing or broken, which Claude Code skips too."""
    with suppress(OSError, ValueError):
        if isinstance(found := json.loads(decode(path.read_bytes())), dict):
            return found
    return {}


def owner_allows(project: Path, line: str) -> bool:
    """Whether one of the owner's rules allows this command.

    A rule that allows every command does not count.
    """
    files = [claude_folder() / "settings.json", *_settings_in(project)]
    tables = [read_object(file).get("permissions") or {} for file in files]

    def named_in(kind: str) -> bool:
        rules = (str(rule) for table in tables for rule in table.get(kind) or [])
        patterns = (
            found[1] for rule in rules if (found := re.fullmatch(r"Bash\(([^*:].*)\)", rule))
        )
        return any(_matches(line, pattern) for pattern in patterns)

    return named_in("allow") and not named_in("ask")


def hooks_in(folder: Path) -> list[str]:
    """The commands of a project's hooks. They mostly run its scripts, which an agent can edit."""
    hooks: list[str] = []
    for file in _settings_in(folder):
        with suppress(AttributeError, TypeError):  # Claude Code passes over such a file too.
            groups = chain.from_iterable(read_object(file).get("hooks", {}).values())
            hooks += [
                each.get("command", "") for group in groups for each in group.get("hooks", [])
            ]
    return hooks


def _settings_in(folder: Path) -> list[Path]:
    return [folder / ".claude" / name for name in ("settings.json", "settings.local.json")]


def _matches(line: str, pattern: str) -> bool:
    """Whether a command matches a rule. `git push *` and `git push:*` match a bare `git push`."""
    stem = re.sub(r"[?\[]", r"[\g<0>]", re.sub(r"[ :]\*$", "", pattern))
    open_ended = pattern.endswith((" *", ":*"))
    return fnmatchcase(line, stem) or (open_ended and fnmatchcase(line, f"{stem} *"))
