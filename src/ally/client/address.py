"""Checking a server's address, and deriving others from it."""

from urllib.parse import urlsplit

from ally.client.errors import ClientError


def server_url(text: str) -> str:
    """Check and normalise a server's address: http or https, with no final slash."""
    url = text.strip().rstrip("/")
    if not _is_server_url(url):
        raise ClientError(
            f"{text!r} is not a server's address. Write it like https://ally.example.com "
            "or http://127.0.0.1:7700."
        )
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}{parts.path}"


def socket_url(url: str, path: str) -> str:
    return "ws" + url.removeprefix("http") + path


def _is_server_url(url: str) -> bool:
    if not url.isprintable() or any(mark in url for mark in " ?#@"):
        return False
    try:
        parts = urlsplit(url)
        host = (parts.hostname or "").encode("idna")
        return parts.scheme in ("http", "https") and bool(host) and parts.port != 0
    except ValueError:
        return False
