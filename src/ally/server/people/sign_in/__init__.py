"""Signing in and out, by password, link, invite or a terminal's code."""
