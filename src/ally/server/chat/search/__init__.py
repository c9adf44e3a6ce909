"""Searching what the caller may read."""
