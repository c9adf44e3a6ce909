"""Runs: their queue, attempts, leases, approvals and transcripts."""
