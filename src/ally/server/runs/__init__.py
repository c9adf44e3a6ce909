"""Runs: what wakes one, its queue, sessions, approvals and transcript, and how it ends."""
