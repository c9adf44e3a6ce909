"""Following a run from a terminal."""
