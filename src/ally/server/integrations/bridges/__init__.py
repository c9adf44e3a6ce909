"""Bridges to chat services. All here is common to them; each service has a package below."""
