"""`ally backup`: a consistent copy of the home's server and its machine."""

import asyncio
from pathlib import Path

import click

from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import say
from ally.daemon.backup.pack import Packed, pack_machine
from ally.daemon.backup.records import SavedProject, awaited_projects
from ally.daemon.machine.identity import machine_ids
from ally.home import Home
from ally.server.core.settings import Settings, load_settings
from ally.server.ops.backup_file import MACHINE, check_new, scratch_folder, write_backup
from ally.server.ops.backups import back_up

LEFT_OUT = (
    "Left out: engines with their logins and sessions, agents' secrets, this machine's token and "
    "sign-in, the service's variables, sealed workdirs, and the other files of projects outside "
    "the Ally home."
)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--server-only", is_flag=True, help="Only the database and its files.")
def backup(file: Path, server_only: bool) -> None:
    """Write this home's server and machine to FILE. Ally may be running.

    That is the database and its files, which machine this is, its projects' memory and task
    branches, and the projects that lie in the home. If a project cannot be read, the rest is
    written, and the exit code is 8.

    Run it with the server's own ALLY_HOME and ALLY_DATABASE_URL. Keep FILE private: it holds every
    message, and the server's keys.
    """
    home, settings, target = Home.from_environment(), load_settings(), file.absolute()
    if server_only or not machine_ids(home):
        say(f"Backed up the database and {back_up(settings, target)} file(s) to {file}.")
        return
    check_new(target)
    # Not beside the file, whose disk may keep neither links nor modes.
    with scratch_folder(home.path) as machine:
        packed = asyncio.run(pack_machine(home, machine))
        if _has_server(home, settings):
            copied = back_up(settings, target, machine)
            say(f"Backed up the database and {copied} file(s) to {file}.")
        else:
            write_backup(target, {MACHINE: machine})
            say(f"Backed up this machine to {file}. Its server is elsewhere, and is not in it.")
    _describe(home, packed)
    if packed.gaps:
        listed = "".join(f"\n  {gap}" for gap in packed.gaps)
        raise CommandError(f"{file} can be restored, but is not whole:{listed}", ExitCode.NOT_WHOLE)


def _has_server(home: Home, settings: Settings) -> bool:
    return home.server.exists() or bool(settings.database_url) or not home.login.exists()


def _describe(home: Home, packed: Packed) -> None:
    say(f"It holds the machine {packed.machine.name}, with what you have allowed on it.")
    for project in packed.projects:
        say(f"  {project.folder}: {_contents(project)}")
    for project in awaited_projects(home):
        say(f"  {project.folder}, which is still to be taken back: {_contents(project)}")
    say(LEFT_OUT)


def _contents(project: SavedProject) -> str:
    if project.in_home:
        return "the whole folder"
    branches = project.branches.of_tasks if project.branches else []
    return f"its memory and {len(branches)} task branch(es)"
