"""Workspaces and their members, signing in, tokens, and the audit log."""
