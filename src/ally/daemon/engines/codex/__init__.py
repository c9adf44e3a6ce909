"""Codex, driven through `codex app-server`, with a process of its own for each attempt."""
