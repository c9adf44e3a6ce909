"""Ally: a self-hosted workspace where a team and its coding agents work together."""

__version__ = "0.1.0"
