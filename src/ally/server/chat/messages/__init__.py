"""Storing messages, and the one gate through which they are read."""
