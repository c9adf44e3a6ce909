"""The settings of a thread: its model, Ally's tools, its permissions, and a guest's limits.

They are sent with each start and each resume, and none is written to the owner's config.toml.
"""

import os
from pathlib import Path

from ally.daemon.engines.codex import wire
from ally.daemon.engines.codex.instructions import instructions
from ally.daemon.engines.codex.permissions import Settings, plain_sandbox, sandbox_config
from ally.daemon.engines.interface import Tools, Turn
from ally.daemon.hosting.processes import safe_path
from ally.protocol.agents import Permission

# These act with the owner's accounts, from outside the sandbox.
_OWNERS_FEATURES = ["apps", "browser_use", "computer_use", "plugins"]
_TOOLS: Settings = {
    # A goal needs a Codex that starts turns by itself. One that a thread has is left untouched.
    "features.goals": False,
    "features.tool_suggest": False,  # It asks to install plugins, in a form that Ally declines.
    # Without this, `request_user_input` is offered, and always fails.
    "features.default_mode_request_user_input": True,
}
_STARTUP_SECONDS = 60  # `npx` may have to download the server first.
_PLAIN_INSTRUCTIONS = "You are a coding agent. Use your tools to do what you are asked."


def thread_settings(
    turn: Turn, owners: wire.Config, skills: list[wire.Skill], mark: str, installation: Path
) -> Settings:
    rights = turn.rights
    # Nobody can approve a way out of a sealed workdir.
    silent = rights.asks_nobody or rights.permission is Permission.READ_ONLY or turn.workdir.sealed
    switched_off = (owners.mcp_servers or {}) if rights.guest else {}
    servers = {name: {"enabled": False} for name in switched_off}
    config: Settings = {
        "mcp_servers": {
            **servers,
            **_agents_servers(turn, owners),
            "ally": _ally_server(turn.tools),
        },
        # Otherwise a model that cannot be reached is tried for ever.
        "features.unbounded_connection_retries": False,
        # The owner may have the shell inherit little or nothing.
        f"shell_environment_policy.set.{mark}": "1",
        **_TOOLS,
        **_model(turn),
        **sandbox_config(turn, owners, mark, installation),
        **_keeping_stubs_on_path(turn, owners.shell_environment_policy or wire.ShellPolicy()),
    }
    if turn.sandbox.broker.mcp_servers:  # Otherwise the turn begins without one that starts slowly.
        config["mcp_optional_startup_grace_ms"] = _STARTUP_SECONDS * 1000
    if turn.workdir.sealed:
        config["features.image_generation"] = False  # No image would leave.
    if not rights.reads_memory:
        config["features.memories"] = False  # They hold what it learnt in any conversation.
    settings: Settings = {
        "developerInstructions": instructions(turn),
        "approvalPolicy": "never" if silent else "on-request",
        "approvalsReviewer": "user",
        "config": config,
    }
    if sandbox := plain_sandbox(turn):
        settings["sandbox"] = sandbox
    if rights.guest and not turn.workdir.sealed:
        config |= _for_guest(turn, skills)
        if owners.model_instructions_file:
            settings["baseInstructions"] = _PLAIN_INSTRUCTIONS
    return settings


def _model(turn: Turn) -> Settings:
    """The agent's model and effort. What it does not set stays as the owner has set it."""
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


def _agents_servers(turn: Turn, owners: wire.Config) -> Settings:
    """The agent's own MCP servers. Each takes the place of one of the owner's with its name.

    Codex would merge the two definitions, so the agent's then gets another name.
    """
    servers, broker = Settings(), turn.sandbox.broker
    for name, (program, *arguments) in broker.mcp_servers.items():
        own = {"command": program, "args": arguments, "startup_timeout_sec": _STARTUP_SECONDS}
        if name in broker.auto_approved:
            own["default_tools_approval_mode"] = "approve"
        taken = name in (owners.mcp_servers or {})
        servers |= {name: {"enabled": False}, f"{name}_own": own} if taken else {name: own}
    return servers


def _keeping_stubs_on_path(turn: Turn, owners: wire.ShellPolicy) -> Settings:
    """Keep a login shell and the owner's settings from replacing the PATH that has the stubs.

    In the commands' sandbox, the shim sees to that.
    """
    sandbox = turn.sandbox
    if sandbox.commands or not sandbox.broker.path:
        return {}
    config: Settings = {"allow_login_shell": False, "features.shell_snapshot": False}
    own_path = (owners.set or {}).get("PATH")
    if own_path or owners.inherit == "none":
        folders = [*sandbox.broker.path, own_path or safe_path()]
        config["shell_environment_policy.set.PATH"] = os.pathsep.join(folders)
    return config


def _for_guest(turn: Turn, skills: list[wire.Skill]) -> Settings:
    # Codex itself reads the skill that a message names as `$name`, and no profile stops it.
    folder = turn.workdir.folder.resolve()
    closed = [each for each in skills if not (each.enabled and each.path.is_relative_to(folder))]
    return {
        "skills.config": [{"path": str(each.path), "enabled": False} for each in closed],
        **{f"features.{name}": False for name in _OWNERS_FEATURES},
    }
