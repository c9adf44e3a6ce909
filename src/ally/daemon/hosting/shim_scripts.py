"""Writing the scripts that an engine is given in place of a shell and of bubblewrap.

Both start `shim`, which reads its settings and the approved commands from the same folder.
"""

import json
import os
import re
import shlex
from pathlib import Path
from uuid import uuid4

from ally.daemon.hosting import bubblewrap, shim
from ally.daemon.hosting.file_view import Access
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.private import BASIC_VARIABLES, SECRET_VARIABLES, forge_tokens
from ally.daemon.hosting.processes import find_on_path, safe_path
from ally.daemon.hosting.programs import script_command
from ally.home import make_private_folder, write_private_file

# Codex passes over a `bwrap` below the command's folder, which the model chooses. So the shim
# is in two places that lie below no folder but `/`: here, and where the real one was.
MOVED = Path("/dev/shm/ally")

# The owner's way to the network, to an agent or to a screen, none of which is in the sandbox.
_OF_NO_USE = r"(?i:.*_proxy)|SSH_AUTH_SOCK|DBUS_.*|DISPLAY|WAYLAND_DISPLAY|CODEX_SANDBOX_NETWORK.*"
_SHELL = '#!/bin/sh\nexec {shim} shell "$@"\n'
_PREFIX = '#!/bin/sh\nexec {shim} prefix "$@"\n'
# The last argument is the command line. It drops them again, since a profile may export them.
_TOKENLESS = """\
#!/bin/sh
unset {names}
left=$#
for word; do
    shift
    [ $((left -= 1)) = 0 ] && word="unset {names}; $word"
    set -- "$@" "$word"
done
exec {real} "$@"
"""
# Whatever else calls bubblewrap gets the real one, as does Codex when it only tries it out.
_BWRAP = """\
#!/bin/sh
case " $* " in
*" codex-linux-sandbox "* | *" --sandbox-policy-cwd "*) exec {shim} bwrap "$@" ;;
esac
exec {real} "$@"
"""


class ShimScripts:
    def __init__(self, folder: Path, policy: Policy) -> None:
        self._settings = _settings_for(policy)
        self.folder = make_private_folder(folder)

    def put_first_on_path(self, folders: list[str]) -> None:
        self._settings["path"] = [*folders, *_folders_that_engine_lacks()]

    def as_shell(self, *, real: Path | None = None, wraps_lines: bool = False) -> Path:
        """Write the shell script. It has the real shell's name, which engines go by."""
        real = real or _usual_shell()
        self._settings |= {"shell": str(real), "wraps_lines": wraps_lines}
        return self._write(real.name, _SHELL)

    def as_tokenless_shell(self) -> Path | None:
        """Write a shell that only drops the forges' tokens. None if the daemon has none.

        It is for commands that have no sandbox. The engine keeps the tokens, for its own login and
        the owner's MCP servers.
        """
        if not (names := forge_tokens()):
            return None
        real = _usual_shell()
        script = _TOKENLESS.format(names=" ".join(names), real=shlex.quote(str(real)))
        return self._write_program(real.name, script)

    def as_prefix(self, hooks: list[str]) -> Path:
        """Write the script that sends these hooks into the sandbox, and runs any other line."""
        self._settings |= {"prefix": str(self.folder / "prefix"), "hooks": hooks}
        return self._write("prefix", _PREFIX)

    def as_bwrap(self) -> dict[Path, Path]:
        """Write the `bwrap` script, and return the swaps that put it in the real one's place."""
        program, real_one = self._write("bwrap", _BWRAP), Path(bubblewrap.program()).resolve()
        shared_memory = make_private_folder(self.folder / "shm")
        return {
            MOVED.parent: shared_memory,
            MOVED / "bwrap": program,
            MOVED / "real-bwrap": real_one,
            real_one: program,
        }

    def permit(self, line: str, folder: str) -> None:
        """Let this line run outside the sandbox, once."""
        approved = json.dumps({"line": line, "folder": folder})
        write_private_file(self.folder / f"{uuid4().hex}{shim.APPROVED}", approved)

    def _write(self, name: str, script: str) -> Path:
        (self.folder / shim.SETTINGS).write_text(json.dumps(self._settings))
        command = shlex.join([*script_command(shim), str(self.folder)])
        return self._write_program(name, script.format(shim=command, real=self._settings["bwrap"]))

    def _write_program(self, name: str, script: str) -> Path:
        program = self.folder / name
        if not (program.exists() and program.read_text() == script):  # A warm engine may run it.
            program.write_text(script)
            program.chmod(0o700)
        return program


def _usual_shell() -> Path:
    owners = os.environ.get("SHELL", "")
    return Path(find_on_path(owners if Path(owners).name == "zsh" else "bash") or "/bin/sh")


def _settings_for(policy: Policy) -> dict[str, object]:
    keys = list(map(_as_expression, policy.keys))
    basics = "|".join(map(_as_expression, [*BASIC_VARIABLES, "ATTEMPT_MARK_*"]))
    secrets = [f"(?!({basics})$).*"] if policy.rights.guest else [SECRET_VARIABLES, _OF_NO_USE]
    return {
        "bwrap": str(MOVED / "real-bwrap"),
        "prefix": "",
        "sandboxed": policy.sandboxed,
        "writable": [str(path) for path in policy.commands.paths(Access.WRITE)],
        "path": _folders_that_engine_lacks(),
        "keys": keys,
        "secrets": [*keys, *secrets],
    }


def _folders_that_engine_lacks() -> list[str]:
    safe = safe_path().split(os.pathsep)
    return [each for each in os.get_exec_path() if each not in safe]


def _as_expression(pattern: str) -> str:
    return re.escape(pattern).replace(r"\*", ".*")
