"""What is in force for a project's forge: its owner's choices, and the approved settings."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from ally.daemon.core.folders import Folder
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.settings import ProjectSettings, read_project_settings
from ally.daemon.projects.trust import FORGE_OPT_INS, Loosening, forge_key, read_trust
from ally.protocol.allowances import SettingName
from ally.protocol.forges import ForgeKind, ForgePolicy
from ally.protocol.workdirs import Unapproved

_WHERE = (SettingName.FORGE_KIND, SettingName.FORGE_URL)


@dataclass(frozen=True)
class ForgeSetup:
    folder: Path
    settings: ProjectSettings
    kind: ForgeKind | None
    url: str | None
    policy: ForgePolicy
    from_settings: list[str]
    chosen: dict[str, bool]
    waiting: list[Loosening]

    @property
    def place_is_unapproved(self) -> bool:
        """Whether `ally.toml` names a forge that the owner has not agreed to send a token to."""
        return any(each.setting in _WHERE for each in self.waiting)

    @property
    def unapproved(self) -> Unapproved | None:
        lines = "\n".join(map(str, self.waiting))
        fingerprint = sha256(f"{self.folder}\0{lines}".encode(errors="replace")).hexdigest()
        return Unapproved(command=lines, fingerprint=fingerprint) if lines else None


def read_forge_setup(allowances: AllowanceStore, folder: Path) -> ForgeSetup:
    settings, trust = read_project_settings(Folder(folder)), read_trust(allowances, folder)
    chosen = allowances.read().forge
    turned_on = [forge_key(each) for each in FORGE_OPT_INS if trust.values(each)]
    listed = {
        "label": "".join(trust.values(SettingName.FORGE_LABEL)),
        "read": trust.values(SettingName.FORGE_READ),
        "trust": trust.values(SettingName.FORGE_TRUST),
    }
    return ForgeSetup(
        folder=folder,
        settings=settings,
        kind=next(map(ForgeKind, trust.values(SettingName.FORGE_KIND)), None),
        url=next(iter(trust.values(SettingName.FORGE_URL)), None),
        policy=ForgePolicy.model_validate(chosen | dict.fromkeys(turned_on, True) | listed),
        from_settings=turned_on,
        chosen=chosen,
        waiting=[each for each in trust.waiting if forge_key(each.setting)],
    )
