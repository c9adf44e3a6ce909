"""The link: the daemon's WebSocket to the server, and the frames that pass over it."""
