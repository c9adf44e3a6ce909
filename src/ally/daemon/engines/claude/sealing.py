"""Claude Code in a sealed workdir: no network, no login, and a configuration folder of its own."""

import asyncio
import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from secrets import token_urlsafe

from ally.daemon.core.folders import Folder
from ally.daemon.engines.claude.files import claude_home, read_object
from ally.daemon.engines.claude.owners_login import OwnersLogin
from ally.daemon.engines.interface import Turn
from ally.daemon.hosting.file_view import real
from ally.daemon.hosting.launcher import Launcher, Walls
from ally.daemon.hosting.model_relay import relaying_model
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.sealing import seal_of, sealed_walls, without_network

_KEPT = ("ANTHROPIC_MODEL", "ANTHROPIC_DEFAULT_", "ANTHROPIC_SMALL_", "CLAUDE_CODE_MAX_")
_SWITCHED_OFF = [
    *("DISABLE_AUTOUPDATER", "DISABLE_ERROR_REPORTING", "DISABLE_TELEMETRY"),
    *("CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "CLAUDE_CODE_DISABLE_CLAUDE_MDS"),
    "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL",
]
# Claude Code knows a key that it may use by this many of its last characters.
_KEY_ENDING = 20


@asynccontextmanager
async def sealing(outside: Launcher, policy: Policy, turn: Turn | None) -> AsyncIterator[Walls]:
    """The daemon holds the owner's login, and Claude Code the relay's secret in its place."""
    settings = await asyncio.to_thread(read_object, claude_home() / "settings.json")
    login, secret = await OwnersLogin.find(outside, settings), token_urlsafe(32)
    await asyncio.to_thread(_furnish, policy, secret)
    async with relaying_model(login.upstream, secret) as port:
        variables = {
            **{name: value for name, value in login.variables.items() if name.startswith(_KEPT)},
            **dict.fromkeys(_SWITCHED_OFF, "1"),
            "ANTHROPIC_BASE_URL": f"http://127.0.0.1:{port}",
            "CLAUDE_CONFIG_DIR": str(seal_of(policy).state),
            "ENABLE_CLAUDEAI_MCP_SERVERS": "false",
            "SHELL": "/bin/bash",
            login.variable: secret,
        }
        if model := settings.get("model"):
            variables.setdefault("ANTHROPIC_MODEL", str(model))
        own = [turn.sandbox.outputs] if turn else []
        walls = sealed_walls(policy, outside.program, variables, read=own)
        async with without_network(walls, [port, *([turn.tools.port] if turn else [])]) as closed:
            yield closed


def _furnish(policy: Policy, secret: str) -> None:
    """The last attempt's shell could write here, so no settings are left from it."""
    seal = seal_of(policy)
    permissions = {
        "disableAutoMode": "disable",  # In the terminal, it would have a model judge each command.
        "allow": ["Bash"] * policy.sandboxed,
        # A hook in its settings would be a shell, where the run is to have none.
        "deny": [f"Edit(/{real(seal.state)}/**)", "WebFetch", "WebSearch"],
    }
    # With these answers, its terminal UI goes straight to the session.
    account = {
        "hasCompletedOnboarding": True,
        "customApiKeyResponses": {"approved": [secret[-_KEY_ENDING:]]},
        "projects": {str(real(policy.workdir.folder)): {"hasTrustDialogAccepted": True}},
    }
    Folder(seal.state).write("settings.json", json.dumps({"permissions": permissions}))
    Folder(seal.state).write(".claude.json", json.dumps(account))
    if not os.path.lexists(link := seal.state / "skills"):
        link.symlink_to(seal.skills)
