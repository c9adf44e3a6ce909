"""OpenCode in a sealed workdir: no network, no key, and a configuration and database of its own."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from secrets import token_urlsafe
from urllib.parse import urlsplit

from ally.daemon.engines.acp.gate import asks_nobody
from ally.daemon.engines.acp.opening import tool_milliseconds
from ally.daemon.engines.interface import Turn
from ally.daemon.engines.opencode.owners_model import Json, OwnersModel
from ally.daemon.folders import Folder
from ally.daemon.sandbox.bubblewrap import (
    Enclosure,
    helpers,
    installation_of,
    plain_environment,
    sandbox,
)
from ally.daemon.sandbox.doors import doors_to
from ally.daemon.sandbox.model_relay import relaying_model
from ally.daemon.workdirs.interface import Seal
from ally.daemon.workdirs.keyed import checkout_of

_DISABLED = [
    *("AUTOUPDATE", "CLAUDE_CODE", "DEFAULT_PLUGINS", "EMBEDDED_WEB_UI", "EXTERNAL_SKILLS"),
    *("LSP_DOWNLOAD", "MODELS_FETCH", "PROJECT_CONFIG"),
]
# With this lock file and a `node_modules`, it does not try to install its plugin package.
_LOCK = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}


@asynccontextmanager
async def enclosing(
    program: Path, folder: Path, seal: Seal, model: OwnersModel, turn: Turn | None
) -> AsyncIterator[Enclosure]:
    await asyncio.to_thread(_furnish, folder, seal, turn)
    secret = token_urlsafe(32)
    async with relaying_model(model.upstream, secret) as port:
        environment = _environment(seal, _for_this_process(seal, model, port, secret, turn))
        if not seal.sandboxed:
            yield Enclosure([], environment)
            return
        tools = urlsplit(turn.tools.url).port if turn else None
        async with doors_to([port, tools] if tools else [port]) as doors:
            read = [installation_of(program), *helpers(), *doors.read]
            walls = sandbox(folder, seal, network=False, read=read)
            yield Enclosure([*walls, *doors.prefix], environment, doors.inward_port)


def _furnish(folder: Path, seal: Seal, turn: Turn | None) -> None:
    config = Folder(seal.config)
    config.make("opencode/node_modules")
    config.write("opencode/.gitignore", "")
    config.write("opencode/package-lock.json", json.dumps(_LOCK))
    config.write("opencode/opencode.json", json.dumps(_config(folder, seal), indent=2))
    if turn:
        config.write("opencode/AGENTS.md", turn.instructions)


def _config(folder: Path, seal: Seal) -> Json:
    """The last rule that matches wins. Those for `edit` are relative to the git root, or to `/`."""
    top = (None if seal.sandboxed else checkout_of(folder)) or Path("/")
    editable = [seal.scratch / "*", seal.results / "draft.json", seal.results / "result.json"]
    reachable = [f"{path}/*" for path in (*seal.readable, *seal.writable)]
    return {
        "$schema": "https://opencode.ai/config.json",
        **dict.fromkeys(["autoupdate", "snapshot", "lsp", "formatter"], False),
        "share": "disabled",
        "experimental": {"openTelemetry": False, "continue_loop_on_deny": True},
        "skills": {"paths": [str(seal.skills)]},
        "permission": {
            "read": "allow",
            **dict.fromkeys(["webfetch", "websearch", "doom_loop"], "deny"),
            "external_directory": {"*": "deny", **dict.fromkeys(reachable, "allow")},
            "edit": {"*": "deny", **{str(path.relative_to(top)): "allow" for path in editable}},
        },
    }


def _for_this_process(
    seal: Seal, model: OwnersModel, port: int, secret: str, turn: Turn | None
) -> Json:
    """With no sandbox, nothing would hold a shell, so that takes full permission."""
    options = {"baseURL": f"http://127.0.0.1:{port}", "apiKey": secret}
    provider = {"npm": model.package, "options": options, "models": {model.name: model.definition}}
    unasked = "ask" if turn is None else "allow" if asks_nobody(turn) else "deny"
    return {
        "enabled_providers": [model.provider],
        "provider": {model.provider: provider},
        **dict.fromkeys(["model", "small_model"], f"{model.provider}/{model.name}"),
        "permission": {"bash": "allow" if seal.sandboxed else unasked},
        "experimental": {"mcp_timeout": tool_milliseconds(turn.tools)} if turn else {},
    }


def _environment(seal: Seal, config: Json) -> dict[str, str]:
    return {
        **plain_environment(seal, helpers()),
        **{f"OPENCODE_DISABLE_{name}": "1" for name in _DISABLED},
        **{
            f"XDG_{kind}_HOME": str(seal.state / kind.lower())
            for kind in ("DATA", "STATE", "CACHE")
        },
        "XDG_CONFIG_HOME": str(seal.config),
        "OPENCODE_CONFIG_CONTENT": json.dumps(config),
        "OPENCODE_ENABLE_QUESTION_TOOL": "1",
        "OPENCODE_PURE": "1",
        "npm_config_offline": "true",
    }
