"""The Ally home: the one folder that holds all of an installation's state."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_data_path


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        chosen = os.environ.get("ALLY_HOME")
        return cls(Path(chosen).expanduser().absolute()) if chosen else cls.usual()

    @classmethod
    def usual(cls) -> "Home":
        return cls(user_data_path("ally", appauthor=False).absolute())

    @property
    def server(self) -> Path:
        """The server's database and uploaded files."""
        return self.path / "server"

    @property
    def admin_login(self) -> Path:
        """A `Login` for the first admin, which a server keeps current in its own home."""
        return self.server / "admin.json"

    @property
    def address(self) -> Path:
        """The `NewAddress` at which other devices reach this home's server."""
        return self.server / "address.json"

    @property
    def tailscale(self) -> Path:
        """The entries that `ally phone` has added to `tailscale serve`."""
        return self.path / "tailscale.json"

    @property
    def login(self) -> Path:
        """The `Login` that `ally login` stored."""
        return self.path / "login.json"

    @property
    def service_environment(self) -> Path:
        """The shell's variables that `ally service install` stored. They may hold keys."""
        return self.path / "service-environment.json"

    @property
    def daemon(self) -> Path:
        """This machine's identity, outbox and list of projects."""
        return self.path / "daemon"

    @property
    def daemon_lock(self) -> Path:
        """The lock that is held for as long as a daemon runs here."""
        return self.daemon / "daemon.lock"

    @property
    def outbox(self) -> Path:
        """The daemon's attempts, and the run updates that the server has yet to acknowledge."""
        return self.daemon / "outbox.sqlite"

    @property
    def histories(self) -> Path:
        """The versions of each project's memory, and a copy of it."""
        return self.daemon / "memory"

    @property
    def restored(self) -> Path:
        """What waits for each project of a restored backup. Only a restored home has the folder."""
        return self.daemon / "restored"

    @property
    def starter(self) -> Path:
        """A mark for each workspace that has been given its starter project."""
        return self.path / "starter"

    @property
    def checked_settings(self) -> Path:
        """A mark for each text of an `ally.toml` in which a command has found no mistake."""
        return self.path / "checked-settings"

    @property
    def projects(self) -> Path:
        """The project folders that Ally made itself."""
        return self.path / "projects"

    @property
    def worktrees(self) -> Path:
        """Tasks' git worktrees, by project.

        Many build tools fail under a path with a space, such as that of the usual home on macOS.
        """
        if self.path.parts[-3:-1] == ("Library", "Application Support"):
            return self.path.parents[2] / ".local" / "share" / self.path.name / "worktrees"
        return self.inner_worktrees

    @property
    def inner_worktrees(self) -> Path:
        """The worktrees within the home. On macOS, only those that an earlier release made."""
        return self.path / "worktrees"

    @property
    def sealed(self) -> Path:
        """Sealed workdirs, by project."""
        return self.path / "sealed"

    @property
    def runs(self) -> Path:
        """A private folder for each run under way."""
        return self.path / "runs"

    @property
    def attachments(self) -> Path:
        """The attached files that runs have been given, by session."""
        return self.path / "attachments"

    @property
    def caches(self) -> Path:
        """What package managers keep from run to run, by project and workdir."""
        return self.path / "caches"

    @property
    def agents(self) -> Path:
        """Each agent's own skills and MCP servers, by its id."""
        return self.path / "agents"

    @property
    def secrets(self) -> Path:
        """The values of agents' secrets."""
        return self.path / "secrets"

    @property
    def engines(self) -> Path:
        """What `ally engine install` installed."""
        return self.path / "engines"


def make_private_folder(path: Path) -> Path:
    """Create a folder, and any missing above it, for this OS user alone."""
    if not path.parent.exists():
        make_private_folder(path.parent)
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def write_private_file(path: Path, text: str) -> None:
    """Replace a file in one durable step, with mode 0600."""
    descriptor, draft = tempfile.mkstemp(dir=make_private_folder(path.parent), suffix=".tmp")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    sync_folder(path.parent)


def sync_folder(path: Path) -> None:
    """Make a rename inside this folder survive a power cut."""
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
