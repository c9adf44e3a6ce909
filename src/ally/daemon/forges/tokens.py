"""Where the owner's token for a forge comes from."""

import asyncio
import os
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import suppress
from dataclasses import dataclass
from typing import Protocol

from ally.daemon.hosting.processes import engine_environment, find_on_path

GH_SECONDS = 20  # It may be waiting for a locked keyring.


class TokenSource(Protocol):
    async def read(self) -> str:
        """The token, or nothing."""

    def remedy(self) -> str:
        """What to do about one that is missing or refused."""


@dataclass(frozen=True)
class GiteaToken:
    url: str

    async def read(self) -> str:
        return os.environ.get("GITEA_TOKEN", "").strip()

    def remedy(self) -> str:
        return (
            f"Make a token at {self.url}/user/settings/applications that reads `user` and "
            "`organization` and writes `repository` and `issue`. Set GITEA_TOKEN to it, and "
            "restart Ally."
        )


@dataclass(frozen=True)
class GitHubToken:
    host: str

    async def read(self) -> str:
        if gh := find_on_path("gh"):
            return await _output(gh, "auth", "token", "--hostname", self.host)
        return os.environ[name].strip() if (name := self._variable_set()) else ""

    def remedy(self) -> str:
        if name := self._variable_set():  # gh too prefers it to its own login.
            return f"Set {name} to a token that works, and restart Ally."
        login = f"`gh auth login --hostname {self.host}`"
        if find_on_path("gh"):
            return f"Run {login}."
        return f"Install gh and run {login}, or set {self._variables()[0]} and restart Ally."

    def _variables(self) -> tuple[str, str]:
        if is_hosted_by_github(self.host):
            return "GH_TOKEN", "GITHUB_TOKEN"
        return "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"

    def _variable_set(self) -> str | None:
        return next((name for name in self._variables() if os.environ.get(name)), None)


def is_hosted_by_github(host: str) -> bool:
    """Any other host is an Enterprise Server."""
    return host == "github.com" or host.endswith(".ghe.com")


async def _output(*command: str) -> str:
    """What a command prints, or nothing if it fails."""
    with suppress(OSError):  # A timeout is one.
        child = await asyncio.create_subprocess_exec(
            *command, env=engine_environment(os.environ), stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL
        )
        try:
            async with asyncio.timeout(GH_SECONDS):
                output, _ = await child.communicate()
        finally:
            with suppress(ProcessLookupError):
                child.kill()
            await child.wait()
        if child.returncode == 0:
            return output.decode(errors="replace").strip()
    return ""
