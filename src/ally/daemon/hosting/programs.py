"""Finding the programs, and their files, that have to run inside a sandbox."""

import sys
from pathlib import Path
from types import ModuleType

from ally.daemon.hosting.bubblewrap import SYSTEM
from ally.daemon.hosting.processes import find_on_path

SYSTEM_PATH = "/usr/local/bin:/usr/bin:/bin"

_ETC = ["alternatives", "ld.so.cache", "localtime", "hosts", "nsswitch.conf", "resolv.conf"]
_CERTIFICATES = ["ssl/certs", "ssl/cert.pem", "ca-certificates", "pki/tls/certs", "pki/ca-trust"]


def system() -> list[Path]:
    """The system's programs, and what they need of its configuration."""
    return [*SYSTEM, *(Path("/etc", name) for name in _ETC + _CERTIFICATES)]


def helpers() -> list[Path]:
    """The programs that engines need, wherever this machine has them."""
    return [Path(found).resolve() for name in ("node", "rg") if (found := find_on_path(name))]


def installation_of(program: Path) -> Path:
    """The path that holds all of a program. One from npm needs the packages beside it."""
    program = program.resolve()
    if packages := next((each for each in program.parents if each.name == "node_modules"), None):
        return packages
    return package_of(program)


def package_of(program: Path) -> Path:
    """The package around Codex's own binary, which needs it. Any other program stands alone."""
    package = program.parent.parent
    return package if (package / "codex-package.json").exists() else program


def script_command(script: ModuleType) -> list[str]:
    """The command that runs one of Ally's modules alone, with only the standard library."""
    return [str(Path(sys.executable).resolve()), "-I", "-S", str(_file_of(script))]


def script_files(script: ModuleType) -> list[Path]:
    """The files that `script_command` needs to read."""
    return [Path(sys.base_prefix, sys.platlibdir), Path(sys.executable), _file_of(script)]


def _file_of(script: ModuleType) -> Path:
    return Path(str(script.__file__)).resolve()


def own_files() -> list[Path]:
    """Ally's own files that run outside the sandbox, in case they are installed in a project."""
    shim = Path(__file__).with_name("shim.py")
    return [each.resolve() for each in (Path(sys.prefix), Path(sys.base_prefix), shim)]
