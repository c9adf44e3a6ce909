"""Reviews of a task or of code, by a person or an agent."""
