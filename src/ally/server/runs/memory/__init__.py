"""A project's memory, as seen from the server, which keeps none of it: it lies on its machine."""
