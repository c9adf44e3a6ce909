"""What all routes share: routers, guards, error bodies, sockets and the web app's files."""
