"""Previews: dev servers that the daemon supervises, and the pipes by which they are reached."""
