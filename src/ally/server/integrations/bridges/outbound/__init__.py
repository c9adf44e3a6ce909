"""Sending what happens in Ally to a chat service."""
