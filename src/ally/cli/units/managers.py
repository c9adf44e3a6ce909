"""systemd and launchd: where each keeps Ally's unit, what it says, and how it is turned on."""

import os
import plistlib
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from platformdirs import user_config_path

from ally.home import Home

LABEL = "team.ally"


class Systemd:
    def __init__(self) -> None:
        self.unit = user_config_path("systemd") / "user" / "ally.service"
        self.files = [self.unit.parent / "default.target.wants" / self.unit.name, self.unit]
        self.turn_on = [
            ["systemctl", "--user", "daemon-reload"],
            ["systemctl", "--user", "enable", "--now", "ally"],
        ]
        self.turn_off = ["systemctl", "--user", "disable", "--now", "ally"]

    def render(self, command: Sequence[str], environment: Mapping[str, str]) -> str:
        return "\n".join(
            [
                "[Unit]",
                "Description=Ally",
                "",
                "[Service]",
                f"ExecStart={' '.join(map(_quoted, command)).replace('$', '$$')}",
                *(f"Environment={_quoted(f'{name}={environment[name]}')}" for name in environment),
                "Restart=on-failure",
                "RestartSec=10",
                "# The daemon ends its engines itself, and reports that.",
                "KillMode=mixed",
                "",
                "[Install]",
                "WantedBy=default.target",
                "",
            ]
        )

    def serves(self, home: Home) -> bool:
        return _quoted(f"ALLY_HOME={home.path}") in self.unit.read_text()


class Launchd:
    def __init__(self) -> None:
        self.unit = Path.home() / "Library" / "LaunchAgents" / f"{LABEL}.plist"
        self.files = [self.unit]
        self.turn_on = [["launchctl", "bootstrap", f"gui/{os.getuid()}", str(self.unit)]]
        self.turn_off = ["launchctl", "bootout", f"gui/{os.getuid()}/{LABEL}"]

    def render(self, command: Sequence[str], environment: Mapping[str, str]) -> str:
        job = {
            "Label": LABEL,
            "ProgramArguments": list(command),
            "EnvironmentVariables": dict(environment),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
        }
        return plistlib.dumps(job).decode()

    def serves(self, home: Home) -> bool:
        variables = plistlib.loads(self.unit.read_bytes()).get("EnvironmentVariables", {})
        return bool(variables.get("ALLY_HOME") == str(home.path))


def service_manager() -> Systemd | Launchd:
    return Launchd() if sys.platform == "darwin" else Systemd()


def _quoted(text: str) -> str:
    escapes = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "%": "%%"}
    return f'"{text.translate(str.maketrans(escapes))}"'
