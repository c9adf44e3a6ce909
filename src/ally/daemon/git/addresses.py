"""Reading a remote's address, in any of the forms that git takes. Pure."""

import re
from dataclasses import dataclass

_URL = re.compile(
    r"(?P<scheme>[a-z+]+)://(?:[^/]*@)?(?P<host>\[[^\]]+\]|[^/:]*)(?P<port>:\d*)?(?P<path>/.*)"
)
_LIKE_SCP = re.compile(r"(?:[^/@]*@)?(?P<host>[^/:]+):(?P<path>.*)")
_REPOSITORY = re.compile(r"(?:^|(?<=[/:]))([^/:]+/[^/:]+?)(?:\.git)?/*$")


@dataclass(frozen=True)
class Address:
    host: str  # Empty for a folder.
    site: str  # Where a browser would find its forge, as far as the address tells.
    repository: str  # `OWNER/NAME`.


def parse_address(url: str) -> Address | None:
    found = _URL.fullmatch(url) or _LIKE_SCP.fullmatch(url)
    parts = found.groupdict("") if found else {"host": "", "path": url}
    if not (named := _REPOSITORY.search(parts["path"])):
        return None
    host = parts["host"].lower()
    if parts.get("scheme") in ("http", "https"):
        above = parts["path"][: named.start()].rstrip("/")
        return Address(host, f"{parts['scheme']}://{host}{parts['port']}{above}", named[1])
    return Address(host, f"https://{host}" if host else "", named[1])


def with_repository(url: str, repository: str) -> str:
    """The address of another repository on the same forge, with the same way to log in."""
    return _REPOSITORY.sub(lambda _: f"{repository}.git", url, count=1)
