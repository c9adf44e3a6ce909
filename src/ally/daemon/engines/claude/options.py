"""The options of a session. They are sent with each start and resume, and none is stored."""

import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ally.daemon.engines.acp.sessions import tool_milliseconds
from ally.daemon.engines.claude.files import claude_folder
from ally.daemon.engines.interface import Turn
from ally.daemon.engines.sandbox_prompt import instructions_for
from ally.daemon.hosting.file_view import ROOT, Access
from ally.daemon.hosting.policy import Confinement, Policy
from ally.protocol.agents import Permission

# On Linux, Claude Code's sandbox is bubblewrap too, and so fails wherever Ally's does.
HAS_OWN_SANDBOX = sys.platform == "darwin"

_TALKING = ["Agent", "AskUserQuestion"]
_READING = ["Glob", "Grep", "Read"]
_WRITING = ["Edit", "NotebookEdit", "Write"]
_RUNNING = ["Bash", "PowerShell", "WebFetch", "WebSearch"]
_OTHERS = [
    *("LSP", "Skill", "ToolSearch"),
    *("ListMcpResourcesTool", "ReadMcpResourceTool", "ReadMcpResourceDirTool"),
]
# Work in a worktree of Claude Code's own, or in the cloud, would never reach the run's branch.
_ELSEWHERE = ["Agent(isolation:worktree)", "Agent(isolation:remote)"]
_WITHIN_THE_TURN = {
    "CLAUDE_CODE_DISABLE_BACKGROUND_TASKS": "1",
    "CLAUDE_CODE_DISABLE_CRON": "1",
    "CLAUDE_CODE_DISABLE_WORKFLOWS": "1",
}
# What Claude Code allows a command in the background, which now has to run in the foreground.
_LONGEST_COMMAND_MS = "7200000"
_RAW_MESSAGES = [
    *({"type": kind} for kind in ("assistant", "user", "rate_limit_event")),
    *(
        {"type": "system", "subtype": kind}
        for kind in ("session_state_changed", "init", "api_retry", "model_fallback")
    ),
]
_HOW_TO_LEAVE = "set `dangerouslyDisableSandbox`. Such a command starts in the workdir"

# No hook or MCP server of the owner's starts for a session that is only read or copied.
ERRAND_SETTINGS = {"claudeCode": {"options": {"settingSources": [], "strictMcpConfig": True}}}


def uses_own_sandbox(policy: Policy) -> bool:
    ordinary = policy.rights.writes and not policy.rights.asks_nobody
    return HAS_OWN_SANDBOX and policy.confinement is Confinement.ENGINE and ordinary


def session_options(turn: Turn, mcp_config: Path, variables: dict[str, str]) -> dict[str, Any]:
    options = {
        # These `variables` beat those in a project's settings, which beat the environment.
        "settings": {**_settings(turn), "env": variables | _WITHIN_THE_TURN},
        "env": {"BASH_MAX_TIMEOUT_MS": os.environ.get("BASH_MAX_TIMEOUT_MS", _LONGEST_COMMAND_MS)},
        "tools": _tools(turn),
        "allowedTools": [f"mcp__{name}" for name in ["ally", *turn.sandbox.broker.auto_approved]],
        "disallowedTools": _ELSEWHERE,
        "promptSuggestions": False,  # Each would cost a call to the model.
        "perTaskStopAffordance": False,  # With it, a cancel spares subagents in the background.
        # Otherwise `@path` in anyone's message attaches that file, with nobody asked.
        "verbatimPrompts": True,
        "extraArgs": {"mcp-config": str(mcp_config), "thinking-display": "summarized"},
    }
    limited = turn.rights.guest or turn.rights.permission is Permission.READ_ONLY
    # A scratch checkout's `.mcp.json` is the work of whoever is under review.
    if limited or turn.workdir.sealed or turn.workdir.is_scratch:
        options["strictMcpConfig"] = True
    if turn.workdir.sealed:
        options["settingSources"] = ["user"]
    return {
        # With a snapshot, a resumed session would keep the instructions that it began with.
        "systemPrompt": {"append": instructions_for(turn, _HOW_TO_LEAVE), "snapshot": False},
        "claudeCode": {"options": options, "emitRawSDKMessages": _RAW_MESSAGES},
    }


def mcp_config(turn: Turn) -> str:
    """The MCP configuration for Ally's tools and the agent's own servers, for a private file.

    Sent over ACP, its secret would end up on a command line.
    """
    tools = turn.tools
    agents = {
        name: {"type": "stdio", "command": program, "args": arguments}
        for name, (program, *arguments) in turn.sandbox.broker.mcp_servers.items()
    }
    server = {
        "type": "http",
        "url": tools.url,
        "headers": {"Authorization": f"Bearer {tools.secret}"},
        "alwaysLoad": True,  # Otherwise the model has to search for the tools.
        "timeout": tool_milliseconds(tools),
    }
    return json.dumps({"mcpServers": {**agents, "ally": server}})


def _tools(turn: Turn) -> list[str]:
    """The built-in tools that the run gets.

    They are named one by one, since a login or a new version adds tools that need a lasting
    process, or Claude Code's own screen: crons, monitors, notifications, plan mode and the like.
    """
    rights, basic = turn.rights, [*_TALKING, *_READING]
    if turn.workdir.sealed:
        runs = turn.sandbox.policy.sandboxed or rights.asks_nobody
        return [*basic, *_WRITING, "Skill", *["Bash"] * runs]
    if rights.permission is Permission.READ_ONLY:
        return [*basic, *["Bash"] * bool(turn.sandbox.commands)]
    return [*basic, *_WRITING, *(["Bash"] if rights.guest else [*_RUNNING, *_OTHERS])]


def _settings(turn: Turn) -> dict[str, Any]:
    """Claude Code's settings for a run, which make it ask before it uses a tool.

    A rule that asks beats the owner's rules that allow, and yields to those that deny. Ally answers
    most of these itself. It is asked about writes even under full permission, since only the
    request shows the diff.
    """
    policy, rights = turn.sandbox.policy, turn.rights
    trusted = rights.asks_nobody and not turn.workdir.sealed
    permissions = {"ask": _WRITING if trusted else _WRITING + _READING + _RUNNING}
    settings: dict[str, Any] = {"permissions": permissions, "sandbox": _sandbox(policy)}
    if policy.confinement is Confinement.ENGINE:
        permissions["deny"] = _read_rules(_deniable(policy, policy.engine.paths(Access.HIDDEN)))
    if not rights.reads_memory:
        settings["autoMemoryEnabled"] = False  # It keeps what it learnt in any conversation.
    if rights.guest:
        settings["claudeMdExcludes"] = [f"{claude_folder()}/**", "**/CLAUDE.local.md"]
    return settings


def _sandbox(policy: Policy) -> dict[str, Any]:
    """The settings of Claude Code's own sandbox.

    The owner's count only where no other sandbox applies.
    """
    if not uses_own_sandbox(policy):
        lifted = {"autoAllowBashIfSandboxed": policy.rights.asks_nobody}
        return {"enabled": False} if policy.sandboxed else lifted
    view = policy.commands
    return {
        "enabled": True,
        "failIfUnavailable": True,
        "autoAllowBashIfSandboxed": False,
        "filesystem": {
            "denyRead": [str(each) for each in view.paths(Access.HIDDEN) if each.exists()],
            "allowRead": [str(each) for each in _opened(policy)],
            "denyWrite": [str(each) for each in policy.protected()],
        },
        "credentials": {
            "envVars": [{"name": name, "mode": "deny"} for name in policy.secret_variables()]
        },
    }


def _opened(policy: Policy) -> list[Path]:
    """What the run may read inside something hidden, such as its worktree in the Ally home."""
    view = policy.commands
    opened = [*view.paths(Access.READ), *view.paths(Access.WRITE)]
    return [each for each in opened if each != ROOT and view.access(each.parent) is Access.HIDDEN]


def _deniable(policy: Policy, hidden: list[Path]) -> list[Path]:
    """The hidden paths that a deny rule can name.

    Such a rule has no exceptions, so a folder that holds something readable is left out.
    """
    opened = _opened(policy)
    return [each for each in hidden if not any(path.is_relative_to(each) for path in opened)]


def _read_rules(paths: Iterable[Path]) -> list[str]:
    """`Read` rules for these paths and all below them. Two slashes begin an absolute path."""
    return [f"Read(/{path}{below})" for path in paths for below in ("", "/**")]
