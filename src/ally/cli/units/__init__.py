"""What `ally service` writes for systemd and launchd."""
