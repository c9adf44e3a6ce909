"""The sandbox of a sealed run, and the few ways through it."""
