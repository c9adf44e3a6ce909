"""Channels, DMs and threads, and who may read them."""
