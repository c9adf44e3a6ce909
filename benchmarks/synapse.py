"""Synapse as a reference: one process on SQLite, with no federation, presence or rate limits."""

import json
import secrets
import socket
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from benchmarks.servers import Http, sentence
from tests.kit.waiting import until

COMMAND = [Path(__file__).parents[1] / ".cache/synapse/bin/python", "-m", "synapse.app.homeserver"]
UNLIMITED = {"per_second": 1e6, "burst_count": 1_000_000}


class User(Http):
    @classmethod
    def register(cls, url: str, name: str) -> "User":
        body = {
            "username": name,
            "password": secrets.token_hex(),
            "auth": {"type": "m.login.dummy"},
        }
        return cls(url, Http(url).call("POST", "/v3/register", body)["access_token"])

    def send(self, room: str) -> Any:
        path = f"/v3/rooms/{room}/send/m.room.message/{secrets.token_hex(8)}"
        return self.call("PUT", path, {"msgtype": "m.text", "body": sentence()})


@contextmanager
def synapse(home: Path) -> Iterator[str]:
    """Yields the address of its client API."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [*COMMAND, "-c", _write_config(home, port)]
    subprocess.run([*command, "--generate-keys"], env={}, check=True, capture_output=True)
    url = f"http://127.0.0.1:{port}/_matrix/client"

    def answers() -> object:
        with suppress(ConnectionError):
            return Http(url).call("GET", "/versions")
        return None

    with subprocess.Popen(command, cwd=home, env={}, stdout=subprocess.DEVNULL) as process:
        try:
            until(answers, "Synapse to start", 60)
            yield url
        finally:
            process.kill()


def _write_config(home: Path, port: int) -> Path:
    home.mkdir()
    logging = {
        "version": 1,
        "handlers": {"file": {"class": "logging.FileHandler", "filename": f"{home}/log"}},
        "root": {"level": "WARNING", "handlers": ["file"]},
    }
    listener = {"port": port, "bind_addresses": ["127.0.0.1"], "type": "http"}
    config = {
        "server_name": "localhost",
        "listeners": [listener | {"resources": [{"names": ["client"], "compress": False}]}],
        "database": {"name": "sqlite3", "args": {"database": f"{home}/synapse.db"}},
        "log_config": f"{home}/log.yaml",
        "media_store_path": f"{home}/media",
        "signing_key_path": f"{home}/signing.key",
        "macaroon_secret_key": secrets.token_hex(),
        "form_secret": secrets.token_hex(),
        "report_stats": False,
        "trusted_key_servers": [],
        "federation_domain_whitelist": [],
        "send_federation": False,
        "presence": {"enabled": False},
        "enable_registration": True,
        "enable_registration_without_verification": True,
        "bcrypt_rounds": 4,
        **dict.fromkeys(("rc_message", "rc_registration", "rc_room_creation"), UNLIMITED),
        "rc_joins_per_room": UNLIMITED,
        "rc_joins": {"local": UNLIMITED, "remote": UNLIMITED},
        "rc_login": {"address": UNLIMITED, "account": UNLIMITED},
    }
    (home / "log.yaml").write_text(json.dumps(logging))  # JSON is valid YAML.
    (home / "homeserver.yaml").write_text(json.dumps(config))
    return home / "homeserver.yaml"
