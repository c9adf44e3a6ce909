"""Machines and their projects."""
