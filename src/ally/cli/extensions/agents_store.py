"""Finding where this machine keeps an agent's skills, MCP servers and secrets."""

from collections.abc import Callable, Collection
from functools import wraps
from pathlib import Path
from typing import Any

from ally.cli.account import signed_in_client
from ally.cli.current_project import agent_option, find_agent, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.daemon.extensions.store import ExtensionStore
from ally.daemon.machine.identity import find_machine
from ally.home import Home


def with_store(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command --agent and --project, and pass it that agent's `ExtensionStore`."""

    @agent_option
    @project_option
    @wraps(command)
    def with_agent(handle: str | None, path: Path | None, **options: Any) -> None:
        home = Home.from_environment()
        with signed_in_client(home) as client:
            agent, machine = find_agent(home, client, path, handle), find_machine(home, client)
        if machine is None or machine.id != agent.machine_id:
            raise CommandError(
                f"@{agent.handle} runs on {agent.machine_name}, which keeps its skills, "
                "MCP servers and secrets. Run this command there."
            )
        command(ExtensionStore(home, agent.id), **options)

    return with_agent


def require_among(name: str, names: Collection[str], kind: str) -> None:
    if name not in names:
        known = ", ".join(sorted(names)) or "none"
        raise CommandError(f"This agent has no {kind} {name}. It has: {known}.", ExitCode.USAGE)
