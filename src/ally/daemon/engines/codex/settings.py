"""The settings of a thread: its model, Ally's tools, the permission level, a guest's confinement.

They are sent with each start and each resume, and none is written to the owner's config.toml.
"""

from contextlib import suppress
from pathlib import Path

import psutil

from ally.daemon.assets import NOT_FOR_GUESTS
from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.sealing import SEALED_PROFILE
from ally.daemon.engines.interface import Tools, Turn
from ally.daemon.sandbox.bubblewrap import package_of
from ally.protocol.agents import Permission

PROFILE = "ally_read_only"

_SANDBOXES = {Permission.ASK: "workspace-write", Permission.FULL: "danger-full-access"}
_GUEST_VARIABLES = ["HOME", "LANG", "LC_*", "LOGNAME", "PATH", "SHELL", "TERM", "TZ", "USER"]
# These act with the owner's accounts or memories, from outside the sandbox.
_OWNERS_FEATURES = ["apps", "browser_use", "computer_use", "memories", "plugins"]

Settings = dict[str, object]


def profile_for(turn: Turn) -> str | None:
    """Its permission profile, if it does not run in one of Codex's plain sandboxes.

    A profile that denies some path also holds commands that the owner's own rules always allow.
    It keeps even an approved command off the network, though, which rules it out for `ask`.
    """
    if turn.workdir.seal:
        return SEALED_PROFILE
    return PROFILE if turn.guest or turn.permission is Permission.READ_ONLY else None


def thread_settings(
    turn: Turn, owners: wire.Config, skills: list[wire.Skill], mark: str, pid: int
) -> Settings:
    asks = turn.permission is Permission.ASK or (turn.guest and turn.permission is Permission.FULL)
    switched_off = (owners.mcp_servers or {}) if turn.guest else {}
    servers = {name: {"enabled": False} for name in switched_off}
    config: Settings = {
        "mcp_servers": {**servers, "ally": _ally_server(turn.tools)},
        # Otherwise a model that cannot be reached is tried for ever.
        "features.unbounded_connection_retries": False,
        # The owner may have the shell inherit little or nothing.
        f"shell_environment_policy.set.{mark}": "1",
        **_model(turn),
    }
    settings: Settings = {
        "developerInstructions": turn.instructions,
        "approvalPolicy": "on-request" if asks else "never",
        "approvalsReviewer": "user",
    }
    if turn.workdir.seal:  # Nobody can approve a way out of it.
        config["default_permissions"] = SEALED_PROFILE
        return {**settings, "config": config, "approvalPolicy": "never"}
    if not profile_for(turn):
        return {**settings, "config": config, "sandbox": _SANDBOXES[turn.permission]}
    # Naming a sandbox as well would silently discard the profile.
    confined = _guest(turn, skills, mark, pid) if turn.guest else _profile(turn, {":root": "read"})
    return {**settings, "config": config | confined}


def _model(turn: Turn) -> Settings:
    """What is left out stays as the owner has set it."""
    named = {"model": turn.model, "review_model": turn.model, "model_reasoning_effort": turn.effort}
    return {key: value for key, value in named.items() if value}


def _ally_server(tools: Tools) -> Settings:
    return {
        "url": tools.url,
        "http_headers": {"Authorization": f"Bearer {tools.secret}"},
        "enabled": True,
        "required": True,
        "default_tools_approval_mode": "approve",
        # Otherwise the model has to search for the tools, or call them from JavaScript.
        "omit_tools_from": ["deferred", "code_mode"],
        "startup_timeout_sec": tools.timeout_seconds,
        "tool_timeout_sec": tools.timeout_seconds,
    }


def _guest(turn: Turn, skills: list[wire.Skill], mark: str, pid: int) -> Settings:
    # Codex itself reads the skill that a message names as `$name`, and no profile stops it.
    folder = turn.workdir.folder.resolve()
    closed = [each for each in skills if not (each.enabled and each.path.is_relative_to(folder))]
    readable: Settings = {
        ":minimal": "read",
        str(_installation(pid)): "read",
        ":workspace_roots": {".": "read", **dict.fromkeys(NOT_FOR_GUESTS, "deny")},
    }
    return {
        **_profile(turn, readable),
        "skills.config": [{"path": str(each.path), "enabled": False} for each in closed],
        "shell_environment_policy.include_only": [*_GUEST_VARIABLES, mark],
        **{f"features.{name}": False for name in _OWNERS_FEATURES},
    }


def _profile(turn: Turn, readable: Settings) -> Settings:
    filesystem = readable | {str(path): "deny" for path in turn.credentials}
    return {"default_permissions": PROFILE, f"permissions.{PROFILE}": {"filesystem": filesystem}}


def _installation(pid: int) -> Path:
    """Where the running Codex really lies, behind whatever launcher started it.

    Its sandbox runs that program again, so no command works unless a guest may read it.
    """
    launcher = psutil.Process(pid)
    program = Path(launcher.exe())
    for child in launcher.children(recursive=True):
        with suppress(psutil.Error):
            if "app-server" in child.cmdline():
                program = Path(child.exe())
    return package_of(program)
