"""The options of a session. They are sent with each start and resume, and none is stored."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ally.daemon.engines.acp.gate import asks_nobody
from ally.daemon.engines.acp.opening import tool_milliseconds
from ally.daemon.engines.interface import Tools, Turn
from ally.protocol.agents import Permission

_READING = ["Agent", "AskUserQuestion", "Glob", "Grep", "Read"]
_WRITING = ["Edit", "NotebookEdit", "Write"]
_RUNNING = ["Bash", "Monitor", "PowerShell", "WebFetch", "WebSearch", "EnterWorktree"]
# Leaving plan mode changes the permission mode, which is Ally's to set.
_NEVER = ["EnterPlanMode", "ExitPlanMode"]
_RAW_MESSAGES = [
    *({"type": kind} for kind in ("assistant", "user", "rate_limit_event")),
    {"type": "system", "subtype": "session_state_changed"},
]

# No hook or MCP server of the owner's starts for a session that is only read or copied.
ERRAND_SETTINGS = {"claudeCode": {"options": {"settingSources": [], "strictMcpConfig": True}}}


def claude_home() -> Path:
    return Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")


def session_options(turn: Turn, mcp_config: Path) -> dict[str, Any]:
    """A rule that asks beats the owner's rules that allow, and yields to those that deny."""
    trusted = asks_nobody(turn)
    settings: dict[str, Any] = {
        # Even with full permission, since the moment of asking is the one that shows the diff.
        "permissions": {"ask": _WRITING if trusted else _WRITING + _RUNNING},
        "sandbox": {"autoAllowBashIfSandboxed": trusted},
    }
    options = {
        "settings": settings,
        "allowedTools": ["mcp__ally"],
        "disallowedTools": _NEVER,
        "promptSuggestions": False,  # Each would cost a call to the model.
        "perTaskStopAffordance": False,  # With it, a cancel spares subagents in the background.
        # Otherwise `@path` in anyone's message attaches that file, with nobody asked.
        "verbatimPrompts": True,
        "extraArgs": {"mcp-config": str(mcp_config)},
    }
    if turn.permission is Permission.READ_ONLY:
        options |= {"tools": _READING, "strictMcpConfig": True}
    elif turn.guest:
        options |= {"tools": [*_READING, *_WRITING, "Bash"], "strictMcpConfig": True}
    if turn.guest:
        settings["autoMemoryEnabled"] = False
        # It would read its records of the owner's sessions unasked, and their commands' output.
        records = [claude_home().absolute(), Path("/**", f"claude-{os.getuid()}")]
        settings["permissions"]["ask"] += _reading(records)
    if turn.guest or turn.permission is Permission.READ_ONLY:
        settings["permissions"]["deny"] = _reading(turn.credentials)
    return {
        # With a snapshot, a resumed session would keep the instructions that it began with.
        "systemPrompt": {"append": turn.instructions, "snapshot": False},
        "claudeCode": {"options": options, "emitRawSDKMessages": _RAW_MESSAGES},
    }


def mcp_config(tools: Tools) -> str:
    """For a private file. Sent over ACP, the secret would end up on a command line."""
    server = {
        "type": "http",
        "url": tools.url,
        "headers": {"Authorization": f"Bearer {tools.secret}"},
        "alwaysLoad": True,  # Otherwise the model has to search for the tools.
        "timeout": tool_milliseconds(tools),
    }
    return json.dumps({"mcpServers": {"ally": server}})


def _reading(paths: Iterable[Path]) -> list[str]:
    """Rules for each, and for all below it. Two slashes begin an absolute path."""
    return [f"Read(/{path}{below})" for path in paths for below in ("", "/**")]
