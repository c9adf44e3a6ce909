"""The way to a project's memory, which lies on its machine. The server keeps none of it."""
