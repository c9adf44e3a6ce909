"""Tasks' branches at work: how they relate, what waits for what, and their delivery."""
