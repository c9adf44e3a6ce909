"""The subagents of a session, as a tree that can only be read."""
