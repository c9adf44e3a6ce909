"""Tasks. Whatever happens to one is a message in its discussion, so it passes the one gate."""
