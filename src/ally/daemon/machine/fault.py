"""Why a daemon that still runs is not at work, for `ally start`, `status` and `doctor` to say."""

import json
import os
from contextlib import suppress
from pathlib import Path

from ally.home import Home, write_private_file

LEAST_FREE_BYTES = 2**20


def find_fault(home: Home) -> str | None:
    return full_disk(home) or _recorded(home)


def full_disk(home: Home) -> str | None:
    """A sentence if the home's disk is full. It is measured, since there is no room to record."""
    with suppress(OSError):
        disk = os.statvfs(home.path)
        free = disk.f_bavail if os.geteuid() else disk.f_bfree  # Some blocks are kept for root.
        no_bytes = disk.f_blocks and free * disk.f_frsize < LEAST_FREE_BYTES
        if no_bytes or (disk.f_files and not disk.f_favail):
            return (
                f"The disk that holds {home.path} is full. Make room there. "
                "If Ally is running, it then carries on by itself."
            )
    return None


def record_fault(home: Home, sentence: str) -> None:
    if sentence != _recorded(home):
        with suppress(OSError):  # The fault may be that nothing can be written.
            fault = {"pid": os.getpid(), "sentence": sentence}
            write_private_file(_path(home), json.dumps(fault, indent=2))


def clear_fault(home: Home) -> None:
    with suppress(OSError):
        _path(home).unlink()


def _recorded(home: Home) -> str | None:
    with suppress(ValueError, OSError):
        match json.loads(_path(home).read_bytes()):
            case {"pid": int(pid), "sentence": str(sentence)} if pid:
                os.kill(pid, 0)  # Raises if that process has ended.
                return sentence
    return None


def _path(home: Home) -> Path:
    return home.daemon / "fault.json"
