"""A computer's Tailscale: the stand-in command, and a tailnet that follows what it serves."""

import json
import os
import shlex
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.kit.tunnels import Tunnel

HOST = "laptop.tailnet.test"
URL = f"https://{HOST}"
_PROGRAM = Path(__file__).with_name("fake_tailscale.py")


class FakeTailscale:
    def __init__(self, folder, tunnels):
        folder.mkdir()
        self._file = folder / "state.json"
        empty = {part: {} for part in ("TCP", "Web", "AllowFunnel", "Foreground")}
        ready = {"backend": "Running", "host": HOST, "https": True, "operator": True}
        self._file.write_text(json.dumps(ready | {"serve": empty, "failing": [], "calls": []}))
        command = shlex.join([sys.executable, "-IS", str(_PROGRAM), str(self._file)])
        (program := folder / "tailscale").write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        program.chmod(0o755)
        self.variables = {"PATH": f"{folder}{os.pathsep}{os.defpath}", **tunnels.variables}
        tunnels.finders.append(self._tunnel)

    @property
    def state(self):
        return json.loads(self._file.read_text())

    @property
    def served(self):
        """Each address, with what lies behind it."""
        return {
            site + path: handler["Proxy"]
            for site, web in self.state["serve"]["Web"].items()
            for path, handler in web["Handlers"].items()
        }

    @property
    def changes(self):
        """The commands that it was given, less those that only look."""
        return [call for call in self.state["calls"] if "status --json" not in call]

    def set(self, **fields):
        self._file.write_text(json.dumps(self.state | fields))

    def user_serves(self, port, target, path="/", *, funnel=False):
        with self.editing() as config:
            config["TCP"][str(port)] = {"HTTPS": True}
            web = config["Web"].setdefault(f"{HOST}:{port}", {"Handlers": {}})
            web["Handlers"][path] = {"Proxy": target}
            if funnel:
                config["AllowFunnel"][f"{HOST}:{port}"] = True

    @contextmanager
    def editing(self):
        yield (config := self.state["serve"])
        self.set(serve=config)

    def _tunnel(self, host, port):
        target = self.served.get(f"{host}:{port}/")
        return target and Tunnel(target, adds=[("tailscale-user-login", "lin@example.test")])


@pytest.fixture
def tailscale(tmp_path, tunnels):
    return FakeTailscale(tmp_path / "tailscale", tunnels)
