"""Pushing a task's branch, and opening a pull request."""

import re

from pydantic import ValidationError

from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.commands.log import Log
from ally.daemon.commands.process import SYSTEM_SHELL, run_line
from ally.daemon.errands.branches import check_deliverable, open_worktree
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.projects.settings import DEFAULT_PULL_REQUEST
from ally.home import make_private_folder
from ally.protocol.allowances import SettingName
from ally.protocol.errands import PushBranch, Pushed
from ally.protocol.workdirs import Unapproved

# A variable of the environment holds no more than 128 KB.
MAX_BODY_CHARACTERS = 30_000

_PULL_REQUEST = re.compile(r"/(pulls?|pull-?requests?|merge_requests)/\d+")


async def push_branch(context: ErrandContext, request: PushBranch) -> Pushed:
    async with open_worktree(context, request) as worktree:
        await check_deliverable(worktree, request.head)
        if not (base := await worktree.base()).remote:
            sentence = "The repository has no remote. Add one with `git remote add`, or merge."
            raise ErrandRefused("no_remote", sentence)
        command = ProjectCommand(
            context.home,
            worktree.paths.project,
            SettingName.PULL_REQUEST,
            worktree.settings.pull_request,
        )
        if request.approve == command.fingerprint:
            command.approve()
        if command.line not in ("", DEFAULT_PULL_REQUEST) and not command.approved:
            seen = Unapproved(command=command.line, fingerprint=command.fingerprint)
            return Pushed(unapproved=seen)
        await _upload_large_files(base, request.head)
        only_this = ["--no-follow-tags", "--no-recurse-submodules", "--", base.remote]
        pushed = await worktree.git.run("push", *only_this, f"{request.head}:{worktree.ref}")
        if pushed.status:
            raise ErrandRefused("push_failed", f"git could not push it. {pushed.stderr}")
    return await _open_pull_request(context, command, request, base) if command.line else Pushed()


async def _upload_large_files(base: BaseBranch, head: str) -> None:
    """Upload a branch's Git LFS files, as its pre-push hook would.

    This comes before the push, since LFS skips commits that the remote has.
    """
    if await _uses_lfs(base.git, head):
        sent = await base.git.run("lfs", "push", "--", base.remote, head)
        if sent.status:
            raise ErrandRefused("push_failed", f"Git LFS could not upload its files. {sent.stderr}")


async def _uses_lfs(git: Git, head: str) -> bool:
    if not await git.succeeds("config", "--get-regexp", r"^filter\.lfs\."):
        return False
    globbing = Git(git.folder, {"GIT_LITERAL_PATHSPECS": "0"})
    attributes = ":(top,glob)**/.gitattributes"
    return await globbing.succeeds("grep", "--quiet", "filter=lfs", head, "--", attributes)


async def _open_pull_request(
    context: ErrandContext, command: ProjectCommand, request: PushBranch, base: BaseBranch
) -> Pushed:
    """Run the pull request command, and find the URL that it prints.

    People's words reach the command as variables, and are never part of its line.
    """
    variables = {
        "ALLY_BRANCH": request.branch.name,
        "ALLY_BASE": base.name,
        "ALLY_TITLE": request.branch.subject.replace("\0", ""),
        "ALLY_BODY": request.description.replace("\0", "")[:MAX_BODY_CHARACTERS],
    }
    shell, log = Launcher(SYSTEM_SHELL, context.processes, variables), Log(context.redactor)
    private = make_private_folder(context.home.runs)
    succeeded = await run_line(shell, command.line, command.project, log, private) == 0
    output = log.text
    if url := pull_request_url_in(output, succeeded=succeeded):
        try:
            return Pushed(url=url)
        except ValidationError:
            succeeded = True
    fault = "printed no usable link" if succeeded else "failed"
    remedy = "It is `pull_request`, under [worktrees] in ally.toml."
    printed = context.redactor.text(output)[-1000:]
    return Pushed(problem=f"The pull request command {fault}. {remedy} {printed}".strip())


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
