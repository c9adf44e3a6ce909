"""Projects: their folders, their `ally.toml`, and what the owner has allowed for each."""
