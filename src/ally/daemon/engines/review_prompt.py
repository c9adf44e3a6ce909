"""Writing a review's prompt, diff included, for an engine with no review of its own.

The engine may have no shell to read the changes with.
"""

import asyncio
import re
from dataclasses import replace
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.interface import Turn
from ally.daemon.engines.review import ANSWER_FORMAT
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.processes import find_on_path
from ally.daemon.projects.templates import PRIVATE_FOLDERS
from ally.protocol.reviews import BRANCH_DIFF, ReviewTarget, Scope
from ally.protocol.runs import Failure
from ally.text import decode

MAX_DIFF_BYTES = 120_000
MAX_NAMES_BYTES = 10_000

# A repository's own configuration could otherwise have git run programs.
_GIT = [
    *("--no-optional-locks", "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"),
    *("-c", "core.quotePath=false", "-c", "log.showSignature=false"),
]
_PLAIN = ["--no-ext-diff", "--no-textconv", "--no-color", "--relative", "--ignore-submodules=dirty"]


async def review_prompt(launcher: Launcher, turn: Turn, target: ReviewTarget) -> str:
    if turn.workdir.sealed or (
        target.scope is Scope.TASK and BRANCH_DIFF in turn.prompt.split("\n")
    ):
        return f"{turn.prompt}\n\n{ANSWER_FORMAT}"
    git = _Git(launcher, turn.workdir.folder)
    paths = ["--", ".", *(f":(exclude){name}" for name in PRIVATE_FOLDERS if turn.rights.guest)]
    await git.read("rev-parse", "--git-dir")
    command = await _command_for(git, target)
    sections = {"The diff": await git.read(*command, *paths, limit=MAX_DIFF_BYTES)}
    if len(sections["The diff"].encode()) > MAX_DIFF_BYTES:
        sections["All changed files"] = await git.read(*command, "--name-status", *paths)
    if target.scope is not Scope.COMMIT:
        untracked = await git.read("ls-files", "--others", "--exclude-standard", *paths)
        sections["New files that are not in the diff, for you to read"] = untracked
    shown = [f"{title}:\n{_fenced(text)}" for title, text in sections.items() if text]
    return "\n\n".join([turn.prompt, *(shown or ["There are no changes."]), ANSWER_FORMAT])


async def check_ref(launcher: Launcher, folder: Path, target: ReviewTarget) -> None:
    """Fail if the branch or commit to review does not exist.

    It is for an engine that would leave the model to find that out.
    """
    if target.scope in (Scope.BRANCH, Scope.COMMIT):
        await _Git(launcher, folder).read("rev-list", "--max-count=0", str(target.ref), "--")


async def _command_for(git: "_Git", target: ReviewTarget) -> list[str]:
    match target.scope:
        case Scope.COMMIT:
            return ["show", *_PLAIN, "--first-parent", f"{target.ref}^{{commit}}"]
        case Scope.BRANCH:
            base = await git.read("merge-base", str(target.ref), "HEAD")
        case Scope.UNCOMMITTED | Scope.TASK:
            # In the project's own folder, a task's work is what has not been committed.
            base = await git.read("rev-parse", "--revs-only", "HEAD")
    # Before the first commit, there is only the empty tree to compare with.
    base = base or await git.read("hash-object", "-t", "tree", "/dev/null")
    return ["diff", *_PLAIN, base.strip()]


class _Git:
    def __init__(self, launcher: Launcher, folder: Path) -> None:
        self._launcher = replace(launcher, program=Path(find_on_path("git") or "git"))
        self._folder = folder

    async def read(self, *arguments: str, limit: int = MAX_NAMES_BYTES) -> str:
        process = await self._launcher.launch(*_GIT, *arguments, folder=self._folder)
        assert process.stdout and process.stderr  # noqa: PT018
        try:
            start = await process.stdout.readexactly(limit + 1)
        except asyncio.IncompleteReadError as ended:
            stderr = decode(await process.stderr.read()).strip()
            if await process.wait() != 0:
                detail = f"The changes cannot be read with git {arguments[0]}. {stderr}"
                raise AttemptFailed(Failure.ENGINE_ERROR, detail) from None
            return decode(ended.partial)
        return decode(start) + "\n[Cut here. Read the files for the rest.]\n"


def _fenced(text: str) -> str:
    """Put a text in a code fence that none of its lines can close."""
    fence = "`" * max(3, *(len(run) + 1 for run in re.findall("`*", text)))
    return f"{fence}\n{text.rstrip()}\n{fence}"
