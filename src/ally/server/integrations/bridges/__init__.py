"""Bridges to chat services. Each service has a package here, and the rest is common to all."""
