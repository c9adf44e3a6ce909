"""Sending the files that a run names by path, which the server cannot read.

Only what the run's own commands may read goes. Otherwise a tool call would be a way round the
sandbox.
"""

import asyncio
import os
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.core.redaction import Redactor
from ally.daemon.core.server_client import ServerClient
from ally.daemon.hosting.file_view import Access, real
from ally.daemon.hosting.policy import Policy
from ally.daemon.projects.templates import PRIVATE_FOLDERS
from ally.daemon.runs.uploads import upload
from ally.protocol.messages import MOST_FILES


@dataclass(frozen=True)
class OutgoingFiles:
    """Uploads from a run's workdir, its `temporary` folder and its attachments."""

    client: ServerClient
    policy: Policy
    temporary: Path
    redactor: Redactor
    max_bytes: int

    async def upload(self, paths: object) -> list[str]:
        """Upload files and return their ids, or raise `FileRefused`."""
        if self.policy.workdir.sealed:
            raise FileRefused("Only its two results leave a sealed workdir.")
        if not (isinstance(paths, list) and all(isinstance(each, str) for each in paths)):
            raise FileRefused("`files` is a list of paths.")
        if len(paths) > MOST_FILES:
            raise FileRefused(f"A message takes {MOST_FILES} files. Zip them first.")
        return [await self._upload(path) for path in dict.fromkeys(paths)]

    async def _upload(self, path: str) -> str:
        try:
            content = await asyncio.to_thread(self._read, path)
        except (OSError, ValueError) as error:
            raise FileRefused(f"{path} cannot be read. {error}") from None
        return await upload(self.client, self.redactor.text(Path(path).name), content)

    def _read(self, path: str) -> bytes:
        root, inner = self._locate(path)
        whole, folder = root / inner, real(self.policy.workdir.folder)
        top = whole.relative_to(folder).parts[0] if folder in whole.parents else ""
        if top.casefold() in PRIVATE_FOLDERS:
            raise FileRefused(f"Nothing in {top}/ is sent.")
        if self.policy.commands.access(whole) < Access.READ:
            raise FileRefused(f"{path} is hidden from this run.")
        if whole.is_dir() and not whole.is_symlink():
            raise FileRefused(f"{path} is a folder. Name its files, or zip it first.")
        if (content := Folder(root).read(str(inner), self.max_bytes)) is None:
            raise FileRefused(f"There is no {path} in {folder}.")
        if self.redactor.finds(content):
            raise FileRefused(f"{path} holds a key or a token. Send a copy without it.")
        return content

    def _locate(self, path: str) -> tuple[Path, Path]:
        """Split a path into the folder that it may be sent from, and the rest."""
        workdir = self.policy.workdir
        whole = Path(os.path.normpath(workdir.folder / path))
        own = [workdir.top, self.temporary, *self.policy.attachments]
        roots = {named: real(each) for each in own for named in (each, real(each))}
        if self.policy.sandboxes_commands:
            roots[Path("/tmp")] = self.temporary
        for named, root in roots.items():
            if whole.is_relative_to(named):
                return root, whole.relative_to(named)
        raise FileRefused(f"{path} is not in your workdir. Copy it to {self.temporary} first.")
