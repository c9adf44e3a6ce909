"""What every area stands on: settings, errors, the database, the event log and HTTP plumbing."""
