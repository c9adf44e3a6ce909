"""Which workdir a run gets, and what the server knows of tasks' branches."""
