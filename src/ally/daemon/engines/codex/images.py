"""Letting a thread's commands read the images that it generates, to copy them into the project."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ally.daemon.engines.codex.files import codex_folder
from ally.daemon.hosting.command_sandbox import CommandSandbox


@asynccontextmanager
async def images_readable(commands: CommandSandbox | None, thread_id: str) -> AsyncIterator[None]:
    """Codex saves them in its own folder, which is hidden, and gives the model that path."""
    if commands is None:
        yield
        return
    folder = codex_folder() / "generated_images" / thread_id
    folder.mkdir(parents=True, exist_ok=True)
    commands.let_read(folder)
    await commands.stop_all()  # A check of the shim may have started the sandbox.
    try:
        yield
    finally:
        with suppress(OSError):  # It holds images.
            folder.rmdir()
