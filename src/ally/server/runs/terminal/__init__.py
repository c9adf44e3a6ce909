"""The sessions that an owner runs in a terminal. They stay on their machine, and are only read."""
