"""An agent's skills, MCP servers and secrets, declared as `ally agent` declares them."""

from ally.daemon.extensions.mcp_servers import McpServer
from ally.daemon.extensions.store import ExtensionStore, Recipients
from ally.daemon.hosting.broker.program_check import ProgramCheck

AGENT_ID = "agent"


def program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


class AgentsOwn:
    def __init__(self, home):
        self.store, self._check = ExtensionStore(home, AGENT_ID), ProgramCheck(home)

    def skill(self, name, description, text):
        (file := self.store.skills_folder / name / "SKILL.md").parent.mkdir(parents=True)
        file.write_text(f"---\nname: {name}\ndescription: {description}\n---\n{text}\n")
        return file

    def server(self, name, **definition):
        with self.store.editing() as (declared, _):
            declared.mcp_servers[name] = McpServer(**definition)

    def secret(self, name, value, *, server=None, command=()):
        words = list(map(str, command))
        with self.store.editing() as (declared, values):
            if server:
                declared.secrets[name] = Recipients(mcp_servers=[server])
                declared.checksums |= self._check.checksums_of_server(declared.mcp_servers[server])
            else:
                declared.secrets[name] = Recipients(commands=[words])
                declared.checksums |= self._check.checksums_of_command(words)
            values[name] = value
