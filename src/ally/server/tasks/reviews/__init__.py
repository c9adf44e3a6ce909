"""Independent review by an agent."""
