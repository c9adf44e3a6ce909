"""Where an agent's skills, MCP servers and secrets are kept.

The values of secrets lie apart, in a folder that no backup holds. All is read anew for each run, so
a change needs no restart.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import Field

from ally.daemon.core.redaction import spellings_of
from ally.daemon.core.state_files import StoredModel, editing_state, read_state
from ally.daemon.extensions.errors import ExtensionError
from ally.daemon.extensions.mcp_servers import McpServer
from ally.daemon.extensions.skills import SKILL_FILE, Skill, read_skill
from ally.errors import DaemonError
from ally.home import Home
from ally.protocol.extensions import ExtensionNames, SecretName


class Recipients(StoredModel):
    """What gets a secret. A command is a program's path, and the words that a call begins with."""

    mcp_servers: list[str] = Field(default_factory=list)
    commands: list[list[str]] = Field(default_factory=list)


class Declared(StoredModel):
    """All but the skills and the secrets' values.

    `checksums` has, by path, each program that gets a secret, as it was when the owner approved it.
    """

    mcp_servers: dict[str, McpServer] = Field(default_factory=dict)
    secrets: dict[str, Recipients] = Field(default_factory=dict)
    checksums: dict[str, str] = Field(default_factory=dict)

    @property
    def commands(self) -> list[list[str]]:
        return [words for each in self.secrets.values() for words in each.commands]

    def secrets_of_server(self, server: str) -> list[str]:
        return [name for name, each in self.secrets.items() if server in each.mcp_servers]

    def secrets_of_call(self, words: list[str]) -> list[str]:
        return [
            name
            for name, each in self.secrets.items()
            if any(words[: len(command)] == command for command in each.commands)
        ]


class _Values(StoredModel):
    values: dict[str, str] = Field(default_factory=dict, repr=False)


@dataclass(frozen=True)
class Extensions:
    """What one run is given."""

    skills: Sequence[Skill] = ()
    declared: Declared = field(default_factory=Declared)
    values: Mapping[str, str] = field(default_factory=dict, repr=False)

    def values_of(self, secrets: list[str]) -> dict[str, str]:
        if lacking := [name for name in secrets if name not in self.values]:
            raise ExtensionError(
                f"Its secret has no value here. Run `ally agent secret add {lacking[0]}`."
            )
        return {name: self.values[name] for name in secrets}


class ExtensionStore:
    def __init__(self, home: Home, agent_id: str) -> None:
        if not re.fullmatch(r"[\w-]+", agent_id):
            raise ExtensionError(f"{agent_id!r} is not an agent's id.")
        self.skills_folder = home.agents / agent_id / "skills"
        self._declared = home.agents / agent_id / "extensions.json"
        self._values = home.secrets / f"{agent_id}.json"

    def skill_names(self) -> list[str]:
        return sorted(each.parent.name for each in self.skills_folder.glob(f"*/{SKILL_FILE}"))

    def skill(self, name: str) -> Skill:
        file = (self.skills_folder / name).resolve() / SKILL_FILE
        return Skill(name, read_skill(file).description, file)

    def declared(self) -> Declared:
        return read_state(self._declared, Declared)

    def values(self) -> dict[str, str]:
        return read_state(self._values, _Values).values

    def names(self) -> ExtensionNames:
        declared, values = self.declared(), self.values()
        secrets = [
            SecretName(
                name=name,
                mcp_servers=recipients.mcp_servers,
                commands=sorted({Path(words[0]).name for words in recipients.commands}),
                has_value=name in values,
            )
            for name, recipients in sorted(declared.secrets.items())
        ]
        servers = sorted(declared.mcp_servers)
        return ExtensionNames(skills=self.skill_names(), mcp_servers=servers, secrets=secrets)

    @contextmanager
    def editing(self) -> Iterator[tuple[Declared, dict[str, str]]]:
        """Change the declarations and the values. A value that is not declared is erased."""
        with (
            editing_state(self._declared, Declared) as declared,
            editing_state(self._values, _Values) as stored,
        ):
            yield declared, stored.values
            stored.values = {n: v for n, v in stored.values.items() if n in declared.secrets}


def secrets_to_hide(home: Home) -> list[str]:
    """Every agent's secrets, as each may be spelled in output."""
    values: list[str] = []
    for file in home.secrets.glob("*.json"):
        with suppress(DaemonError, OSError):  # Then no run is given them, and it says why.
            values += read_state(file, _Values).values.values()
    return spellings_of(values)
