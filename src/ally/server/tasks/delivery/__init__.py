"""Delivery: carrying a task's branch through its check and its review to the base branch."""
