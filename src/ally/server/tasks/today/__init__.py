"""One person's view over all boards and projects: their inbox with its tasks, and Today."""
