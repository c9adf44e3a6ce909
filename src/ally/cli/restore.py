"""`ally restore`: a backup, into an empty home or database."""

import asyncio
import shlex
from pathlib import Path

import click

from ally.cli.errors import CommandError, explain
from ally.cli.output import note, say
from ally.daemon.backup.records import SavedMachine, SavedProject, awaited_projects
from ally.daemon.backup.replace import Replacement
from ally.daemon.backup.take_back import find_folder, take_back
from ally.errors import AllyError
from ally.home import Home, make_private_folder
from ally.server.core.settings import load_settings
from ally.server.ops import backups
from ally.server.ops.backup_file import DATABASE, MACHINE, parts_of, scratch_folder, unpack_machine

TO_DO = (
    "Install your engines and log them in, as `ally doctor` says, and set agents' secrets again. "
    "A session that its engine no longer has starts anew from a summary. What you had allowed and "
    "approved for each project still holds. If Ally ran as a service, run `ally service install` "
    "here, and `ally service uninstall` for the original."
)


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--server-only", is_flag=True, help="Only the database and its files.")
def restore(file: Path, server_only: bool) -> None:
    """Restore a backup. It overwrites nothing: the database must be new or empty.

    If the backup holds a machine, this home takes its place, and the original must stay off.

    If the server's address has changed, run `ally login NEW_URL` on each machine afterwards.
    """
    home, parts = Home.from_environment(), parts_of(file)
    if MACHINE in parts and not server_only:
        with scratch_folder(make_private_folder(home.path)) as folder:
            unpack_machine(file, folder)
            _restore_home(Replacement(home, folder), file, has_server=DATABASE in parts)
    elif parts == {MACHINE}:
        raise CommandError("That backup holds a machine, and no server. Leave out --server-only.")
    else:
        copied = backups.restore(load_settings(), file)
        say(f"Restored the database and {copied} file(s). Start the server with `ally serve`.")


def _restore_home(replacement: Replacement, file: Path, *, has_server: bool) -> None:
    home, machine, is_new = replacement.home, replacement.machine, not replacement.is_same_machine
    if is_new:
        replacement.check()
    if has_server:
        copied = backups.restore(load_settings(), file, replacement.carry_out if is_new else None)
        say(f"Restored the database and {copied} file(s).")
    elif is_new:
        replacement.carry_out()
    if is_new:
        say(f"This home has taken the place of the machine {machine.name}.")
    else:
        say(f"This home is the machine {machine.name} already, and keeps what it has.")
    for project in awaited_projects(home):
        say(f"  {project.name}: {asyncio.run(_find_again(home, machine, project))}")
    if is_new:
        note(
            f"Warning: the original, in {machine.home} on {machine.name}, must stay off from now "
            "on. If both run, both act as its agents, and schedules may fire twice."
        )
        note(TO_DO)
    sign_in = "" if has_server or home.login.exists() else "`ally login URL`, and then "
    note(f"To go on, run {sign_in}`ally start` in a project.")


async def _find_again(home: Home, machine: SavedMachine, project: SavedProject) -> str:
    try:
        if folder := await find_folder(home, machine, project):
            return " ".join([f"back in {folder}.", *await take_back(home, project, folder)])
    except (AllyError, OSError) as error:
        return f"not taken back yet. {explain(error)[0]}"
    if project.repository is None:
        way = f"Put it anywhere, or make a folder called {project.name}"
    elif project.branches and project.branches.whole:
        source = shlex.join(["-b", project.branches.base, str(project.bundle(home))])
        way = f"Clone it anywhere, if need be with `git clone {source} {shlex.quote(project.name)}`"
    else:
        way = "Clone it anywhere"
    return f"not found at {project.folder}. {way}, and run `ally setup` in it."
