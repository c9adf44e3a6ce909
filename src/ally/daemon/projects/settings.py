"""A project's settings file, `ally.toml`."""

import os
import re
import tomllib
from datetime import time
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    field_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.core.hosts import Host
from ally.daemon.projects.settings_file import SETTINGS_FILE as SETTINGS_FILE
from ally.daemon.projects.settings_file import read_settings_text
from ally.protocol.forges import ForgeKind

DEFAULT_PULL_REQUEST = (
    'gh pr create --head="$ALLY_HEAD" --base="$ALLY_BASE" --title="$ALLY_TITLE" --body="$ALLY_BODY"'
)


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class MemorySettings(_Table):
    nightly: bool = True
    digest_at: time = time(3)
    terminal: bool = False

    @field_validator("digest_at", mode="before")
    @classmethod
    def _parse_time(cls, given: object) -> object:
        """Parse a time such as "3:00".

        Pydantic would refuse that, and take a number for seconds after midnight.
        """
        if isinstance(given, time):
            return given
        if re.fullmatch(r"([01]?[0-9]|2[0-3])(:[0-5][0-9]){1,2}", str(given)):
            return time(*map(int, str(given).split(":")))  # type: ignore[arg-type]
        raise PydanticCustomError("clock_time", 'Write it like "03:00"')


def _path_in_project(given: str) -> str:
    path = PurePosixPath(_folder(given))
    if path.is_absolute() or not path.parts or ".." in path.parts or given.startswith("~/"):
        raise _refusal(given, 'a path inside the project. Write one like ".env" or "config/local"')
    return str(path)


def _command(given: str) -> str:
    if "\0" in given:
        raise _refusal(given, "a command, since it has a null character")
    return given


_Command = Annotated[str, AfterValidator(_command)]


class WorktreeSettings(_Table):
    base: str | None = None
    copies: list[Annotated[str, AfterValidator(_path_in_project)]] = Field([], alias="copy")
    setup: _Command = ""
    check: _Command = ""
    check_minutes: float = Field(30, gt=0, le=1440)
    preview: _Command = ""
    teardown: _Command = ""
    pull_request: _Command = DEFAULT_PULL_REQUEST

    @property
    def runs_unattended(self) -> bool:
        """Whether there is a sandboxed command that runs outside any run."""
        return bool(self.check or self.preview or self.teardown)


def _folder(given: str) -> str:
    if not re.fullmatch(r"[^\x00-\x1f]+", given):
        raise _refusal(given, 'a folder. Write one like "~/data" or "/srv/data"')
    try:
        os.fsencode(given)
    except UnicodeEncodeError:
        raise _refusal(given, "a name that this locale can spell. Set LANG=C.UTF-8") from None
    return given


def _refusal(given: str, wanted: str) -> PydanticCustomError:
    return PydanticCustomError("value", "{said}", {"said": f"{given!r} is not {wanted}"})


def _host_pattern(given: str) -> str:
    try:
        return str(Host.parse(given, wildcard=True))
    except ValueError:
        wanted = 'a host. Write one like "pypi.org", "*.example.com" or "localhost:5432"'
        raise _refusal(given, wanted) from None


class NetworkSettings(_Table):
    allow: list[Annotated[str, AfterValidator(_host_pattern)]] = []


class SealedSettings(_Table):
    inputs: list[Annotated[str, AfterValidator(_folder)]] = []


def _address(given: str) -> str:
    if not re.fullmatch(r"https?://[^\s/@?#]+(/[^\s?#]*)?", given):
        raise _refusal(given, 'a forge\'s address. Write one like "https://git.example.com"')
    return given.rstrip("/")


_Account = Annotated[str, AfterValidator(lambda given: given.strip().removeprefix("@"))]


class ForgeSettings(_Table):
    kind: ForgeKind | None = None
    url: Annotated[str, AfterValidator(_address)] | None = None
    label: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200)] = ""
    poll_seconds: float = Field(60, ge=0.1, le=86_400)
    read: list[_Account] = []
    trust: list[_Account] = []
    trust_writers: bool = False
    open_pull_requests: bool = False
    push_fixes: bool = False
    auto_merge: bool = False


class ProjectSettings(_Table):
    agent: str | None = None
    writers: int | None = Field(None, ge=1, le=1000)
    sandbox: Literal["bubblewrap", "none"] = "bubblewrap"
    confine: bool = True
    network: NetworkSettings = NetworkSettings()
    sealed: SealedSettings = SealedSettings()
    memory: MemorySettings = MemorySettings()
    worktrees: WorktreeSettings = WorktreeSettings()
    forge: ForgeSettings = ForgeSettings()


def read_project_settings(folder: Folder) -> ProjectSettings:
    """Read a project's `ally.toml`, or raise with the line of its first mistake.

    A project with no file has the defaults.
    """
    return parse_project_settings(folder, read_settings_text(folder))


def parse_project_settings(folder: Folder, text: str) -> ProjectSettings:
    try:
        return ProjectSettings.model_validate(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        problem, _, place = str(error).rpartition(" (at ")
        named = re.search(r"line (\d+)", place)
        line = int(named[1]) if named else text.rstrip().count("\n") + 1
    except ValidationError as error:
        first = error.errors()[0]
        line, problem = _line_of(text, first["loc"]), _problem_in(first)
    except (RecursionError, ValueError):  # Python's own limits, which name no place.
        problem = "A value is too long, or nested too deeply."
        raise FileRefused(f"{folder.root / SETTINGS_FILE}: {problem}") from None
    raise FileRefused(f"{folder.root / SETTINGS_FILE}, line {line}: {problem}.")


def _problem_in(error: ErrorDetails) -> str:
    name = ".".join(key for key in error["loc"] if isinstance(key, str))
    if error["type"] == "list_type":
        return f'Bad {name}. Write it as a list, like ["one", "another"]'
    if error["type"] != "extra_forbidden":
        return f"Bad {name}. {error['msg']}"
    if (last := str(error["loc"][-1])) in ProjectSettings.model_fields:
        return f"There is no setting {name}. Move {last} above the first [table]"
    return f"There is no setting {name}"


def _line_of(text: str, keys: tuple[str | int, ...]) -> int:
    """Find the line that a setting is on.

    `tomllib` keeps no positions, so this parses more and more lines until the setting appears.
    """
    lines = text.split("\n")
    for count in range(1, len(lines) + 1):
        start = "\n".join(lines[:count])
        # The start may end within a list that spans lines.
        if any(_has(start + closing, keys) for closing in ("", "\n]", "\n]}")):
            return count
    return 1


def _has(text: str, keys: tuple[str | int, ...]) -> bool:
    try:
        value: Any = tomllib.loads(text)
        for key in keys:
            value = value[key]
    except (tomllib.TOMLDecodeError, LookupError, TypeError):
        return False
    return True
