"""The settings in `ally.toml` that loosen the sandbox, or let runs know or do more.

An agent can edit that file, so each of them counts only once the owner has approved it as it is.
"""

import json
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from ally.daemon.core.folders import Folder
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.settings import ForgeSettings, read_project_settings
from ally.protocol.allowances import SettingName

FORGE_OPT_INS = (
    SettingName.TRUST_WRITERS,
    SettingName.OPEN_PULL_REQUESTS,
    SettingName.PUSH_FIXES,
    SettingName.AUTO_MERGE,
)
# The settings that loosen by one value only, with that value.
FIXED_VALUES = {
    SettingName.CONFINE: "false",
    SettingName.SANDBOX: "none",
    **dict.fromkeys((SettingName.TERMINAL, *FORGE_OPT_INS), "true"),
}
_SINGLE = (SettingName.FORGE_KIND, SettingName.FORGE_URL, SettingName.FORGE_LABEL)


@dataclass(frozen=True)
class Loosening:
    """A setting in `ally.toml` that gives runs more, and so needs the owner's approval."""

    setting: SettingName
    value: str = ""

    def __str__(self) -> str:
        """The setting as one line, which is what the owner is shown and what is stored."""
        if self.setting is SettingName.SANDBOX:
            return 'sandbox = "none"'
        if self.setting in FIXED_VALUES:
            return f"{self.setting} = {FIXED_VALUES[self.setting]}"
        verb = "=" if self.setting in _SINGLE else "has"
        quoted = json.dumps(self.value, ensure_ascii=False)
        # A symlink may lead to a folder whose name is not UTF-8.
        return f"{self.setting} {verb} {quoted.encode(errors='backslashreplace').decode()}"

    @property
    def is_for_sealed_runs(self) -> bool:
        return self.setting in (SettingName.SANDBOX, SettingName.INPUTS)


TERMINAL_MEMORY = Loosening(SettingName.TERMINAL)


@dataclass(frozen=True)
class Trust:
    approved: Sequence[Loosening] = ()
    waiting: Sequence[Loosening] = ()

    def values(self, setting: SettingName) -> list[str]:
        """The approved values of a setting."""
        return [each.value for each in self.approved if each.setting is setting]


def forge_key(setting: SettingName) -> str:
    """A setting's name under `[forge]`. Empty if it is not there."""
    return setting.removeprefix("forge.") if setting.startswith("forge.") else ""


def read_trust(allowances: AllowanceStore, project: Path) -> Trust:
    """Sort the project's loosenings into those approved and those waiting.

    One that has left the file loses its approval, so that an agent cannot put it back.
    """
    found, approved = _loosenings_in(project), allowances.read().loosenings
    if gone := set(approved) - set(map(str, found)):
        with allowances.editing() as allowed:
            allowed.loosenings = [each for each in allowed.loosenings if each not in gone]
    return Trust(
        approved=[each for each in found if str(each) in approved],
        waiting=[each for each in found if str(each) not in approved],
    )


def approve(allowances: AllowanceStore, loosenings: Sequence[Loosening]) -> None:
    with allowances.editing() as allowed:
        if TERMINAL_MEMORY in loosenings and str(TERMINAL_MEMORY) not in allowed.loosenings:
            allowed.terminal_since = datetime.now(UTC)
        allowed.loosenings = sorted({*allowed.loosenings, *map(str, loosenings)})


def terminal_memory_since(allowances: AllowanceStore, project: Path) -> datetime | None:
    """From when on terminal sessions are archived. None if they are not."""
    if str(TERMINAL_MEMORY) not in allowances.read().loosenings:
        return None
    still_wanted = TERMINAL_MEMORY in read_trust(allowances, project).approved
    return allowances.read().terminal_since if still_wanted else None


def _loosenings_in(project: Path) -> list[Loosening]:
    """List the settings in a project's `ally.toml` that loosen the sandbox.

    A folder is named by its real path, so a symlink that is pointed elsewhere needs a new approval.
    """
    settings = read_project_settings(Folder(project))
    named = map(os.path.expanduser, settings.sealed.inputs)
    folders = [os.path.realpath(project / each) for each in named]
    found = [
        *([] if settings.confine else [Loosening(SettingName.CONFINE)]),
        *(Loosening(SettingName.NETWORK, host) for host in settings.network.allow),
        *([Loosening(SettingName.SANDBOX)] if settings.sandbox == "none" else []),
        *(Loosening(SettingName.INPUTS, folder) for folder in folders),
        *([TERMINAL_MEMORY] if settings.memory.terminal else []),
        *_on_the_forge(settings.forge),
    ]
    return list(dict.fromkeys(found))


def _on_the_forge(forge: ForgeSettings) -> Iterator[Loosening]:
    """All but the interval. Even the kind and the address say where the owner's token is sent."""
    for setting in SettingName:
        value = getattr(forge, key) if (key := forge_key(setting)) else None
        for each in value if isinstance(value, list) else filter(None, [value]):
            yield Loosening(setting, "" if each is True else str(each))
