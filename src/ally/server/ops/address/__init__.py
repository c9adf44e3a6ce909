"""The address at which other devices reach the server."""
