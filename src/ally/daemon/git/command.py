"""Running git, with no hooks, no prompts, and no program that nobody asked for."""

import asyncio
import os
import re
import signal
from asyncio.subprocess import PIPE, Process
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import TemporaryFile
from typing import Self
from weakref import WeakValueDictionary

from ally.daemon.core.redaction import output_tail
from ally.daemon.hosting.processes import engine_environment
from ally.daemon.workdirs.interface import WorkdirRefused

# The first whose `merge-tree` merges without touching a file.
OLDEST_VERSION = (2, 38)
MOST_NAMED = 10

_SETTINGS = [
    "core.hooksPath=/dev/null",
    "core.fsmonitor=false",
    "core.ignoreStat=false",  # With it, git would see no edit of an agent's.
    "core.quotePath=false",
    # A file with other line endings is converted as usual, and does not cost a turn its commit.
    "core.safecrlf=false",
    "core.useReplaceRefs=true",
    "gc.auto=0",
    # Messages are given and read as UTF-8. Git converts them for whoever wants another encoding.
    "i18n.commitEncoding=UTF-8",
    "i18n.logOutputEncoding=UTF-8",
    "maintenance.auto=false",
    "submodule.recurse=false",
]
# Left by a git that started the daemon, these would point at its repository.
ELSEWHERE = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
_ALWAYS = {
    "GIT_TERMINAL_PROMPT": "0",
    "GIT_LITERAL_PATHSPECS": "1",
    "GIT_OPTIONAL_LOCKS": "0",
    "LANGUAGE": "en",  # The causes of failures are told apart by their words.
}

_locks: WeakValueDictionary[Path, asyncio.Lock] = WeakValueDictionary()


class GitFailed(WorkdirRefused):
    pass


@dataclass(frozen=True)
class GitResult:
    status: int
    output: str
    stderr: str


@dataclass(frozen=True)
class Git:
    folder: Path
    environment: Mapping[str, str] = field(default_factory=dict)

    async def __call__(self, *arguments: str, given: str = "") -> str:
        done = await self.run(*arguments, given=given)
        if done.status != 0:
            raise GitFailed(f"git {arguments[0]} failed. {done.stderr}")
        return done.output.removesuffix("\n")

    def using(self, **variables: str) -> Self:
        return replace(self, environment={**self.environment, **variables})

    @property
    def variables(self) -> dict[str, str]:
        """The whole environment that git runs in."""
        inherited = {k: v for k, v in engine_environment(os.environ).items() if k not in ELSEWHERE}
        return {**inherited, **_ALWAYS, **self.environment}

    async def succeeds(self, *arguments: str) -> bool:
        return (await self.run(*arguments)).status == 0

    async def output_or_empty(self, *arguments: str) -> str:
        """Run git, and return its output. Empty if it fails."""
        done = await self.run(*arguments)
        return "" if done.status else done.output.removesuffix("\n")

    async def names(self, command: str, *arguments: str) -> list[str]:
        return (await self(command, "-z", *arguments)).split("\0")[:-1]

    async def find(self, revision: str) -> str:
        """The commit that a revision names. Empty if there is none."""
        return await self.output_or_empty(
            "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}"
        )

    async def tree_of(self, commit: str) -> str:
        return await self("rev-parse", f"{commit}^{{tree}}")

    async def changed(self, old: str, new: str) -> list[str]:
        """The paths that differ between two commits or trees. A renamed file has two."""
        return await self.names(
            "diff-tree", "-r", "--name-only", "--ignore-submodules=none", old, new
        )

    async def setting(self, name: str, kind: str = "") -> str:
        """A value of the owner's configuration. Empty if it is not set."""
        done = await self.run("config", *([f"--type={kind}"] if kind else []), "--get", name)
        if done.status > 1:
            raise GitFailed(f"git cannot read its setting {name}. {done.stderr}")
        return done.output.removesuffix("\n")

    async def contains(self, commit: str, ancestor: str) -> bool:
        return commit == ancestor or await self.succeeds(
            "merge-base", "--is-ancestor", ancestor, commit
        )

    async def advance(self, ref: str, commit: str) -> None:
        """Fast-forward a branch to a commit.

        Unlike `update-ref`, this refuses a branch that is checked out or being rebased.
        """
        await self("fetch", "--no-write-fetch-head", "--no-tags", ".", f"{commit}:{ref}")

    async def run(self, *arguments: str, given: str = "") -> GitResult:
        # Writing to a pipe would fail if git had already ended.
        with TemporaryFile() as stdin:
            stdin.write(os.fsencode(given))
            stdin.seek(0)
            process = await self._start(arguments, stdin.fileno())
        try:
            output, stderr = await process.communicate()
        except asyncio.CancelledError:
            # Asked like this, it removes its lock files.
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
            with suppress(TimeoutError):
                async with asyncio.timeout(5):
                    await process.wait()
            raise
        return GitResult(await process.wait(), os.fsdecode(output), output_tail(stderr))

    async def _start(self, arguments: tuple[str, ...], stdin: int) -> Process:
        try:
            return await asyncio.create_subprocess_exec(
                *("git", *(word for each in _SETTINGS for word in ("-c", each)), *arguments),
                cwd=self.folder,
                env=self.variables,
                stdin=stdin,
                stdout=PIPE,
                stderr=PIPE,
                start_new_session=True,
            )
        except OSError as error:
            raise GitFailed(f"git cannot be started in {self.folder}: {error.strerror}.") from None


async def has_git() -> bool:
    with suppress(GitFailed):
        version = re.findall(r"\d+", await Git(Path("/"))("version"))
        return tuple(map(int, version[:2])) >= OLDEST_VERSION
    return False


def common_folder(checkout: Path) -> Path:
    """The folder of git's that all the checkouts of one repository share. It starts no process."""
    own = checkout / ".git"
    if own.is_file():
        own = checkout / os.fsdecode(own.read_bytes()).removeprefix("gitdir: ").rstrip("\r\n")
    if (pointer := own / "commondir").is_file():
        own /= os.fsdecode(pointer.read_bytes()).rstrip("\r\n")
    return own.resolve()


def lock_on(folder: Path) -> asyncio.Lock:
    return _locks.setdefault(folder, asyncio.Lock())


def readable(name: str) -> str:
    """A file's name as text that can be shown, even if the name is not UTF-8."""
    return os.fsencode(name).decode(errors="replace")


def name_some(names: list[str]) -> str:
    more = f", and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
    return ", ".join(map(readable, names[:MOST_NAMED])) + more
