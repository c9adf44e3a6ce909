"""The daemon: runs a machine's engines for a server. docs/daemon.md tells how."""
