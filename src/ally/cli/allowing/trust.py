"""`ally project trust`."""

from collections.abc import Sequence
from pathlib import Path

import click

from ally.cli.allowing.text import describe_settings
from ally.cli.current_project import locate_project, project_option
from ally.cli.errors import CommandError
from ally.cli.output import json_option, note, say, say_json
from ally.cli.terminal import can_ask, confirmed
from ally.daemon.errands.allowances import Approvable, ProjectAllowances
from ally.home import Home
from ally.protocol.allowances import SettingName


@click.command()
@click.option("--yes", is_flag=True, help="Approve without asking.")
@project_option
@json_option
def trust(yes: bool, path: Path | None, as_json: bool) -> None:
    """Show the commands and loosenings in ally.toml, and approve them.

    An agent can edit that file, so they count only once you have approved them as they are.
    """
    home = Home.from_environment()
    project = ProjectAllowances(home, *locate_project(home, path))
    found = project.approvables()
    new = [each for each in found if not each.approved]
    asking = bool(new) and not yes and can_ask()
    if asking:
        note(_describe(found))  # Beside the question, wherever the results go.
    elif not as_json:
        say(_describe(found))
    _warn_of_missing_folders(found)

    if agreed := yes or (asking and confirmed("Approve what is new?")):
        project.approve(new)
    if as_json:
        say_json([_as_data(each, agreed=agreed) for each in found])
    if new and not agreed:
        remedy = "" if asking else " There is no terminal to ask at. To approve it, add --yes."
        raise CommandError(f"Nothing was approved.{remedy}")
    if new:
        note("Approved.")
        if not all(each.approved for each in project.approvables()):
            note("ally.toml has changed meanwhile. Run this again to see what is new.")


def _describe(found: Sequence[Approvable]) -> str:
    parts = [
        f"{heading}\n{describe_settings(settings)}"
        for heading, approved in (("Approved already", True), ("New", False))
        if (settings := [each.setting for each in found if each.approved is approved])
    ]
    return "\n\n".join(parts) or "Nothing in ally.toml needs approval."


def _warn_of_missing_folders(found: Sequence[Approvable]) -> None:
    for setting in (each.setting for each in found):
        if setting.name is SettingName.INPUTS and not Path(setting.value).is_dir():
            note(f"Note: {setting.value!r} in sealed.inputs is not a folder.")


def _as_data(found: Approvable, *, agreed: bool) -> dict[str, object]:
    state = {"new": not found.approved, "approved": found.approved or agreed}
    return found.setting.model_dump() | state
