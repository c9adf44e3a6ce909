"""The types that cross the wire between the server, its clients and its daemons."""
