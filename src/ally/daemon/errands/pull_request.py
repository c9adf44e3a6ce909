"""Opening a pull request for a pushed branch, with the project's command for that."""

import asyncio
import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.commands.log import Log
from ally.daemon.commands.process import SYSTEM_SHELL, all_commands, run_line
from ally.daemon.errands.interface import ErrandContext
from ally.daemon.hosting.launcher import Launcher
from ally.home import make_private_folder
from ally.protocol.errands.branches import PushBranch, Pushed

# A variable of the environment holds no more than 128 KB.
MAX_BODY_CHARACTERS = 30_000
PULL_REQUEST_SECONDS = 120

_PULL_REQUEST = re.compile(r"/(pulls?|pull-?requests?|merge_requests)/\d+")


async def open_pull_request(
    context: ErrandContext, command: ProjectCommand, request: PushBranch, base: str, fork_owner: str
) -> Pushed:
    """Run the pull request command, and find the URL that it prints.

    People's words reach the command as variables, and are never part of its line.
    """
    name = request.branch.name
    variables = {
        "ALLY_BRANCH": name,
        "ALLY_HEAD": f"{fork_owner}:{name}" if fork_owner else name,
        "ALLY_BASE": base,
        "ALLY_TITLE": request.branch.subject.replace("\0", ""),
        "ALLY_BODY": request.description.replace("\0", "")[:MAX_BODY_CHARACTERS],
    }
    log, status = Log(context.redactor), None
    with suppress(TimeoutError):
        async with asyncio.timeout(PULL_REQUEST_SECONDS):
            status = await run_as_owner(context, command.line, command.project, variables, log)
    succeeded = status == 0
    if url := pull_request_url_in(log.text, succeeded=succeeded):
        try:
            return Pushed(url=url)
        except ValidationError:
            succeeded = True
    fault = "printed no usable link" if succeeded else "failed" if status else "took too long"
    remedy = "It is `pull_request`, under [worktrees] in ally.toml."
    return Pushed(problem=f"The pull request command {fault}. {remedy} {log.text[-1000:]}".strip())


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
