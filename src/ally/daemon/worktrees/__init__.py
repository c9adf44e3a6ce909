"""Worktrees: a task's own branch and files, and how its commits reach others."""
