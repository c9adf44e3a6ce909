"""Running the `tailscale` command, and naming the remedy when it cannot serve."""

import os
import shutil
import subprocess
from dataclasses import dataclass
from typing import Self, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from ally.cli.errors import CommandError
from ally.cli.reaching.serve_config import Entry, ServeConfig

T = TypeVar("T")

MAC_APP = "/Applications/Tailscale.app/Contents/MacOS/Tailscale"  # It is on no PATH.
PATIENCE_SECONDS = 30

_NOT_RUNNING = {
    "Stopped": "Tailscale is stopped. Connect it with `tailscale up`",
    "NeedsLogin": "Tailscale is logged out. Log in with `tailscale up`",
    "NeedsMachineAuth": "This computer waits to be let into the tailnet. Have its admin approve it",
}


class _Node(BaseModel):
    name: str = Field("", alias="DNSName")


class _Status(BaseModel):
    state: str = Field(alias="BackendState")
    node: _Node | None = Field(None, alias="Self")
    certified: list[str] | None = Field(None, alias="CertDomains")


@dataclass(frozen=True)
class Tailscale:
    """A Tailscale that is connected. `host` is this computer's name in its tailnet."""

    program: str
    host: str
    has_https: bool

    @classmethod
    def connected(cls) -> Self:
        if (program := shutil.which("tailscale") or shutil.which(MAC_APP)) is None:
            raise CommandError(
                "Tailscale is not installed. Install it here and on your phone, from "
                "https://tailscale.com/download, and run this again. Or start any tunnel or "
                "proxy to Ally, and give its address: `ally phone --url https://...`."
            )
        status = _parse(TypeAdapter(_Status), _run(program, "status", "--json", "--peers=false"))
        if status.state != "Running":
            unready = f"Tailscale is not connected yet ({status.state}). See `tailscale status`"
            raise CommandError(f"{_NOT_RUNNING.get(status.state, unready)}, and run this again.")
        host = status.node.name.removesuffix(".") if status.node else ""
        return cls(program, host, has_https=host in (status.certified or []))

    def check_https(self) -> None:
        """Without HTTPS, `tailscale serve` waits for a browser, or exits 0 having done nothing."""
        if not self.has_https:
            raise CommandError(
                "Your tailnet has no HTTPS certificates. Turn on MagicDNS and HTTPS Certificates "
                "at https://login.tailscale.com/admin/dns, and run this again."
            )

    def config(self) -> ServeConfig:
        printed = _run(self.program, "serve", "status", "--json")
        return _parse(TypeAdapter[ServeConfig | None](ServeConfig | None), printed) or ServeConfig()

    def add(self, entry: Entry) -> None:
        _run(self.program, *adding(entry))

    def remove(self, entry: Entry) -> None:
        # With no path, it would also remove whatever else is on that port.
        _run(self.program, "serve", f"--https={entry.port}", "--set-path=/", "off")


def adding(entry: Entry) -> list[str]:
    return ["serve", "--bg", f"--https={entry.port}", entry.target]


def _run(program: str, *arguments: str) -> str:
    command = f"`tailscale {' '.join(arguments)}`"
    try:
        done = subprocess.run(
            [program, *arguments],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env={**os.environ, "TAILSCALE_BE_CLI": "1"},  # Or the Mac's app may open its window.
            timeout=PATIENCE_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise CommandError(f"{command} did not end. Run it yourself, to see why.") from None
    if done.returncode == 0:
        return done.stdout
    said = (done.stderr.strip() or done.stdout.strip()).partition("\n")[0]
    if "access denied" in done.stderr.lower():
        raise CommandError(
            "Tailscale lets only root and its operator change what is served. Run "
            "`sudo tailscale set --operator=$USER` once, and then run this again."
        )
    if "failed to connect to local" in done.stderr.lower():
        raise CommandError(
            "Tailscale's service is not running. Open its app, or run "
            "`sudo systemctl start tailscaled`, and then run this again."
        )
    raise CommandError(f"{command} failed: {said}\nUpdate Tailscale, or run that yourself.")


def _parse(shape: TypeAdapter[T], printed: str) -> T:
    try:
        return shape.validate_json(printed)
    except ValidationError:
        raise CommandError(
            "Ally cannot read what this version of Tailscale prints. Update both, or run "
            "`tailscale serve` yourself and give its address in --url."
        ) from None
