"""Starting a session or resuming one by its stored id, and choosing its options."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from typing import Any

from ally.daemon.core.errors import AttemptInterrupted
from ally.daemon.engines.acp import stdio_relay
from ally.daemon.engines.acp.connection import Connection
from ally.daemon.engines.acp.sdk import acp
from ally.daemon.engines.interface import Tools, Turn
from ally.protocol.link.updates import Interruption


class Session:
    def __init__(self, engine: Connection, session_id: str, options: Sequence[Any] | None) -> None:
        self.id = session_id
        self._engine = engine
        self._options = options or []

    def choices(self, category: str) -> list[str]:
        listed = getattr(self._option(category), "options", [])
        return [each.value for entry in listed for each in getattr(entry, "options", [entry])]

    def chosen(self, category: str) -> str | None:
        return getattr(self._option(category), "current_value", None)

    async def choose(self, category: str, value: str) -> None:
        option = self._option(category)
        if option.current_value != value:
            call = self._engine.agent.set_config_option(option.id, self.id, value)
            self._options = (await self._engine.request(call)).config_options

    def _option(self, category: str) -> Any:
        return next((option for option in self._options if option.category == category), None)


async def open_session(engine: Connection, turn: Turn, settings: dict[str, Any]) -> Session:
    given: dict[str, Any] = {"cwd": str(turn.workdir.folder), **settings}
    # An engine may list Ally's tools before it answers, and that may have to wait out an outage.
    patience = turn.tools.patience_seconds
    if (stored := turn.engine_session_id) is None:
        new = await engine.request(engine.agent.new_session(**given), patience)
        return Session(engine, new.session_id, new.config_options)
    opened: acp.schema.ResumeSessionResponse | acp.LoadSessionResponse
    if engine.session_capabilities.resume:
        opened = await engine.request(engine.agent.resume_session(stored, **given), patience)
    elif engine.can.load_session:
        loading = engine.agent.load_session(session_id=stored, **given)
        opened = await engine.request(loading, patience)
    else:
        raise AttemptInterrupted(Interruption.SESSION_LOST, f"{engine.name} cannot resume.")
    return Session(engine, stored, opened.config_options)


def tool_milliseconds(tools: Tools) -> int:
    return int(tools.timeout_seconds * 1000)


def agents_servers(turn: Turn) -> list[acp.schema.McpServerStdio]:
    return [
        acp.schema.McpServerStdio(name=name, command=program, args=arguments, env=[])
        for name, (program, *arguments) in turn.sandbox.broker.mcp_servers.items()
    ]


def ally_server(
    engine: Connection, tools: Tools
) -> acp.schema.HttpMcpServer | acp.schema.McpServerStdio:
    if engine.can.mcp_capabilities and engine.can.mcp_capabilities.http:
        header = acp.schema.HttpHeader(name="Authorization", value=f"Bearer {tools.secret}")
        return acp.schema.HttpMcpServer(type="http", name="ally", url=tools.url, headers=[header])
    variables = {stdio_relay.URL_VARIABLE: tools.url, stdio_relay.SECRET_VARIABLE: tools.secret}
    return acp.schema.McpServerStdio(
        name="ally",
        command=sys.executable,
        args=["-P", "-m", stdio_relay.__name__],  # Without -P, it would import from the workdir.
        env=[acp.schema.EnvVariable(name=name, value=value) for name, value in variables.items()],
    )
