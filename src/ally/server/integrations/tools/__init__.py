"""The agent tools, served over MCP."""
