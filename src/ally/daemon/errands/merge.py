"""Merging a task's branch into the base branch, once the result has passed the project's check."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.errands.branches import check_deliverable, open_worktree, refuse_markers
from ally.daemon.errands.checks import check_commit
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import common_folder, lock_on
from ally.daemon.git.landing.advance import (
    FOLDER,
    BaseMoved,
    advance_base,
    recover,
    refuse_obstacles,
)
from ally.daemon.git.landing.merge_result import NotFastForward, merge_result
from ally.daemon.git.landing.refusals import CheckoutBusy, DiskFull, InTheWay, NotMoved, lacks_space
from ally.daemon.git.markers import files_with_markers
from ally.daemon.git.merges import Merge, record_squash
from ally.daemon.git.worktree import Worktree
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.protocol.errands.branches import Checked, LandBranch, Landed
from ally.protocol.workdirs import CheckState

# How often the merge is made and checked, while its owner keeps moving the base.
MOST_ROUNDS = 5


@dataclass(frozen=True)
class _Proposal:
    base: BaseBranch
    tip: str
    merge: Merge
    has_check: bool


async def land_branch(context: ErrandContext, request: LandBranch) -> Landed:
    workdir = await asyncio.to_thread(resolve_workdir, context.home, request.workdir)
    with _named_refusals(workdir.checkout):
        # Merges take turns for the whole repository, which several projects may share.
        async with context.in_turn(lock_on(common_folder(workdir.checkout) / FOLDER)):
            await recover(workdir.checkout)
            for _ in range(MOST_ROUNDS):
                with suppress(BaseMoved):
                    return await _land(context, workdir, request)
    sentence = f"The base branch moved during each of {MOST_ROUNDS} checks. Merge again later."
    raise ErrandRefused("merge_failed", sentence)


async def _land(context: ErrandContext, workdir: Workdir, request: LandBranch) -> Landed:
    """Merge, check and move. The worktree is not locked during the check, which can be long."""
    async with open_worktree(context, request) as worktree:
        proposal = await _propose(worktree, request)
        base, result = proposal.base, proposal.merge.result
        if conflicts := proposal.merge.conflicts:
            return Landed(into=base.name, conflicts=conflicts)
        skipped = proposal.has_check and request.skip_check
        check = Checked(state=CheckState.SKIPPED if skipped else None)
        if result == proposal.tip:  # An earlier try may have merged it, and never answered.
            _forget_message(worktree)
            return Landed(into=base.name, commit=result, check=check)
    if proposal.has_check and not request.skip_check:
        await refuse_obstacles(base, proposal.tip, result)
        check = await check_commit(context, workdir, result, request.approve)
        if await base.tip() != proposal.tip:
            raise BaseMoved
        if check.state not in (CheckState.PASSED, None):
            return Landed(into=base.name, commit=result, check=check)
    async with open_worktree(context, request) as worktree:
        await _move_base(worktree, request, proposal)
    return Landed(into=base.name, commit=result, check=check)


async def _propose(worktree: Worktree, request: LandBranch) -> _Proposal:
    await check_deliverable(worktree, request.head)
    base = await worktree.base()
    tip = await base.tip()
    merge = await merge_result(worktree, base, tip, request.head, squash=request.squash)
    if not merge.conflicts:
        # A merge driver can leave markers and report success.
        refuse_markers(await files_with_markers(worktree.git, [tip, request.head], merge.result))
    return _Proposal(base, tip, merge, bool(worktree.settings.check))


async def _move_base(worktree: Worktree, request: LandBranch, proposal: _Proposal) -> None:
    await check_deliverable(worktree, request.head)
    git, result = worktree.git, proposal.merge.result
    if request.squash and not await git.contains(request.head, result):
        await record_squash(git, result, request.head)
    await advance_base(proposal.base, proposal.tip, result, f"merge {request.branch.name}: by Ally")
    _forget_message(worktree)


def _forget_message(worktree: Worktree) -> None:
    """Drop the message that was kept for the merge's commit, so that no later merge takes it."""
    with suppress(OSError), worktree.editing_state() as state:  # The merge stands, whatever else.
        state.message = ""


@contextmanager
def _named_refusals(checkout: Path) -> Iterator[None]:
    try:
        yield
    except InTheWay as refusal:
        raise ErrandRefused("uncommitted_work", str(refusal)) from refusal
    except CheckoutBusy as refusal:
        raise ErrandRefused("checkout_busy", str(refusal)) from refusal
    except NotMoved as refusal:
        raise ErrandRefused("merge_failed", str(refusal)) from refusal
    except NotFastForward as refusal:
        raise ErrandRefused(
            "not_fast_forward",
            "Your git allows only fast-forward merges, and the base branch has moved on. Have the "
            "agent bring the base in, or squash.",
        ) from refusal
    except (DiskFull, WorkdirRefused, OSError) as error:
        if isinstance(error, DiskFull) or lacks_space(checkout, error):
            raise ErrandRefused("disk_full", str(DiskFull(checkout))) from error
        raise
