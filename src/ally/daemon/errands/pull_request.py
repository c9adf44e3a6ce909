"""Opening a pull request for a pushed branch: on its forge, or with the project's command."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ally.daemon.commands.log import Log
from ally.daemon.commands.process import SYSTEM_SHELL, all_commands, run_line
from ally.daemon.errands.forges import setup_for
from ally.daemon.errands.interface import ErrandContext
from ally.daemon.forges.connections import as_problem
from ally.daemon.forges.interface import Forge, ForgeFailed, Head
from ally.daemon.forges.locating import number_in
from ally.daemon.forges.wording import body_of, template_of, title_of
from ally.daemon.git.comparison import compare
from ally.daemon.git.remote_branch import Destination
from ally.daemon.git.worktree import Worktree
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.projects.settings import DEFAULT_PULL_REQUEST, WorktreeSettings
from ally.home import make_private_folder
from ally.protocol.base import Problem
from ally.protocol.errands.branches import PushBranch, Pushed

PULL_REQUEST_SECONDS = 120

_PULL_REQUEST = re.compile(r"/(pulls?|pull-?requests?|merge_requests)/\d+")


@dataclass(frozen=True)
class Draft:
    head: Head
    base: str
    title: str
    body: str


async def draft_of(worktree: Worktree, request: PushBranch, where: Destination) -> Draft:
    base, state = await worktree.base(), worktree.state
    commits = (await compare(worktree, request.head)).commits
    title = title_of(commits, state.provisional, request.branch.subject)
    body = body_of(request.text, await template_of(base), state.agent)
    return Draft(Head(where.name, where.fork_owner), base.name, title.replace("\0", ""), body)


async def open_pull_request(
    context: ErrandContext, request: PushBranch, settings: WorktreeSettings, draft: Draft
) -> Pushed:
    """Open a pull request, or find the one that is open. A project's own command comes first."""
    line, hide = settings.pull_request, context.redactor.text
    draft = Draft(draft.head, draft.base, hide(draft.title), hide(draft.body))
    setup = await setup_for(context, request.workdir)
    try:
        connection = await context.forges.open(setup)
        if connection and line == DEFAULT_PULL_REQUEST:
            return await _open_on(connection.forge, draft)
    except ForgeFailed as failed:
        return Pushed(problem=as_problem(failed))
    opened = await _run_command(context, line, setup.folder, draft) if line else Pushed()
    if connection and (found := number_in(opened.url or "", connection.forge.repository)):
        return Pushed(url=connection.forge.pull_url(found[1]), number=found[1])
    return opened


async def _open_on(forge: Forge, draft: Draft) -> Pushed:
    number = await forge.find_pull(draft.head, draft.base)
    number = number or await forge.open_pull(draft.head, draft.base, draft.title, draft.body)
    return Pushed(url=forge.pull_url(number), number=number)


async def _run_command(context: ErrandContext, line: str, folder: Path, draft: Draft) -> Pushed:
    """Run the pull request command, and find the URL that it prints.

    People's words reach the command as variables, and are never part of its line.
    """
    name, fork_owner = draft.head.branch, draft.head.fork_owner
    variables = {
        "ALLY_BRANCH": name,
        "ALLY_HEAD": f"{fork_owner}:{name}" if fork_owner else name,
        "ALLY_BASE": draft.base,
        "ALLY_TITLE": draft.title,
        "ALLY_BODY": draft.body,
    }
    log, status = Log(context.redactor), None
    with suppress(TimeoutError):
        async with asyncio.timeout(PULL_REQUEST_SECONDS):
            status = await run_as_owner(context, line, folder, variables, log)
    succeeded = status == 0
    if url := pull_request_url_in(log.text, succeeded=succeeded):
        try:
            return Pushed(url=url)
        except ValidationError:
            succeeded = True
    fault = "printed no usable link" if succeeded else "failed" if status else "took too long"
    remedy = "It is `pull_request`, under [worktrees] in ally.toml."
    sentence = f"The pull request command {fault}. {remedy} {log.text[-1000:]}".strip()
    return Pushed(problem=Problem(code="pull_command_failed", message=sentence))


async def run_as_owner(
    context: ErrandContext, line: str, folder: Path, variables: Mapping[str, str], log: Log
) -> int:
    """Run a command line with no sandbox, and return its status."""
    marked = {**variables, all_commands(context.home).mark: "1"}
    shell = Launcher(SYSTEM_SHELL, context.processes, marked)
    return await run_line(shell, line, folder, log, make_private_folder(context.home.runs))


def pull_request_url_in(output: str, *, succeeded: bool) -> str | None:
    """Find the pull request's URL in a command's output.

    The command may print other URLs too, such as that of its own update.
    """
    urls: list[str] = re.findall(r"https?://\S+", output)
    likely = [url for url in urls if _PULL_REQUEST.search(url)]
    if succeeded:
        return next(reversed(likely or urls), None)
    # For a second push, `gh` fails and names the pull request. `glab` names only its API.
    return likely[-1] if likely and "already exists" in output else None
