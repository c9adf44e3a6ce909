"""The server: it holds all shared state and makes every access decision."""
