"""The one policy: what a run may read, write and reach, whichever engine it is on."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from fnmatch import fnmatchcase
from pathlib import Path

from ally.daemon.core.hosts import Host
from ally.daemon.hosting import private, programs
from ally.daemon.hosting.autorun import AutorunPaths, autorun_paths, in_levels
from ally.daemon.hosting.file_view import ROOT, Access, FileView, real
from ally.daemon.projects.registry import project_folders
from ally.daemon.projects.trust import Trust
from ally.daemon.workdirs.interface import SealedFolders, Workdir
from ally.home import Home
from ally.protocol.agents import Permission
from ally.protocol.allowances import SettingName

INSTRUCTION_FILES = (
    *("AGENTS.md", "AGENTS.override.md", "CONTEXT.md"),
    *("CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"),
)
EVERYTHING = FileView({ROOT: Access.WRITE})
# Other programs keep their secrets and sockets in these.
_SHARED_FOLDERS = (Path("/tmp"), Path("/var/tmp"), Path("/run"))


class Confinement(Enum):
    SANDBOX = auto()  # Ally's own.
    ENGINE = auto()  # The sandbox does not work here, so the engine holds the run as it can.
    OFF = auto()  # The owner has taken the run out of the sandbox.


@dataclass(frozen=True)
class Rights:
    permission: Permission
    guest: bool = False
    reads_memory: bool = False

    @property
    def asks_nobody(self) -> bool:
        return self.permission is Permission.FULL and not self.guest

    @property
    def writes(self) -> bool:
        """Whether the run may write in the workdir without asking."""
        return self.permission is not Permission.READ_ONLY and not self.guest


@dataclass(frozen=True)
class OwnerFiles:
    """The files and keys that an engine keeps for its owner, for the policy to protect."""

    private: Sequence[Path] = ()  # Its login, configuration and sessions.
    shared: Sequence[Path] = ()  # What commands may read among those, such as skills.
    instructions: Sequence[Path] = ()  # The owner's own, which a guest is not given.
    keys: Sequence[str] = ()  # The variables that hold its secrets. A `*` stands for any text.


@dataclass(frozen=True)
class Policy:
    """What one run may read, write and reach.

    `engine` is the view of the engine, and of a command that was approved to leave the sandbox.
    `commands` is the view of all other commands, and of the engine's file tools.
    """

    workdir: Workdir
    rights: Rights
    confinement: Confinement
    engine: FileView
    commands: FileView
    hosts: Sequence[Host] = ()
    keys: Sequence[str] = ()
    autorun: AutorunPaths = field(default_factory=lambda: AutorunPaths([], [], []))
    inputs: Sequence[Path] = ()  # The owner's folders that a sealed run may read.
    attachments: Sequence[Path] = ()  # The folder that has its session's.

    @property
    def sandboxed(self) -> bool:
        return self.confinement is Confinement.SANDBOX

    @property
    def sandboxes_commands(self) -> bool:
        """Whether commands run in a sandbox apart from the engine's, with their own /tmp."""
        return self.sandboxed and not (self.workdir.sealed or self.rights.asks_nobody)

    def with_attachments(self, folders: Sequence[Path]) -> "Policy":
        return replace(self.reading(folders), attachments=folders)

    def reading(self, folders: Sequence[Path]) -> "Policy":
        engine, commands = (
            each.giving(Access.READ, folders) for each in (self.engine, self.commands)
        )
        return replace(self, engine=engine, commands=commands)

    def narrowed(self, hidden: Sequence[Path], read_only: Sequence[Path]) -> "Policy":
        commands = self.commands.changing(Access.WRITE, Access.READ, read_only)
        return replace(self, engine=self.engine.hiding(hidden), commands=commands.hiding(hidden))

    def for_engine_alone(self) -> "Policy":
        """With no commands to guard against, it needs only the placeholders that hide a path."""
        folders = self.autorun.folders if self.sandboxes_commands else []
        hidden = [each for each in folders if self.engine.access(each) is Access.HIDDEN]
        return replace(self, autorun=replace(self.autorun, folders=hidden))

    def protected(self) -> list[Path]:
        """The autorun paths, for an engine's own sandbox.

        Unlike a mount, that can protect a path which does not exist.
        """
        return [*self.autorun.guarded, *filter(os.path.exists, self.autorun.agreed)]

    def secret_variables(self) -> list[str]:
        """The names of the daemon's variables that commands must not get.

        It is for an engine that has to be given a list.
        """
        return [
            name
            for name in os.environ
            if re.fullmatch(private.SECRET_VARIABLES, name)
            or any(fnmatchcase(name, pattern) for pattern in self.keys)
        ]


def policy_for(
    home: Home,
    workdir: Workdir,
    rights: Rights,
    confinement: Confinement,
    trust: Trust,
    engines: Sequence[OwnerFiles],
) -> Policy:
    """Build a run's policy.

    The files of all engines are protected, since a command on one could read the login of another.
    """
    memory = _memory_withheld(home, workdir, rights)
    secrets = [*private.owners_credentials(), *(path for each in engines for path in each.private)]
    secrets += private.symlinks_in(secrets)
    if sealed := workdir.sealed:
        inputs = [Path(each) for each in trust.values(SettingName.INPUTS)]
        view = _sealed(workdir, sealed, inputs, [*private.ally_data(home), *memory, *secrets])
        return Policy(workdir, rights, confinement, view, view, inputs=inputs)

    engine, later = _engine_view(home, workdir).hiding(memory), AutorunPaths([], [], [])
    if rights.guest:
        engine = engine.hiding(_owners_instructions(workdir, engines))
        commands = _bare(workdir).giving(Access.READ, [workdir.folder])
    elif rights.asks_nobody:
        commands = engine
    else:
        commands = _inside(home, workdir, secrets, engines)
        if rights.writes:
            later = autorun_paths(workdir)
            commands = commands.giving(Access.WRITE, [workdir.top])
            commands = commands.changing(Access.WRITE, Access.READ, [*later.guarded, *later.agreed])
    hosts = [Host.parse(each, wildcard=True) for each in trust.values(SettingName.NETWORK)]
    keys = [*private.FORGE_TOKENS, *(name for each in engines for name in each.keys)]
    return Policy(workdir, rights, confinement, engine, commands.hiding(memory), hosts, keys, later)


def _engine_view(home: Home, workdir: Workdir) -> FileView:
    """The engine's view: all that the owner can touch, less Ally's data."""
    view = EVERYTHING.hiding(private.ally_data(home)).giving(Access.READ, [home.engines])
    return view.changing(Access.HIDDEN, Access.WRITE, [workdir.top, *workdir.git_folders])


def _inside(
    home: Home, workdir: Workdir, secrets: list[Path], engines: Sequence[OwnerFiles]
) -> FileView:
    """The commands' view: all that the owner can read, less what is private."""
    view = FileView({ROOT: Access.READ}).giving(Access.ABSENT, _SHARED_FOLDERS)
    view = view.giving(Access.READ, [workdir.top])
    view = view.changing(Access.ABSENT, Access.READ, [Path.home(), *toolchains()])
    view = view.hiding([*private.ally_data(home), *secrets])
    shared = [path for each in engines for path in each.shared]
    return view.giving(Access.READ, [home.engines, *workdir.git_folders, workdir.top, *shared])


def _bare(workdir: Workdir) -> FileView:
    """A view of the system's programs, and nothing else."""
    closed = [Path.home(), workdir.checkout]  # Either may lie among the system's files.
    view = FileView({ROOT: Access.HIDDEN}).giving(Access.READ, programs.system())
    return view.changing(Access.READ, Access.HIDDEN, closed)


def _sealed(
    workdir: Workdir, sealed: SealedFolders, inputs: list[Path], hidden: list[Path]
) -> FileView:
    unhidden = FileView({ROOT: Access.READ}).hiding(hidden)
    offered = [each for each in inputs if unhidden.access(each) is Access.READ]
    view = _bare(workdir).giving(Access.READ, offered)
    view = view.changing(Access.READ, Access.HIDDEN, hidden)
    view = view.giving(Access.READ, [workdir.folder, sealed.config, *sealed.readable])
    return view.giving(Access.WRITE, [sealed.state, *sealed.writable])


def _memory_withheld(home: Home, workdir: Workdir, rights: Rights) -> list[Path]:
    """The memory paths to hide: other projects', and this one's unless the run may read it.

    A worktree has only what is committed, which git shows to all but a guest anyway.
    """
    others = [each for each in project_folders(home).values() if each != workdir.project]
    own = [] if rights.reads_memory else [workdir.project, *[workdir.folder] * rights.guest]
    return [
        *(path for each in others for path in private.memory_in(each)),
        *(path for each in own for path in private.memory_in(each, whole=rights.guest)),
    ]


def _owners_instructions(workdir: Workdir, engines: Sequence[OwnerFiles]) -> list[Path]:
    """The owner's own instruction files, to hide from a guest.

    Engines also look in the folders above the workdir, and follow symlinks out of it.
    """
    names = [*INSTRUCTION_FILES, ".claude/rules"]
    above = [folder / name for folder in workdir.folder.parents for name in names]
    targets = [real(each) for each in in_levels(workdir, INSTRUCTION_FILES)]
    linked = [
        each for each in targets if each.suffix == ".md" and workdir.folder not in each.parents
    ]
    declared = [path for each in engines for path in each.instructions]
    return [*above, *linked, workdir.folder / "CLAUDE.local.md", *declared]


def toolchains() -> list[Path]:
    """The folders on PATH, and for each `bin` its parent, which has the rest of the toolchain."""
    folders = [real(Path(each)) for each in os.get_exec_path() if Path(each).is_absolute()]
    whole = [each.parent if each.name in ("bin", ".bin") else each for each in folders]
    return [each for each in [*folders, *whole] if each not in _SHARED_FOLDERS]
