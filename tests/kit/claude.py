"""The pinned Claude Code adapter, in a clean environment that reaches only a scripted model."""

import os
from pathlib import Path

from tests.kit.codex import ENGINES, NODE_FOLDER

SWITCHED_OFF = [
    "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
    "DISABLE_AUTOUPDATER",
    "DISABLE_ERROR_REPORTING",
    "DISABLE_TELEMETRY",
]


def claude_environment(folder, model):
    """The whole environment for a process that runs Claude Code, with its homes in `folder`."""
    claude_home = Path(folder) / ".claude"
    claude_home.mkdir(parents=True, exist_ok=True)
    return {
        "PATH": os.pathsep.join([str(pinned_claude().parent), NODE_FOLDER, "/usr/bin", "/bin"]),
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        "SHELL": "/bin/bash",
        "CLAUDE_CONFIG_DIR": str(claude_home),
        "ANTHROPIC_BASE_URL": model.url.removesuffix("/v1"),
        "ANTHROPIC_API_KEY": "not-a-real-key",
        "CLAUDE_CODE_MAX_RETRIES": "0",
        "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
        **dict.fromkeys(SWITCHED_OFF, "1"),
    }


def pinned_claude():
    program = ENGINES / "claude" / "node_modules" / ".bin" / "claude-agent-acp"
    assert program.exists(), f"{program} is missing. scripts/test installs it."
    return program
