"""Carrying a shell's variables over to the service.

The unit holds a few plain settings. All others lie in a private file, since a unit gets shown,
copied and committed, and any of them may be a key.
"""

import json
import os
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from ally.cli.background import background_environment
from ally.cli.errors import CommandError
from ally.daemon.hosting.private import SECRET_VARIABLES
from ally.home import Home, write_private_file

_SETTINGS = re.compile(
    r"PATH|LANG|LC_\w+|TZ|(?i:\w+_proxy)|ALLY_\w+|XDG_(CONFIG|DATA|STATE|CACHE)_HOME|CODEX_HOME"
    r"|CLAUDE_CONFIG_DIR|OPENCODE_CONFIG(_DIR)?|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS"
    r"|GH_CONFIG_DIR|GIT_SSL_CAINFO"
)
# These describe one terminal or one login, and would be wrong in the next.
_OF_THE_SESSION = re.compile(
    r"_|__\w+|(OLD)?PWD|SHLVL|(COLOR)?TERM(_\w+)?|TMUX(_PANE)?|STY|COLUMNS|LINES|LS_COLORS|PS\d"
    r"|BASH_FUNC_.*|(ITERM|KITTY|VSCODE|XPC)_\w+|(WAYLAND_)?DISPLAY|WINDOWID|XAUTHORITY|GPG_TTY"
    r"|SSH_(CLIENT|CONNECTION|TTY|AGENT_PID)|XDG_(SESSION_\w+|RUNTIME_DIR|SEAT|VTNR)"
    r"|DBUS_SESSION_BUS_ADDRESS|INVOCATION_ID|JOURNAL_STREAM"
)
# Where ssh-agent, sshd and launchd put a socket that lasts for one login.
_PASSING_SOCKET = re.compile(r".*/(ssh-[^/]+/agent\.\d+|\.ssh/agent/.+|com\.apple\.launchd\..+)")


@dataclass(frozen=True)
class ServiceEnvironment:
    in_unit: dict[str, str]
    private: dict[str, str]


def service_environment(home: Home, shell: Mapping[str, str]) -> ServiceEnvironment:
    whole = background_environment(home, shell)
    kept = {name: whole[name] for name in sorted(whole) if not _OF_THE_SESSION.fullmatch(name)}
    plain = {name: value for name, value in kept.items() if _belongs_in_unit(name, value)}
    return ServiceEnvironment(plain, {name: kept[name] for name in kept if name not in plain})


def will_not_last(shell: Mapping[str, str]) -> Iterator[str]:
    """A sentence for each thing that works in this shell, and that the service will lose."""
    if _has_passing_socket(shell):
        yield (
            "SSH_AUTH_SOCK ends with this login. The service takes its manager's if there is one. "
            "If not, give the SSH agent a fixed socket, and install again."
        )
    if "AWS_SESSION_TOKEN" in shell:
        yield "AWS_SESSION_TOKEN will expire. Use AWS_PROFILE instead, and install again."


def store_private(home: Home, variables: Mapping[str, str]) -> None:
    write_private_file(home.service_environment, json.dumps(variables, indent=2))


def load_private(path: Path) -> None:
    """Give this process the stored variables."""
    try:
        stored = dict(json.loads(path.read_bytes()))
        if _has_passing_socket(stored) and "SSH_AUTH_SOCK" in os.environ:
            del stored["SSH_AUTH_SOCK"]  # The service manager's is of this login.
        os.environ.update(stored)
    except (FileNotFoundError, ValueError, TypeError):
        raise CommandError(f"{path} is missing or damaged. Run `ally service install`.") from None


def _has_passing_socket(variables: Mapping[str, str]) -> bool:
    return bool(_PASSING_SOCKET.fullmatch(variables.get("SSH_AUTH_SOCK", "")))


def _belongs_in_unit(name: str, value: str) -> bool:
    may_hold_login = not value.startswith("/") and re.search(r"[@?=]", value)
    is_secret = re.fullmatch(SECRET_VARIABLES, name) or (may_hold_login and name != "PATH")
    return bool(_SETTINGS.fullmatch(name)) and not is_secret
