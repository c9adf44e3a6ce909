"""What a backup says of its machine, and of each of that machine's projects."""

from pathlib import Path

from pydantic import Field

from ally.daemon.core.state_files import StoredModel, read_state
from ally.home import Home, write_private_file
from ally.protocol.allowances import SettingName

MACHINE, HOME = "machine.json", "home"


class SavedMachine(StoredModel):
    name: str = ""
    home: Path = Path()
    user_folder: Path = Path()


class SavedBranches(StoredModel):
    """Ally's refs in a repository. A bundle has the commits that the base's remote lacks."""

    refs: dict[str, str]
    base: str
    base_tip: str
    whole: bool  # Whether the bundle has the whole history, as there was no remote.

    @property
    def of_tasks(self) -> list[str]:
        return [ref for ref in self.refs if ref.startswith("refs/heads/")]


class SavedProject(StoredModel):
    ids: list[str] = Field([])
    folder: Path = Path()
    in_home: Path | None = None  # Its path there, if it lies in the home.
    registered: bool = True  # If not, the daemon made it.
    repository: str | None = None
    subfolder: str = ""  # Its path within its checkout.
    branches: SavedBranches | None = None
    approved: list[tuple[SettingName, str]] = Field([])
    files: dict[str, str] = Field({})  # Its rules and settings, where git does not have them.

    @property
    def name(self) -> str:
        return self.folder.name

    def bundle(self, home: Home) -> Path:
        return home.restored / f"{self.ids[0]}.bundle"

    def write(self, home: Home) -> None:
        write_private_file(self._path(home), self.model_dump_json(indent=2))

    def remove(self, home: Home) -> None:
        self._path(home).unlink()
        self.bundle(home).unlink(missing_ok=True)

    def _path(self, home: Home) -> Path:
        return home.restored / f"{self.ids[0]}.json"


def awaited_projects(home: Home) -> list[SavedProject]:
    """The projects of a restored backup whose folders are yet to be found."""
    return [read_state(path, SavedProject) for path in sorted(home.restored.glob("*.json"))]
