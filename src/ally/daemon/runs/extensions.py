"""Which of its agent's skills, MCP servers and secrets a run gets, and what its model is told."""

import shlex
from collections.abc import Callable
from pathlib import Path

from ally.daemon.extensions.store import Extensions, ExtensionStore
from ally.daemon.hosting.policy import Rights
from ally.daemon.runs.workdir_setup import PromptAddition
from ally.daemon.workdirs.interface import Workdir
from ally.errors import AllyError
from ally.home import Home
from ally.protocol.link.orders import Start, Warm

_SKILLS = """\
# Your own skills
You have these besides any others, and no skill tool knows them. When one fits the work, or is
named, read its file first and follow it. Paths in it are relative to its folder.
"""
_COMMANDS = """\
# Commands with secrets
These are given their credentials for you: {commands}. Call each by that name, with no path, from
the workdir's own folder, and in your usual sandbox. Variables that you set do not reach it."""


def extensions_for(
    home: Home,
    start: Start | Warm,
    workdir: Workdir,
    rights: Rights,
    show_error: Callable[[str], None] = lambda sentence: None,
) -> Extensions:
    """Read what a run is given. It goes on without what cannot be read.

    An untrusted guest's run gets nothing, and one that only reads or reviews gets the skills. A
    sealed run has a copy of those in its workdir instead.
    """
    if not start.agent_id or rights.guest or workdir.sealed:
        return Extensions()
    store, skills = ExtensionStore(home, start.agent_id), []
    for name in store.skill_names():
        try:
            skills.append(store.skill(name))
        except (AllyError, OSError) as error:
            show_error(f"This run goes without the skill {name}. {error}")
    if not rights.writes or (isinstance(start, Start) and start.review):
        return Extensions(skills)
    try:
        return Extensions(skills, store.declared(), store.values())
    except (AllyError, OSError) as error:
        show_error(f"This run goes without its agent's MCP servers and secrets. {error}")
        return Extensions(skills)


def instructions_about(extensions: Extensions) -> PromptAddition:
    parts = []
    if skills := extensions.skills:
        lines = [f"- {each.name}: {each.description} ({each.file})" for each in skills]
        parts.append(_SKILLS + "\n".join(lines))
    if commands := extensions.declared.commands:
        calls = {f"`{shlex.join([Path(program).name, *rest])}`" for program, *rest in commands}
        parts.append(_COMMANDS.format(commands=", ".join(sorted(calls))))
    return PromptAddition(instructions="\n\n".join(parts))
