"""All of OpenCode's environment and configuration that is Ally's.

It is laid over the owner's own through the environment, so no file of theirs changes.
"""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_urlsafe
from typing import Any

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.acp.sessions import tool_milliseconds
from ally.daemon.engines.interface import Turn
from ally.daemon.engines.opencode.files import long_outputs
from ally.protocol.agents import Permission
from ally.protocol.runs import Failure

USER = "opencode"
BUILT_IN_AGENTS = ("build", "plan", "general", "explore", "compaction", "title", "summary")


@dataclass(frozen=True)
class Settings:
    """The settings for one start of OpenCode.

    `agents` have rules of their own that would beat Ally's. `servers` are switched off.
    """

    turn: Turn | None = None
    instructions: Path | None = None
    shell: Path | None = None
    agents: Sequence[str] = ()
    servers: Sequence[str] = ()
    password: str = field(default_factory=lambda: token_urlsafe(32), repr=False)

    def environment(self) -> dict[str, str]:
        """The variables to start OpenCode with.

        They set a password, without which any program on this machine could drive OpenCode over
        HTTP.
        """
        environment = {"OPENCODE_SERVER_USERNAME": USER, "OPENCODE_SERVER_PASSWORD": self.password}
        if self.turn:
            environment["OPENCODE_ENABLE_QUESTION_TOOL"] = "1"
            # A subagent in the background would be ended with the turn, and never report.
            environment["OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS"] = "false"
            # It would hide Ally's tools behind one that runs scripts.
            environment["OPENCODE_EXPERIMENTAL_CODE_MODE"] = "false"
            environment["OPENCODE_CONFIG_CONTENT"] = json.dumps(
                _merged(_inherited_config(), self._config(self.turn))
            )
        return environment

    def _config(self, turn: Turn) -> dict[str, Any]:
        rules = rules_for(turn)
        # Only this very rule keeps an agent out of them.
        outputs = {"external_directory": {str(long_outputs() / "*"): "deny"}}
        agents_rules = {**(outputs if closes_long_outputs(turn) else {}), **rules}
        # A formatter or a language server would run the workdir's code, outside the sandbox.
        held = {"formatter": False, "lsp": False}
        return {
            **({"shell": str(self.shell)} if self.shell else {}),
            **({} if turn.rights.asks_nobody else held),
            "instructions": [str(self.instructions)],
            "permission": rules,
            "agent": {name: {"permission": agents_rules} for name in self.agents},
            "mcp": {name: {"enabled": False} for name in self.servers},
            "experimental": {
                "continue_loop_on_deny": True,
                "mcp_timeout": tool_milliseconds(turn.tools),
            },
        }


def closes_long_outputs(turn: Turn) -> bool:
    """Whether the run must be kept from the folder with all sessions' long outputs.

    That is so for a guest with no sandbox.
    """
    return turn.rights.guest and not turn.sandbox.policy.sandboxed


def rules_for(turn: Turn) -> dict[str, str]:
    """Ally's permission rules for a run.

    The last rule that matches wins, and a key that the owner has too keeps its earlier place. So
    these keys are wildcards that nobody else would write. `*_*` is any MCP server's tool.
    """
    rights = turn.rights
    if rights.asks_nobody:
        # The moment of asking is the one that shows the diff.
        return {"edit**": "ask", "ally_**": "allow"}
    reads_only = rights.permission is Permission.READ_ONLY
    return {
        "bash**": "deny" if reads_only and turn.sandbox.commands is None else "ask",
        **dict.fromkeys(["edit**", "web**"], "deny" if reads_only else "ask"),
        "**_**": "deny" if reads_only or rights.guest else "ask",
        **{f"{name}_**": "allow" for name in turn.sandbox.broker.auto_approved},
        # Ally answers these itself. OpenCode would follow a symlink out of the workdir.
        **dict.fromkeys(["read**", "grep**", "glob**", "list**", "external_directory**"], "ask"),
        "doom_loop**": "ask",
        "ally_**": "allow",
    }


def _inherited_config() -> dict[str, Any]:
    try:
        return dict(json.loads(os.environ.get("OPENCODE_CONFIG_CONTENT") or "{}"))
    except (TypeError, ValueError):
        detail = "OPENCODE_CONFIG_CONTENT in the daemon's environment is not a plain JSON object."
        raise AttemptFailed(Failure.ENGINE_ERROR, detail) from None


def _merged(under: Any, over: Any) -> Any:
    if isinstance(under, dict) and isinstance(over, dict):
        return under | {key: _merged(under.get(key), value) for key, value in over.items()}
    return under + over if isinstance(under, list) and isinstance(over, list) else over
