"""The forge loop: what follows from issues, checks, reviews and merges on a forge."""
