"""The error of skills, MCP servers and secrets."""

from ally.errors import AllyError


class ExtensionError(AllyError):
    """A skill, an MCP server or a secret cannot be used as it is."""
