"""Codex's own background server, in which its terminal UI runs threads unless told otherwise.

It holds a thread for a minute after the terminal has closed, and cannot be asked to let go.
"""

import asyncio
from contextlib import suppress
from pathlib import Path

import psutil

from ally.daemon.engines.codex.files import codex_folder
from ally.daemon.hosting.launcher import Launcher

RELEASE_SECONDS = 70
LOOK_SECONDS = 0.5

_WITHOUT = "--no-daemon"


async def options_to_avoid(launcher: Launcher, folder: Path) -> list[str]:
    """The options that keep the terminal UI out of it. A Codex with no such server has none."""
    process = await launcher.launch("resume", "--help", folder=folder)
    usage, _ = await process.communicate()
    return [_WITHOUT] if _WITHOUT.encode() in usage else []


async def holds(thread_id: str) -> bool:
    return await asyncio.to_thread(_holder_of, thread_id) is not None


async def wait_for_release(thread_id: str) -> None:
    """Wait while the background server holds a thread, for as long as it would after a terminal."""
    if server := await asyncio.to_thread(_holder_of, thread_id):
        with suppress(TimeoutError):
            async with asyncio.timeout(RELEASE_SECONDS):
                while await asyncio.to_thread(_has_lock, server, thread_id):  # noqa: ASYNC110 - another process
                    await asyncio.sleep(LOOK_SECONDS)


def _holder_of(thread_id: str) -> psutil.Process | None:
    if not (codex_folder() / "app-server-control").exists():
        return None
    for process in psutil.process_iter(["cmdline"]):
        words = process.info["cmdline"] or []
        listens = "app-server" in words and any("unix://" in word for word in words)
        if listens and _has_lock(process, thread_id):
            return process
    return None


def _has_lock(process: psutil.Process, thread_id: str) -> bool:
    with suppress(psutil.Error):
        return any(file.path.endswith(f"/{thread_id}.lock") for file in process.open_files())
    return False
