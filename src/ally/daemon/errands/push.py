"""Pushing a task's branch, with others' commits brought in, and opening its pull request."""

import asyncio
from dataclasses import replace

from ally.daemon.commands.approval import (
    ProjectCommand,
    WorktreeCommands,
    read_commands,
    still_unapproved,
)
from ally.daemon.commands.lifecycle import PREPARATION
from ally.daemon.commands.pre_push import find_hook
from ally.daemon.errands.branches import check_deliverable, open_worktree
from ally.daemon.errands.forges import setup_for
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.errands.pull_request import draft_of, open_pull_request
from ally.daemon.errands.push_guards import check_safe_for_maintainers, check_safe_unasked
from ally.daemon.errands.sending import send_commit
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.fetching import Cause, cause_of
from ally.daemon.git.incoming import follow_rewrite, from_remote, take_in
from ally.daemon.git.merges import merge
from ally.daemon.git.remote_branch import Destination, fetch_destination, find_destination
from ally.daemon.git.worktree import Worktree
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.settings import DEFAULT_PULL_REQUEST
from ally.daemon.projects.trust import approve
from ally.protocol.allowances import SettingName
from ally.protocol.errands.branches import PushBranch, Pushed
from ally.protocol.workdirs import Unapproved


async def push_branch(context: ErrandContext, request: PushBranch) -> Pushed:
    try:
        return await _push(context, request)
    except ErrandRefused as refused:
        cause, was_overtaken = cause_of(str(refused)), "(fetch first)" in str(refused)
        may_pass = refused.code == "push_failed" and (was_overtaken or cause is not Cause.OTHER)
        raise _postponed(cause, str(refused)) if may_pass and request.unasked else refused from None


def _postponed(cause: Cause, why: str) -> ErrandRefused:
    """Refuse a push that nobody waits for in such a way that the server tries it again."""
    if cause in (Cause.OFFLINE, Cause.TIMEOUT):
        return ErrandRefused("forge_unreachable", f"{why} It is tried again.")
    return ErrandRefused("push_postponed", f"{why} It is tried again.")


async def _push(context: ErrandContext, request: PushBranch) -> Pushed:
    async with open_worktree(context, request) as worktree:
        await check_deliverable(worktree, request.head)
        if (where := await find_destination(worktree, request.branch.remote)) is None:
            sentence = "The repository has no remote. Add one with `git remote add`, or merge."
            raise ErrandRefused("no_remote", sentence)
        paths = worktree.paths
        hook = await find_hook(paths.checkout)
        commands = await read_commands(context.home, request.workdir.project_id, paths.project)
        commands = replace(commands, for_hook=bool(hook and hook.in_tree))
        if unapproved := await _unapproved(context, request, commands):
            return Pushed(unapproved=unapproved)
        theirs = await _head_at(worktree, where, request)
        if theirs and await follow_rewrite(worktree, theirs):
            return Pushed(snapshot=await worktree.snapshot())
        head = await _with_others_commits(worktree, request.head, theirs)
        snapshot = None if head == request.head else await worktree.snapshot()
        if head is None or (snapshot and request.unasked):
            return Pushed(snapshot=snapshot)
        if head != theirs:
            if request.unasked or request.for_maintainers:
                await _check_allowed(context, request, await worktree.base(), theirs)
            await send_commit(context, worktree, commands, hook, where, head)
        draft = (
            None
            if request.unasked and request.has_pull
            else await draft_of(worktree, request, where)
        )
    opened = (
        await open_pull_request(context, request, commands.settings, draft) if draft else Pushed()
    )
    return opened.model_copy(update={"head": head, "snapshot": snapshot})


async def _unapproved(
    context: ErrandContext, request: PushBranch, commands: WorktreeCommands
) -> Unapproved | None:
    """What the owner has yet to approve, of the forge, its command and what the hook needs."""
    setup = await setup_for(context, request.workdir)
    if setup.place_is_unapproved and (asked := setup.unapproved):
        if request.approve != asked.fingerprint:
            return asked
        store = AllowanceStore(context.home, request.workdir.project_id)
        await asyncio.to_thread(approve, store, setup.waiting)
    line = commands.settings.pull_request
    opening = ProjectCommand(context.home, commands.project, SettingName.PULL_REQUEST, line)
    waiting = [] if line in ("", DEFAULT_PULL_REQUEST) or opening.approved else [opening]
    if commands.for_hook and not commands.allows(*PREPARATION, SettingName.UNCONFINED):
        return still_unapproved([*commands.waiting(), *waiting], request.approve)
    unapproved = still_unapproved(waiting, request.approve)
    return unapproved and Unapproved(command=line, fingerprint=unapproved.fingerprint)


async def _head_at(worktree: Worktree, where: Destination, request: PushBranch) -> str:
    """The remote branch's head, or nothing. A person's push goes on, and meets any fault itself."""
    found = await fetch_destination(worktree, where)
    if isinstance(found, str):
        return found
    if request.unasked and found.cause is not Cause.NO_BRANCH:
        raise _postponed(found.cause, str(found))
    if request.unasked and request.has_pull:
        sentence = "Its branch was deleted on the forge. Push it yourself to make it anew."
        raise ErrandRefused("branch_deleted", sentence)
    return ""


async def _with_others_commits(worktree: Worktree, head: str, theirs: str) -> str | None:
    """Bring in what others have pushed, and return the result. None if that conflicts.

    The result has nothing that was lying uncommitted in the worktree, which nobody has seen.
    """
    if not theirs or await worktree.git.contains(head, theirs):
        return head
    incoming = from_remote(theirs)
    message = f"Merge {incoming.words} into {worktree.state.name}"
    both = await merge(worktree.committer, head, theirs, message)
    if both.conflicts:
        await worktree.check_out()
    if not await worktree.save():
        await take_in(worktree, incoming if both.conflicts else from_remote(both.result))
    return None if both.conflicts else both.result


async def _check_allowed(
    context: ErrandContext, request: PushBranch, base: BaseBranch, theirs: str
) -> None:
    policy = (await setup_for(context, request.workdir)).policy
    if request.unasked and not (request.has_pull or policy.open_pull_requests):
        sentence = "Its project no longer opens pull requests unasked. Push it yourself."
        raise ErrandRefused("push_unapproved", sentence)
    await base.fetch()
    if request.unasked:
        await check_safe_unasked(base, request.head, theirs)
    if request.for_maintainers:
        await check_safe_for_maintainers(base, request.head, theirs)
