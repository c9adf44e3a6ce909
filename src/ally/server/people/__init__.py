"""Workspaces, people, and the tokens that say who is acting."""
