"""The shell that OpenCode is given where commands need approval. It runs approved ones only.

OpenCode asks about the commands that it finds in a line, so it runs a line with none, such as
`> file`, unasked. Its own shell would also inherit the password with which approvals are given.
"""

import os
import shlex
import shutil
from pathlib import Path
from uuid import uuid4

_SCRIPT = """\
#!/bin/sh
unset OPENCODE_SERVER_PASSWORD OPENCODE_SERVER_USERNAME OPENCODE_CONFIG_CONTENT
for approved in {folder}/*.approved; do
    if [ "$#" = 2 ] && printf %s "$2" | cmp -s - "$approved"; then
        exec {shell} -c "$2"
    fi
done
echo 'Not run, since nobody was asked about it. Begin the line with "true;" to ask.' >&2
exit 126
"""


class GuardedShell:
    def __init__(self, folder: Path) -> None:
        owners = os.environ.get("SHELL", "")
        real = shutil.which(owners if Path(owners).name == "zsh" else "bash") or "/bin/sh"
        # OpenCode tells the model which shell it has by the program's name.
        self.program = folder / Path(real).name
        script = _SCRIPT.format(folder=shlex.quote(str(folder)), shell=shlex.quote(real))
        self.program.write_text(script)
        self.program.chmod(0o700)

    def permit(self, command: str) -> None:
        self.program.with_name(f"{uuid4().hex}.approved").write_text(command, "utf-8")
