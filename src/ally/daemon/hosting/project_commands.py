"""Running the shell commands that `ally.toml` names, once the owner has approved them."""

import asyncio
import os
from collections.abc import Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from ally.daemon.core.redaction import output_tail
from ally.daemon.hosting.launcher import Launcher
from ally.home import Home, write_private_file

OUTPUT_BYTES = 16_000
# A pipe would stay open for as long as anything that the command has left running.
_SHELL = 'exec >>"$1" 2>&1 </dev/null; exec "$2" -c "$3"'
SYSTEM_SHELL = Path("/bin/sh")


@dataclass(frozen=True)
class ProjectCommand:
    """A shell command from `ally.toml`, which is approved by its exact text.

    An approval for set-up, which runs in the sandbox, covers no other use.
    """

    home: Home
    project: Path
    line: str
    sets_up: bool = False

    @property
    def fingerprint(self) -> str:
        purpose = "\0setup" if self.sets_up else ""
        return sha256(os.fsencode(f"{self.project}\0{self.line}{purpose}")).hexdigest()

    @property
    def approved(self) -> bool:
        return self._mark.exists() or replace(self, sets_up=False)._mark.exists()

    def approve(self) -> None:
        write_private_file(self._mark, self.line)

    async def run(
        self,
        shell: Launcher,
        folder: Path,
        variables: Mapping[str, str],
        scratch: Path | None = None,
    ) -> tuple[bool, str]:
        """Run the command.

        Return whether it succeeded, and the end of its output. The output is kept in `scratch`
        meanwhile.
        """
        with NamedTemporaryFile(prefix="ally-", dir=scratch) as output:
            outer = replace(shell, program=SYSTEM_SHELL).setting(variables)
            arguments = ("-c", _SHELL, "sh", output.name, str(shell.program), self.line)
            status = await (await outer.launch(*arguments, folder=folder)).wait()
            await shell.processes.end()
            # The byte to spare shows `output_tail` where it cuts.
            output.seek(max(0, output.seek(0, os.SEEK_END) - OUTPUT_BYTES - 1))
            printed = await asyncio.to_thread(output.read)
        return status == 0, output_tail(printed, OUTPUT_BYTES)

    @property
    def _mark(self) -> Path:
        return self.home.daemon / "approved" / self.fingerprint
