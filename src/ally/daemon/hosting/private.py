"""What is private on this machine: Ally's data, projects' memory, and the owner's credentials."""

import os
import pwd
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ally.home import Home

# The variables that commands in the sandbox do not get, beside those that a driver names.
SECRET_VARIABLES = (
    r"(?i:(.*[_:])?(APIKEY|KEY|TOKEN|SECRET|PASSWORD|PASSPHRASE|CREDENTIAL|AUTH|AUTHTOKEN|PAT)"
    r"S?(_.*)?|.*(_PASS|_PWD|SSHPASS)|GIT_CONFIG_(COUNT|VALUE_.*))"
)
# The daemon's own logins to forges, which no command of a run gets, at any level.
FORGE_TOKENS = (
    *("GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"),
    "GITEA_TOKEN",
)
# A guest's commands get these alone. A `*` stands for any text.
BASIC_VARIABLES = ("HOME", "LANG", "LC_*", "LOGNAME", "PATH", "SHELL", "TERM", "TZ", "USER")

_MEMORY_PARTS = {"archive", "daily", "long-term", "ledger.json"}
_IN_USER_FOLDER = """
    .ssh .gnupg .pki .password-store .1password .git-credential-cache .cache/git
    .aws .azure .kube .docker .oci .terraform.d .pulumi/credentials.json .fly .wrangler .tea
    .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings-security.xml
    .m2/settings.xml .gradle/gradle.properties .bashrc.d .bash_sessions .zsh_sessions
    .cache/huggingface/token .cache/huggingface/stored_tokens .gemini .cursor .continue
    .mozilla .thunderbird snap .var/app Library/Keychains Library/Cookies
""".split()  # noqa: SIM905
_IN_CONFIG = """
    gh hub glab-cli tea git/credentials github-copilot anthropic gcloud doctl hcloud rclone netlify
    configstore containers/auth.json helm/registry op sops age fish zsh environment.d systemd
    pypoetry/auth.toml google-chrome chromium microsoft-edge BraveSoftware Slack Code
""".split()  # noqa: SIM905
_IN_DATA = ["keyrings", "kwalletd", "fish", "atuin", "forgejo-cli"]
_NAMED_BY = """
    GNUPGHOME NETRC PASSWORD_STORE_DIR ZDOTDIR GH_CONFIG_DIR DOCKER_CONFIG KUBECONFIG
    AWS_SHARED_CREDENTIALS_FILE AWS_WEB_IDENTITY_TOKEN_FILE AZURE_CONFIG_DIR CLOUDSDK_CONFIG
    GOOGLE_APPLICATION_CREDENTIALS
""".split()  # noqa: SIM905
# Keys get exported in a shell's files and kept in its history, so a dot file is private unless
# it is one of these.
_HARMLESS = re.compile(
    r"\.(git(config|ignore|attributes|message).*|.*-versions?|nvmrc|editorconfig|condarc|gemrc"
    r"|npmrc|psqlrc|pgpass|pg_service\.conf)"
)
# A setting whose name ends like a secret's, or the login in a web address.
_TOKENS = re.compile(
    r"(?im)^[^=\n]*(_auth|token|password|pass|extraheader)\s*=.*$|(?<=://)(?<!ssh://)[^/\s@]+@"
)


def forge_tokens() -> list[str]:
    """The names of those that this daemon has."""
    return [name for name in FORGE_TOKENS if name in os.environ]


def ally_data(home: Home) -> list[Path]:
    """The paths that hold Ally's own data.

    The home's subfolders are named too, for when a project or the owner's files lie in the home.
    """
    whole = [] if Path.home().is_relative_to(home.path) else [home.path]
    parts = [home.server, home.daemon, home.login, home.runs, home.caches, home.attachments]
    parts += [home.agents, home.secrets]
    paths = [*whole, *parts, home.worktrees, home.sealed, home.projects, Home.usual().path]
    paths += [home.service_environment]
    if (usual := Home.usual()).worktrees != usual.inner_worktrees:
        paths += [usual.worktrees]
    url = os.environ.get("ALLY_DATABASE_URL", "")
    if database := re.fullmatch(r"sqlite[^:]*:///([^?]+).*", url):
        path = Path(database[1]).absolute()
        paths += [*path.parent.glob(f"{path.name}*")]
    return paths


def memory_in(project: Path, *, whole: bool = False) -> list[Path]:
    """The paths that hold a project's memory.

    Unless `whole`, it leaves out any files of the project's own in a folder called `memory`.
    """
    memory, names = project / "memory", set[str]()
    with suppress(OSError):
        names = {each.name for each in memory.iterdir()}
    ours = {name for name in names if name in _MEMORY_PARTS or name.startswith(".")}
    parts = [memory] if whole or ours == names else [memory / name for name in _MEMORY_PARTS]
    return [each for each in [*parts, project / ".ally"] if not each.is_symlink()]


def owners_credentials() -> list[Path]:
    user_folder, config, data = Path.home(), xdg_folder("CONFIG"), xdg_folder("DATA")
    named = [path for name in _NAMED_BY for path in os.environ.get(name, "").split(os.pathsep)]
    paths = [
        *(user_folder / name for name in _IN_USER_FOLDER),
        *(config / name for name in _IN_CONFIG),
        *(data / name for name in _IN_DATA),
        *(Path(path) for path in named if Path(path).is_absolute() and Path(path) != user_folder),
        *(
            each
            for each in user_folder.glob(".*")
            if each.is_file() and not _HARMLESS.fullmatch(each.name)
        ),
    ]
    with suppress(KeyError):  # SSH goes by the account's home, whatever HOME says.
        paths.append(Path(pwd.getpwuid(os.getuid()).pw_dir, ".ssh"))
    return paths


def symlinks_in(paths: list[Path]) -> list[Path]:
    """The symlinks to files in these folders, such as a dot file manager makes."""
    symlinks = []
    for path in paths:
        with suppress(OSError), os.scandir(path) as entries:
            symlinks += [
                Path(each.path) for each in entries if each.is_symlink() and each.is_file()
            ]
    return symlinks


def settings_with_tokens(checkout: Path) -> dict[Path, str]:
    """The settings files that commands need but that hold tokens, each with its cleaned text."""
    files = [
        Path.home() / ".npmrc",
        Path.home() / ".gitconfig",
        xdg_folder("CONFIG") / "git/config",
    ]
    cleaned = {}
    for file in [*files, checkout / ".git/config"]:
        with suppress(OSError):
            text = file.read_text(errors="surrogateescape")
            if (clean := _TOKENS.sub("", text)) != text:
                cleaned[file] = clean
    return cleaned


def listening_sockets() -> Iterator[Path]:
    """The paths of this machine's Unix sockets, such as Docker's or an SSH agent's.

    They have to be hidden, since a read-only mount does not stop a call to one.
    """
    for line in Path("/proc/net/unix").read_bytes().splitlines()[1:]:
        path = b"".join(line.split(None, 7)[7:])
        if path.startswith(b"/") and not path.startswith(b"/proc/"):
            yield Path(os.fsdecode(path))


def xdg_folder(kind: str) -> Path:
    usual = {"CONFIG": ".config", "DATA": ".local/share", "STATE": ".local/state"}
    return Path(os.environ.get(f"XDG_{kind}_HOME") or Path.home() / usual[kind])
