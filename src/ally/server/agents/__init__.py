"""Agents and their settings, and the machines and projects that they run on."""
