"""The broker, which starts an agent's MCP servers, and the commands that get its secrets.

A run has only stubs. The daemon starts the real programs, where the run cannot look into them.
"""
