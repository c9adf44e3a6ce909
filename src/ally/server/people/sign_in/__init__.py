"""Signing in and out, by password, link or invite."""
