"""Previews: starting and stopping them, and who may look at one."""
