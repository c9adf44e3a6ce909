"""Hooks: triggers that fire when something is delivered to their secret URL."""
