"""Scheduled tasks: a frozen brief that an agent is given at set times."""
