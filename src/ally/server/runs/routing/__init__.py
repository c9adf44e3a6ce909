"""Whom a message wakes."""
