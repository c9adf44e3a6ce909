"""Saying something: store a message, then route it."""
