"""The daemon, which runs a machine's engines for a server. docs/daemon.md describes it."""
