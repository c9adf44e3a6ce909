"""Verbs that span features."""
