"""Giving a run's checkout what the owner's folder has besides its commits."""

import asyncio
from pathlib import Path

from ally.daemon.commands.approval import WorktreeCommands
from ally.daemon.commands.copies import bring_copies
from ally.daemon.commands.instruction_files import bring_instructions, instructions_above
from ally.daemon.git.submodules import fill_submodules
from ally.daemon.git.worktree_files import WorktreeFiles
from ally.daemon.runs.command_approval import have_approved, waiting_for
from ally.daemon.runs.workdir_setup import SetupContext, missing_instructions
from ally.daemon.workdirs.interface import WorktreePaths
from ally.protocol.allowances import SettingName
from ally.protocol.machines import Engine

_DECLINED = "This task goes without what was not approved in ally.toml: {names}."


async def fill_checkout(context: SetupContext, paths: WorktreePaths, files: WorktreeFiles) -> str:
    """Fill in submodules and instruction files. Return the instructions that have no file here."""
    notes = await fill_submodules(files) + await bring_instructions(context.home, paths, files)
    for sentence in notes:
        context.publisher.show_error(sentence)
    texts = [missing_instructions(context, paths.project)]
    if context.start.engine is Engine.CLAUDE and not context.rights.guest:
        texts += await asyncio.to_thread(instructions_above, paths)
    return "\n\n".join(filter(None, texts))


async def ask_for_commands(
    context: SetupContext, commands: WorktreeCommands, files: WorktreeFiles, *, needed: bool
) -> None:
    """Ask for what waits. Unless the run `needed` it, a denial holds for the whole worktree."""
    waiting = waiting_for(context, commands)
    fingerprints = [each.fingerprint for each in waiting]
    if not needed and set(fingerprints) <= set(files.prepared.read().declined):
        return
    if not await have_approved(context, commands):
        names = ", ".join(dict.fromkeys(each.name for each in waiting))
        context.publisher.show_error(_DECLINED.format(names=names))
        with files.prepared.editing() as prepared:
            prepared.declined = fingerprints


async def copy_approved(
    context: SetupContext, commands: WorktreeCommands, paths: WorktreePaths, files: WorktreeFiles
) -> None:
    """Bring the approved paths of `worktrees.copy` that this checkout has not had yet."""
    approved = [x.line for x in commands.listed() if x.name is SettingName.COPY and x.approved]
    brought = files.prepared.read().brought
    new = [each for each in approved if each not in brought]
    for sentence in await bring_copies(context.home, paths, files, new):
        context.publisher.show_error(sentence)
    with files.prepared.editing() as prepared:
        prepared.brought += new


def hidden_from_guests(folder: Path, files: WorktreeFiles) -> list[Path]:
    """What `worktrees.copy` has brought for earlier runs, and the owner's private instructions."""
    prepared = files.prepared.read()
    copies = [files.root / name for name in prepared.copied]
    brought = [folder / each for each in prepared.brought]
    return [
        *(path for path in brought if any(each.is_relative_to(path) for each in copies)),
        *(each for each in copies if each.name == "CLAUDE.local.md"),
    ]
