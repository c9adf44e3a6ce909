"""What every feature stands on: settings, errors, limits, and the database."""
