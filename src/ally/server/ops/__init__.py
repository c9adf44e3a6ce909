"""For whoever runs the server: health checks, metrics, retention and backups."""
