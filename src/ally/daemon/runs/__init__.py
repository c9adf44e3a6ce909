"""Carrying out runs: each attempt, its workdir's set-up, its tools and its updates."""
