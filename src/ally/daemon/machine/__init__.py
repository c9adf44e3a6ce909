"""This machine: its identity with each server, its sign-in and its settings."""
