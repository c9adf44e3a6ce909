"""The programs that an engine is given in place of a shell and of bubblewrap.

Both start `stand_in`, which reads its settings and the approved commands from the same folder.
"""

import json
import os
import shlex
import shutil
from fnmatch import translate
from pathlib import Path
from uuid import uuid4

from ally.daemon.hosting import bubblewrap, stand_in
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.private import SECRET_VARIABLES
from ally.daemon.hosting.programs import script_command
from ally.daemon.hosting.view import Access
from ally.home import make_private_folder, write_private_file

# Codex passes over a `bwrap` below the command's folder, which the model chooses. So the stand-in
# is in two places that lie below no folder but `/`: here, and where the real one was.
MOVED = Path("/dev/shm/ally")

_ALL_BUT_BASICS = r"(?!(HOME|LANG|LC_.*|LOGNAME|PATH|SHELL|TERM|TZ|USER|ATTEMPT_MARK_.*)$).*"
# The owner's way to the network, to an agent or to a screen, none of which is in the sandbox.
_OF_NO_USE = r"(?i).*_proxy|SSH_AUTH_SOCK|DBUS_.*|DISPLAY|WAYLAND_DISPLAY|CODEX_SANDBOX_NETWORK.*"
_SHELL = '#!/bin/sh\nexec {stand_in} shell "$@"\n'
# Whatever else calls bubblewrap gets the real one, as does Codex when it only tries it out.
_BWRAP = """\
#!/bin/sh
case " $* " in
*" codex-linux-sandbox "* | *" --sandbox-policy-cwd "*) exec {stand_in} bwrap "$@" ;;
esac
exec {real} "$@"
"""


class Shell:
    def __init__(self, folder: Path, policy: Policy) -> None:
        self._policy = policy
        self.folder = make_private_folder(folder)

    def as_shell(self, *, real: Path | None = None, wraps_lines: bool = False) -> Path:
        """Write the program. Engines tell which shell they have by its name."""
        owners = os.environ.get("SHELL", "")
        usual = shutil.which(owners if Path(owners).name == "zsh" else "bash") or "/bin/sh"
        real = real or Path(usual)
        return self._write(real.name, _SHELL, shell=str(real), wraps_lines=wraps_lines)

    def as_bwrap(self) -> dict[Path, Path]:
        """Write the program, and return the swaps that put it in the real one's place."""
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
        write_private_file(self.folder / f"{uuid4().hex}{stand_in.APPROVED}", approved)

    def _write(self, name: str, script: str, **more: object) -> Path:
        policy = self._policy
        keys = [translate(each) for each in policy.keys]
        secrets = [_ALL_BUT_BASICS] if policy.rights.guest else [SECRET_VARIABLES, _OF_NO_USE]
        settings = {
            **more,
            "bwrap": str(MOVED / "real-bwrap"),
            "sandboxed": policy.sandboxed,
            "writable": [str(path) for path in policy.commands.paths(Access.WRITE)],
            "keys": keys,
            "secrets": [*keys, *secrets],
        }
        (self.folder / stand_in.SETTINGS).write_text(json.dumps(settings))
        command = shlex.join([*script_command(stand_in), str(self.folder)])
        program = self.folder / name
        program.write_text(script.format(stand_in=command, real=settings["bwrap"]))
        program.chmod(0o700)
        return program
