"""Bubblewrap: a view of this machine in which only the system and one sealed workdir exist."""

import asyncio
import os
import shutil
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ally.daemon.errors import AttemptFailed
from ally.daemon.workdirs.interface import Seal
from ally.protocol.runs import Failure

REMEDY = (
    "On Linux, install bubblewrap and allow unprivileged user namespaces. To do without it, set "
    'sandbox = "none" in the project\'s ally.toml.'
)
PROGRAM = "bwrap"
SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"

_SYSTEM = [Path("/", name) for name in ("usr", "bin", "sbin", "lib", "lib32", "lib64")]
_ETC = ["alternatives", "ld.so.cache", "localtime", "hosts", "nsswitch.conf", "resolv.conf"]
_CERTIFICATES = ["ssl/certs", "ssl/cert.pem", "ca-certificates", "pki/tls/certs", "pki/ca-trust"]
_APART = [
    *("--die-with-parent", "--new-session", "--cap-drop", "ALL"),
    *("--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts"),
    # Codex's own sandbox, which is nested in this one, does not work for root.
    *("--uid", str(os.getuid() or 1000), "--gid", str(os.getgid() or 1000)),
]


class CannotSeal(AttemptFailed):
    def __init__(self, sentence: str) -> None:
        super().__init__(Failure.SANDBOX_UNAVAILABLE, sentence)


@dataclass(frozen=True)
class Enclosure:
    """An engine's command follows `prefix`, and `environment` is the whole of its environment."""

    prefix: Sequence[str]
    environment: Mapping[str, str] = field(repr=False)
    port: int | None = None  # The one on which it can be reached, if it has no network.


async def sandbox_fault() -> str | None:
    """Why bubblewrap does not work here, if it does not."""
    if (program := shutil.which(PROGRAM)) is None:
        return "bubblewrap is not installed."
    command = [program, *_APART, "--unshare-net", *_system(), "--", "/bin/sh", "-c", ":"]
    process = await asyncio.create_subprocess_exec(*command, stdin=DEVNULL, stderr=PIPE, env={})
    _, complaint = await process.communicate()
    words = complaint.decode(errors="replace").strip()
    return f"bubblewrap does not work. {words}" if process.returncode else None


async def require_sandbox(seal: Seal) -> None:
    if seal.sandboxed and (fault := await sandbox_fault()):
        raise CannotSeal(f"{fault} {REMEDY}")


def sandbox(
    folder: Path, seal: Seal, *, network: bool, read: Iterable[Path], write: Iterable[Path] = ()
) -> list[str]:
    """Paths are the same inside as outside. `read` and `write` are what the engine itself needs."""
    if not seal.sandboxed:
        return []
    private = [Path.home().resolve(), seal.project, seal.root.parents[2]]
    among_system = [path for path in private if any(each in path.parents for each in _SYSTEM)]
    return [
        *(shutil.which(PROGRAM) or PROGRAM, *_APART, *([] if network else ["--unshare-net"])),
        *_system(),
        *(word for path in among_system for word in ("--tmpfs", str(path))),
        *_each("--ro-bind", [*read, folder, seal.config, *seal.readable]),
        *_each("--bind", [*write, seal.state, *seal.writable]),
        *("--remount-ro", "/", "--chdir", str(folder), "--"),
    ]


def plain_environment(seal: Seal, programs: Iterable[Path]) -> dict[str, str]:
    kept = {name: os.environ[name] for name in ("LANG", "TERM", "TZ") if name in os.environ}
    path = ":".join([*(str(program.parent) for program in programs), SYSTEM_PATH])
    return {**kept, "PATH": path, "HOME": "/tmp" if seal.sandboxed else str(seal.state)}


def helpers() -> list[Path]:
    """The programs that engines need, wherever this machine has them."""
    return [Path(found).resolve() for name in ("node", "rg") if (found := shutil.which(name))]


def installation_of(program: Path) -> Path:
    """A program from npm needs the packages beside it."""
    program = program.resolve()
    if packages := next((each for each in program.parents if each.name == "node_modules"), None):
        return packages
    return package_of(program)


def package_of(program: Path) -> Path:
    """Codex's own binary needs the rest of its package. Any other stands alone."""
    package = program.parent.parent
    return package if (package / "codex-package.json").exists() else program


def _system() -> list[str]:
    links = [path for path in _SYSTEM if path.is_symlink()]
    folders = [path for path in _SYSTEM if path not in links]
    return [
        *_each("--ro-bind-try", [*folders, *(Path("/etc", name) for name in _ETC + _CERTIFICATES)]),
        *(word for path in links for word in ("--symlink", str(path.readlink()), str(path))),
        *("--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"),
    ]


def _each(option: str, paths: Iterable[Path]) -> list[str]:
    return [word for path in paths for word in (option, str(path), str(path))]
