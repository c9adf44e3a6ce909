"""The commands in a project's settings. Each runs only once its owner has seen it as it is."""

import asyncio
import os
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import NamedTemporaryFile

from ally.daemon.processes import Family
from ally.daemon.redaction import last_words
from ally.home import Home, write_private_file

OUTPUT_BYTES = 16_000
# A pipe would stay open for as long as anything that the command has left running.
_SHELL = 'exec >>"$1" 2>&1 </dev/null; exec /bin/sh -c "$2"'


@dataclass(frozen=True)
class Command:
    home: Home
    project: Path
    line: str

    @property
    def fingerprint(self) -> str:
        return sha256(os.fsencode(f"{self.project}\0{self.line}")).hexdigest()

    @property
    def approved(self) -> bool:
        return self._mark.exists()

    def approve(self) -> None:
        write_private_file(self._mark, self.line)

    async def run(
        self, family: Family, folder: Path, variables: Mapping[str, str]
    ) -> tuple[bool, str]:
        """Whether it succeeded, and the end of what it printed."""
        with NamedTemporaryFile(prefix="ally-") as output:
            arguments = ("-c", _SHELL, "sh", output.name, self.line)
            process = await family.start(Path("/bin/sh"), *arguments, folder=folder, more=variables)
            status = await process.wait()
            await family.end()
            # The byte to spare shows `last_words` where it cuts.
            output.seek(max(0, output.seek(0, os.SEEK_END) - OUTPUT_BYTES - 1))
            printed = await asyncio.to_thread(output.read)
        return status == 0, last_words(printed, OUTPUT_BYTES)

    @property
    def _mark(self) -> Path:
        return self.home.daemon / "approved" / self.fingerprint
