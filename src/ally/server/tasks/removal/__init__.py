"""Removing a project, with all that works in it, and bringing it back."""
