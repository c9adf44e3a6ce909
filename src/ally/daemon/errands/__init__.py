"""Errands: what the server asks of a daemon outside a run."""
