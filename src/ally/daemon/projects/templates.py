"""The files that Ally adds to a new project. A file that exists already stays as it is."""

from collections.abc import Iterable

from ally.daemon.core.folders import Folder
from ally.daemon.projects.settings_file import SETTINGS_FILE

# The folders of a project that are its owner's alone.
PRIVATE_FOLDERS = ("memory", ".ally")

AGENTS = """\
# This project's assistant

You are the assistant of this project, and of no other.

- Make the smallest change that does what was asked, and check that it works.
- Answer briefly, in the language that you were asked in.
- If there are documents in `knowledge/`, look there before you ask.
- Ally gives you what you remember. Keep memory out of this file.
"""

SETTINGS = """\
# Ally's settings for this project. The values shown are the defaults.

# Which agent commands talk to, if the project has several. Default: its first.
# agent = "scout"

# How many runs may write in this folder at once. Tasks in git have worktrees of their own.
# writers = 1

[network]
# The hosts that commands reach unasked, such as ["pypi.org", "*.npmjs.org", "localhost:5432"].
# After a change, run `ally project trust`.
allow = []

[memory]
# Whether each day is digested into memory, and from when on the next, by this machine's clock.
nightly = true
digest_at = "03:00"
# Whether the sessions that you run here in an engine's own terminal UI are remembered too, for you
# alone. After a change, run `ally project trust`.
terminal = false
"""

_WORKTREES = """
[worktrees]
# Proposed from this project's files. Each runs in the sandbox, and only once you have approved it.
"""

_IGNORE = "# Memory is private. To keep it in git, delete the lines below, and keep this file.\n"
_OUR_PART = "/.gitignore\n/archive/\n/daily/\n/long-term/\n/ledger.json\n"


def add_templates(folder: Folder, proposed: Iterable[str] = ()) -> None:
    """`proposed` are lines for the `[worktrees]` table of a new `ally.toml`."""
    keep_out_of_git(folder)
    ordinary = Folder(folder.root, private=False)
    if not ordinary.has("knowledge"):
        ordinary.make("knowledge")
    _add(ordinary, "AGENTS.md", AGENTS)
    lines = "".join(f"{line}\n" for line in proposed)
    _add(ordinary, SETTINGS_FILE, SETTINGS + (_WORKTREES + lines if lines else ""))


def keep_out_of_git(folder: Folder) -> None:
    """Make git ignore `.ally/` and memory.

    Each folder gets a `.gitignore` of its own, so the project's needs no change.
    """
    _add(folder, ".ally/.gitignore", "*\n")
    # A project may have a `memory` folder of its own, full of source code.
    _add(folder, "memory/.gitignore", _IGNORE + (_OUR_PART if folder.has("memory") else "*\n"))


def _add(folder: Folder, path: str, text: str) -> None:
    if not folder.has(path):
        folder.write(path, text)
