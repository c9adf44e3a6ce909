"""Why the base branch could not be moved."""

import os
from pathlib import Path

# With less than this, git's writes fail, and it does not always say why.
_NEXT_TO_NOTHING = 64 * 1024


class InTheWay(Exception):
    """The owner has work that is not committed where the merge would write."""

    def __init__(self, checkout: Path, what: str) -> None:
        super().__init__(
            f"Merging would touch work that is not committed in {checkout}. Commit or stash it, "
            f"and merge again. In the way: {what}"
        )


class CheckoutBusy(Exception):
    """The owner's git is in the middle of something."""


class DiskFull(Exception):
    def __init__(self, checkout: Path) -> None:
        super().__init__(
            f"The disk is full, so nothing was merged, and {checkout} is as it was. "
            "Free some space on the machine, and merge again."
        )


class NotMoved(Exception):
    """Anything else went wrong. The message says in what state the checkout is."""


def explain(checkout: Path, error: Exception | str) -> DiskFull | NotMoved:
    """Name the cause of a failure that has changed nothing. Ask before any space is freed."""
    if lacks_space(checkout, error):
        return DiskFull(checkout)
    return NotMoved(f"Nothing was merged, and {checkout} is as it was. {error}")


def lacks_space(checkout: Path, error: Exception | str) -> bool:
    if any(words in str(error).lower() for words in ("no space left", "quota exceeded")):
        return True
    if not checkout.is_dir():
        return False
    disk = os.statvfs(checkout)
    no_inodes = disk.f_files > 0 and disk.f_favail == 0
    return no_inodes or disk.f_bavail * disk.f_frsize < _NEXT_TO_NOTHING
