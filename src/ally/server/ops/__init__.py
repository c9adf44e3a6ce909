"""For whoever runs the server: the audit log, metrics, retention and backups."""
