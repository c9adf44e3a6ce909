"""An agent's extensions, which its machine keeps: its own skills, MCP servers and secrets."""
