"""The commands of `ally.toml`: approving them, and running them in the sandbox."""
