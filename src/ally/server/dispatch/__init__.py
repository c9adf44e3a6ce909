"""The server's end of the daemon link: starting attempts, and applying what daemons send back."""
