"""An agent's extensions: its own skills, MCP servers and secrets. Only names leave its machine."""

from pydantic import Field

from ally.protocol.base import Resource


class SecretName(Resource):
    name: str
    mcp_servers: list[str] = Field(description="The MCP servers that get it.")
    commands: list[str] = Field(description="The names of the programs that get it.")
    has_value: bool = Field(description="False after a restore, since no backup holds a value.")


class ExtensionNames(Resource):
    skills: list[str]
    mcp_servers: list[str]
    secrets: list[SecretName]
