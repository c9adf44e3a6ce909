"""Sending one commit as its owner would: past their `pre-push` hook, and never by force."""

import asyncio
import os
import shlex
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.daemon.commands.approval import (
    WorktreeCommands,
)
from ally.daemon.commands.log import Log
from ally.daemon.commands.pre_push import NAME, Hook, HookCall, passes_in_sandbox
from ally.daemon.commands.scratch import scratch_checkout
from ally.daemon.commands.shell import new_log
from ally.daemon.errands.checks import shell_context
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.errands.pull_request import run_as_owner
from ally.daemon.git.command import ELSEWHERE, Git
from ally.daemon.git.remote_branch import Destination
from ally.daemon.git.worktree import Worktree
from ally.daemon.workdirs.interface import Workdir
from ally.home import make_private_folder

SHOWN_CHARACTERS = 3000

_ONLY_THIS = ["--no-force", "--no-follow-tags", "--no-recurse-submodules"]
_RECORDER = '#!/bin/sh\nprintf "%s\\0" "$1" "$2" "$(cat)" >>"$0.calls"\n'


@dataclass(frozen=True)
class _Push:
    """One commit on its way to a branch of a remote. `source` is how the hook is to see it."""

    workdir: Workdir
    remote: str
    head: str
    source: str
    ref: str

    @property
    def rehearsal(self) -> list[str]:
        """The arguments of a push that runs the hook, and sends nothing."""
        options = ["--dry-run", "--porcelain", *_ONLY_THIS]
        return ["push", *options, "--", self.remote, f"{self.source}:{self.ref}"]


async def send_commit(
    context: ErrandContext,
    worktree: Worktree,
    commands: WorktreeCommands,
    hook: Hook | None,
    where: Destination,
    head: str,
) -> None:
    source = worktree.ref if await worktree.git.find(worktree.ref) == head else head
    push = _Push(Workdir(worktree.folder, worktree.paths), where.remote, head, source, where.ref)
    if hook and hook.in_tree:
        await _pass_sandboxed_hook(context, commands, push, hook)
    elif hook:
        await _pass_owners_hook(context, push)
    worktree.mark_shared(head)
    await _send(push, with_large_files=not (hook and hook.uploads_large_files))
    await worktree.git("update-ref", worktree.remote_ref, head)
    with worktree.editing_state() as state:
        state.remote_head = head


async def _pass_owners_hook(context: ErrandContext, push: _Push) -> None:
    """Have git itself run a hook that no branch can change, with none of the daemon's settings."""
    line = f"unset {' '.join(ELSEWHERE)}; exec git {shlex.join(push.rehearsal)}"
    log, variables = await new_log(context.redactor, push.workdir), {"GIT_TERMINAL_PROMPT": "0"}
    status = await run_as_owner(context, line, push.workdir.checkout, variables, log)
    # Git exits with 128 if it cannot connect, and marks a branch that the remote would reject.
    if status == 1 and "\n!\t" not in log.text:
        raise _refused(log)
    if status:
        raise _failed(log.text[-SHOWN_CHARACTERS:])


async def _pass_sandboxed_hook(
    context: ErrandContext, commands: WorktreeCommands, push: _Push, hook: Hook
) -> None:
    calls, log = await _calls_of_hook(context, push), await new_log(context.redactor, push.workdir)
    place = shell_context(context, push.workdir)
    async with scratch_checkout(context.home, push.workdir, push.head) as scratch:
        if not await passes_in_sandbox(place, commands, scratch, hook, calls, log):
            raise _refused(log)


async def _calls_of_hook(context: ErrandContext, push: _Push) -> list[HookCall]:
    """Learn what git would give the hook, from a rehearsal with one that only takes notes."""
    with TemporaryDirectory(dir=make_private_folder(context.home.runs)) as folder:
        recorder = Path(folder, NAME)
        await asyncio.to_thread(recorder.write_text, _RECORDER)
        await asyncio.to_thread(recorder.chmod, 0o700)
        git = Git(push.workdir.checkout)
        if (done := await git.run("-c", f"core.hooksPath={folder}", *push.rehearsal)).status:
            raise _failed(f"{done.output}{done.stderr}")
        noted = await asyncio.to_thread(recorder.with_suffix(".calls").read_bytes)
    words = os.fsdecode(noted).split("\0")[:-1]
    return [HookCall(*words[at : at + 3]) for at in range(0, len(words), 3)]


async def _send(push: _Push, *, with_large_files: bool) -> None:
    """Push. Large files go first, since Git LFS skips the commits that the remote has."""
    git = Git(push.workdir.checkout)
    if with_large_files and await _uses_lfs(git, push.head):
        sent = await git.run("lfs", "push", "--", push.remote, push.head)
        if sent.status:
            raise ErrandRefused("push_failed", f"Git LFS could not upload its files. {sent.stderr}")
    done = await git.run("push", *_ONLY_THIS, "--", push.remote, f"{push.head}:{push.ref}")
    if done.status:
        raise _failed(done.stderr)


async def _uses_lfs(git: Git, head: str) -> bool:
    if not await git.succeeds("config", "--get-regexp", r"^filter\.lfs\."):
        return False
    globbing = Git(git.folder, {"GIT_LITERAL_PATHSPECS": "0"})
    attributes = ":(top,glob)**/.gitattributes"
    return await globbing.succeeds("grep", "--quiet", "filter=lfs", head, "--", attributes)


def _refused(log: Log) -> ErrandRefused:
    sentence = "The pre-push hook refused, so nothing was pushed. Mend what it names."
    return ErrandRefused("push_refused", f"{sentence}\n{log.text[-SHOWN_CHARACTERS:]}".strip())


def _failed(printed: str) -> ErrandRefused:
    return ErrandRefused("push_failed", f"git could not push it. {printed}")
