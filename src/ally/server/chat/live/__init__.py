"""Open sockets: the log as it grows, and signals."""
