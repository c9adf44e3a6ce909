"""The events socket, which sends clients the event log as it grows, and signals."""
