"""Sessions: what an agent's engine remembers of a conversation from one run to the next."""
