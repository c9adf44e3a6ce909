"""Tasks' git branches: how they relate, what waits for what, and merging or pushing them."""
