"""Asking a machine something outside a run."""
