"""Chat commands. They cost no tokens, and their answers are for the caller alone."""
