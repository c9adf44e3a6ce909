"""Finding the owner's `pre-push` hook, and running one that lies in the work tree.

Such a hook runs the branch's code, so it runs in the sandbox, on a checkout of that branch. Its own
files are taken from the owner's folder, since the branch may have weakened them.
"""

import asyncio
import os
import re
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ally.daemon.commands.approval import WorktreeCommands
from ally.daemon.commands.lifecycle import prepared_shell
from ally.daemon.commands.log import Log
from ally.daemon.commands.scratch import Scratch
from ally.daemon.commands.shell import ShellContext
from ally.daemon.core.folders import Folder, remove_tree
from ally.daemon.git.command import Git, common_folder
from ally.daemon.hosting.file_view import real

NAME = "pre-push"

_LOGIN_IN_URL = re.compile(r"(?<=://)(?<!ssh://)[^/@]+@")


@dataclass(frozen=True)
class HookCall:
    """What git gives the hook, for one of a remote's addresses."""

    remote: str
    url: str
    refs: str


@dataclass(frozen=True)
class Hook:
    """The hook's file, and its paths in the work tree, of which the last is the one to run."""

    file: Path
    in_tree: Sequence[Path]

    @property
    def uploads_large_files(self) -> bool:
        calls_lfs = re.search(rb"(?m)^[^#\n]*git[ -]lfs pre-push", self.file.read_bytes())
        return bool(calls_lfs) and not self.in_tree


async def find_hook(checkout: Path) -> Hook | None:
    git, common = Git(checkout), common_folder(checkout)
    # The last is the daemon's own, which turns hooks off.
    *owners, _ = await git.names("config", "--type=path", "--get-all", "core.hooksPath")
    folder = checkout / owners[-1] if owners else common / "hooks"
    return await asyncio.to_thread(_hook_in, real(folder), checkout, common)


async def passes_in_sandbox(
    context: ShellContext,
    commands: WorktreeCommands,
    scratch: Scratch,
    hook: Hook,
    calls: Sequence[HookCall],
    log: Log,
) -> bool:
    """Run a hook of the work tree's in a scratch checkout, once for each call."""
    await asyncio.to_thread(_lay_over, scratch, hook)
    root = scratch.paths.root
    lines = [f"cd {shlex.quote(str(root))}", *(_line(root / hook.in_tree[-1], x) for x in calls)]
    frozen = [root / each for each in hook.in_tree]
    async with prepared_shell(context, commands, scratch, log, frozen) as shell:
        # Large files are uploaded from outside, where the owner's login is.
        return await shell.run(" && ".join(lines), {"GIT_LFS_SKIP_PUSH": "1"})


def _hook_in(folder: Path, checkout: Path, common: Path) -> Hook | None:
    file = folder / NAME
    if not (file.is_file() and os.access(file, os.X_OK)):
        return None
    # Husky's `.husky/_` has only stubs, which run the scripts beside it.
    whole = folder.parent if folder.name == "_" else folder
    inside = [
        each.relative_to(checkout)
        for each in (whole, real(file), file)
        if checkout in each.parents and not each.is_relative_to(common)
    ]
    return Hook(file, inside)


def _lay_over(scratch: Scratch, hook: Hook) -> None:
    for name in hook.in_tree:
        if not any(each in hook.in_tree for each in name.parents):
            Folder(scratch.paths.root, private=False).make(str(name.parent))  # It refuses links.
            source, target = scratch.paths.checkout / name, scratch.paths.root / name
            remove_tree(target)
            if source.is_dir():
                shutil.copytree(source, target, symlinks=True)
            else:
                shutil.copy(source, target, follow_symlinks=False)


def _line(program: Path, call: HookCall) -> str:
    arguments = [_LOGIN_IN_URL.sub("", each) for each in (call.remote, call.url)]
    refs = f"{call.refs}\n" if call.refs else ""
    return f"printf %s {shlex.quote(refs)} | {shlex.join([str(program), *arguments])}"
