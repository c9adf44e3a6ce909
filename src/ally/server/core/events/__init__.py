"""The ordered event log of a workspace."""
