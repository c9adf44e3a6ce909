"""Moving the base branch to a merge's result, and recovering from a move that was cut short."""

import asyncio
import fcntl
import os
import subprocess
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import structlog

from ally.daemon.core.redaction import output_tail
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git, GitFailed, common_folder
from ally.daemon.git.landing import swap
from ally.daemon.git.landing.refusals import CheckoutBusy, InTheWay, NotMoved, explain
from ally.daemon.git.landing.staging import Staging
from ally.daemon.projects.registry import project_folders
from ally.daemon.workdirs.keyed import checkout_of
from ally.errors import AllyError
from ally.home import Home

log = structlog.get_logger()

SWAP = [sys.executable, "-I", "-S", swap.__file__]
FOLDER = "ally-merge"
# An editor's `git status` may lock or rewrite the index at any moment.
TRIES = 4
PAUSE_SECONDS = 0.1


class BaseMoved(Exception):
    """The base branch is no longer where the merge began."""


async def refuse_obstacles(base: BaseBranch, old: str, new: str) -> None:
    """Refuse now what `advance_base` would refuse for the state of the owner's checkout."""
    async with _staging(base, old, new) as (staging, _):
        if staging:
            await staging.check()


async def advance_base(base: BaseBranch, old: str, new: str, reason: str) -> None:
    for tries_left in reversed(range(TRIES)):
        async with _staging(base, old, new) as (staging, lock):
            if staging is None:
                await base.git.advance(base.ref, new)
                return
            await staging.prepare(reason)
            status, said = await _run_swap("apply", staging.folder, lock)
        if status == 0 or await base.tip() == new:
            await _tidy(staging)
            return
        if status not in (swap.LOCKED, swap.CHANGED_MEANWHILE) or not tries_left:
            raise _refusal(staging.git.folder, status, said)
        await asyncio.sleep(PAUSE_SECONDS)


async def recover_checkouts(home: Home) -> None:
    """Undo the merges that a crash of the whole machine has left half done."""
    with suppress(AllyError):  # A damaged list of projects is named by the run that meets it.
        for project in project_folders(home).values():
            try:
                if checkout := checkout_of(project):
                    await recover(checkout)
            except (NotMoved, OSError) as error:
                log.warning("merge not undone", project=str(project), cause=str(error))


async def recover(checkout: Path) -> None:
    if (folder := common_folder(checkout) / FOLDER).exists():
        async with _locked(folder) as lock:
            await _settle(folder, lock)


@asynccontextmanager
async def _staging(
    base: BaseBranch, old: str, new: str
) -> AsyncIterator[tuple[Staging | None, int]]:
    """Yield where to prepare the move, if the base is checked out, and clean up afterwards."""
    folder, checkout = common_folder(base.git.folder) / FOLDER, base.git.folder
    try:
        async with _locked(folder) as lock:
            await _settle(folder, lock)
            if await base.tip() != old:
                raise BaseMoved
            if (found := await _checked_out_at(base)) is None:
                _refuse_if_rebased(base)
                yield None, lock
                return
            git = Git(checkout := found)
            own = Path(await git("rev-parse", "--absolute-git-dir"))
            yield Staging(git, own, folder, base.ref, old, new), lock
    except (GitFailed, OSError) as error:
        raise explain(checkout, error) from error
    finally:
        await recover(base.git.folder)


@asynccontextmanager
async def _locked(folder: Path) -> AsyncIterator[int]:
    """Lock the folder against other processes. It stays locked while a swap outlives this one."""
    with folder.with_suffix(".lock").open("ab") as file:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                break
            await asyncio.sleep(PAUSE_SECONDS)
        yield file.fileno()


async def _settle(folder: Path, lock: int) -> None:
    if not (folder / swap.JOURNAL).exists():
        await asyncio.to_thread(swap.settle, folder)
    elif (done := await _run_swap("settle", folder, lock))[0]:
        raise _refusal(folder, swap.NOT_UNDONE, done[1])


async def _run_swap(verb: str, folder: Path, lock: int) -> tuple[int, str]:
    # Not asyncio's kind of process, which would be killed with the event loop.
    process = subprocess.Popen(  # noqa: ASYNC220 - it only starts here
        [*SWAP, verb, str(folder)],
        env=Git(folder).variables,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        pass_fds=[lock],
        start_new_session=True,
    )
    said, _ = await asyncio.to_thread(process.communicate)
    return process.returncode, output_tail(said) or "The process that moves the files was killed."


def _refusal(checkout: Path, status: int, said: str) -> Exception:
    if status == swap.CHANGED_MEANWHILE:
        return InTheWay(checkout, said)
    if status == swap.LOCKED:
        return CheckoutBusy(
            f"Another git is at work in {checkout}. Merge again once it has ended. If none is "
            f"running, delete {said}."
        )
    if status == swap.NOT_UNDONE:
        return NotMoved(
            "A merge was cut short, and could not be undone yet. Commit nothing in your checkout. "
            f"Mend the cause and merge again, which first puts your files back. {said}"
        )
    return explain(checkout, said)


async def _tidy(staging: Staging) -> None:
    """Leave what `git merge` would. The merge stands even if this fails."""
    with suppress(GitFailed, OSError):
        await staging.git.run("update-ref", "ORIG_HEAD", staging.old)
        await staging.git.run("update-index", "-q", "--ignore-submodules", "--refresh")


async def _checked_out_at(base: BaseBranch) -> Path | None:
    folder = ""
    for line in (await base.git("worktree", "list", "--porcelain", "-z")).split("\0"):
        if line.startswith("worktree "):
            folder = line.removeprefix("worktree ")
        elif line == f"branch {base.ref}":
            return _real_checkout(base.git.folder, Path(folder))
    return None


def _real_checkout(ours: Path, listed: Path) -> Path:
    """Where git's folder lies elsewhere, as in a submodule, git lists that for the checkout."""
    return (ours if listed.resolve() == common_folder(ours) else listed).resolve()


def _refuse_if_rebased(base: BaseBranch) -> None:
    """A branch that is being rebased is checked out nowhere, but git moves it at the end."""
    common = common_folder(base.git.folder)
    for name in [
        *common.glob("rebase-*/head-name"),
        *common.glob("worktrees/*/rebase-*/head-name"),
    ]:
        if os.fsdecode(name.read_bytes()).strip() == base.ref:
            raise CheckoutBusy(
                f"{base.name} is being rebased. Finish or abort that, and merge again."
            )
