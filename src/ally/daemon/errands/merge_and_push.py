"""Merging a task's branch into the base branch, or pushing it and opening a pull request."""

import re
from pathlib import Path

from pydantic import ValidationError

from ally.daemon.errands.branches import name_some, open_worktree
from ally.daemon.errands.interface import ErrandContext, ErrandRefused
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git, lock_on
from ally.daemon.git.commits import files_with_conflict_markers, merge
from ally.daemon.git.worktree import Worktree
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.project_commands import SYSTEM_SHELL, ProjectCommand
from ally.daemon.projects.settings import DEFAULT_PULL_REQUEST
from ally.protocol.errands import LandBranch, Landed, PushBranch, Pushed
from ally.protocol.workdirs import Unapproved

# A variable of the environment holds no more than 128 KB.
MAX_BODY_CHARACTERS = 30_000

_PULL_REQUEST = re.compile(r"/(pulls?|pull-?requests?|merge_requests)/\d+")


async def land_branch(context: ErrandContext, request: LandBranch) -> Landed:
    async with open_worktree(context, request) as worktree, lock_on(worktree.paths.checkout):
        await _check_unmoved(worktree, request.head)
        git, base = worktree.git, await worktree.base()
        tip = await base.tip()
        both = await merge(git, tip, request.head, f"Merge: {request.branch.subject}")
        if conflicts := both.conflicts or await files_with_conflict_markers(git, tip, both.result):
            raise ErrandRefused(
                "merge_conflict",
                f"It conflicts with {base.name} in: {name_some(conflicts)}. Nothing was changed. "
                f"Merge {request.branch.name} by hand, or push it.",
            )
        if checkout := await _checked_out_at(base):
            await _advance_files(Git(checkout), tip, both.result)
        else:
            await git.advance(base.ref, both.result)
        return Landed(into=base.name)


async def push_branch(context: ErrandContext, request: PushBranch) -> Pushed:
    async with open_worktree(context, request) as worktree:
        await _check_unmoved(worktree, request.head)
        if not (base := await worktree.base()).remote:
            sentence = "The repository has no remote. Add one with `git remote add`, or merge."
            raise ErrandRefused("no_remote", sentence)
        command = ProjectCommand(
            context.home, worktree.paths.project, worktree.settings.pull_request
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


async def _check_unmoved(worktree: Worktree, head: str) -> None:
    if await worktree.head() != head:
        raise ErrandRefused(
            "branch_moved",
            "The branch has changed on its machine since its last run. Deliver it with git, or "
            "have its agent run once more.",
        )


async def _checked_out_at(base: BaseBranch) -> Path | None:
    folder = ""
    for line in (await base.git("worktree", "list", "--porcelain", "-z")).split("\0"):
        if line.startswith("worktree "):
            folder = line.removeprefix("worktree ")
        elif line == f"branch {base.ref}":
            return Path(folder)
    return None


async def _advance_files(git: Git, old: str, new: str) -> None:
    """Fast-forward a checkout, unless that would touch work that is not committed.

    Git itself refuses for untracked and ignored files, but would bring a deleted one back.
    """
    touched = await git.names("diff-tree", "-r", "--name-only", old, new)
    changed = set(
        await git.names("diff", "--name-only", "--no-renames", "--ignore-submodules", old)
    )
    why = name_some([name for name in touched if name in changed])
    if not why:
        options = ["--ff-only", "--no-overwrite-ignore", "--no-autostash", "--no-verify-signatures"]
        if not (done := await git.run("merge", "--quiet", *options, new)).status:
            return
        why = done.stderr
    raise ErrandRefused(
        "uncommitted_work",
        f"Merging would touch work that is not committed in {git.folder}. Commit or stash it, "
        f"and merge again. In the way: {why}",
    )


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
    shell = Launcher(SYSTEM_SHELL, context.processes)
    succeeded, output = await command.run(shell, command.project, variables)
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
