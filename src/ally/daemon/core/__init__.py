"""What all parts of the daemon use: time, errors, files, sockets and calls to the server."""
