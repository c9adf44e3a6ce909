"""Engines: which ones this machine has, and a driver for each."""
