"""A typed client for an Ally server. The names in `__all__` are public; the modules are not."""

from ally.client.client import Client
from ally.client.errors import ApiError, ClientError, Unreachable
from ally.client.logins import find_login

__all__ = ["ApiError", "Client", "ClientError", "Unreachable", "find_login"]
