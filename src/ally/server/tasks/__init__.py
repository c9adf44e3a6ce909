"""Tasks, with their branches, delivery, reviews, schedules, hooks and reports.

Whatever happens to a task is a message in its discussion, so it passes the one read gate.
"""
