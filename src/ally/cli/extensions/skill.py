"""`ally agent skill`."""

from pathlib import Path

import click

from ally.cli.extensions.agents_store import require_among, with_store
from ally.cli.output import columns, json_option, note, say, say_json, start_of
from ally.daemon.core.folders import remove_tree
from ally.daemon.extensions.errors import ExtensionError
from ally.daemon.extensions.skills import copy_skill, find_skill
from ally.daemon.extensions.store import ExtensionStore


@click.group()
def skill() -> None:
    """Give an agent skills of its own."""


@skill.command("add")
@click.argument(
    "source", metavar="PATH", type=click.Path(exists=True, resolve_path=True, path_type=Path)
)
@with_store
def add_skill(store: ExtensionStore, source: Path) -> None:
    """Copy in a folder that has a SKILL.md, or one Markdown file.

    It replaces a skill of the same name.
    """
    found = find_skill(source)
    verb = "Replaced" if found.name in store.skill_names() else "Added"
    copy_skill(found, store.skills_folder)
    note(f"{verb} the skill {found.name}.")


@skill.command("list")
@json_option
@with_store
def list_skills(store: ExtensionStore, as_json: bool) -> None:
    """Show the agent's own skills."""
    skills = []
    for name in store.skill_names():
        try:
            skills.append(store.skill(name))
        except ExtensionError as error:
            note(f"Runs go without the skill {name}. {error}")
    if as_json:
        say_json(skills)
    elif skills:
        rows = [[each.name, start_of(each.description, 100)] for each in skills]
        say(columns([["SKILL", "DESCRIPTION"], *rows]))
    else:
        note("It has no skills of its own. Add one with `ally agent skill add PATH`.")


@skill.command("remove")
@click.argument("name")
@with_store
def remove_skill(store: ExtensionStore, name: str) -> None:
    """Remove the agent's copy of a skill."""
    require_among(name, store.skill_names(), "skill")
    remove_tree(store.skills_folder / name)
    note(f"Removed the skill {name}.")
