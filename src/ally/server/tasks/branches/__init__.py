"""Tasks' git branches: how they relate, and what waits for what."""
