"""The branch on a remote that a task's branch is pushed to, and others' commits on it."""

from dataclasses import dataclass

from ally.daemon.git.addresses import parse_address, with_repository
from ally.daemon.git.command import Git
from ally.daemon.git.fetching import Cause, FetchFailure, fetch_branch
from ally.daemon.git.push_target import find_push_target
from ally.daemon.git.task_branch import TaskBranch
from ally.daemon.workdirs.interface import WorkdirRefused
from ally.protocol.errands.branches import ExistingBranch, RemoteBranch


@dataclass(frozen=True)
class Destination:
    """Where a branch is pushed. `remote` is a remote's name, or a fork's address."""

    remote: str
    name: str
    fork_owner: str = ""

    @property
    def ref(self) -> str:
        return f"refs/heads/{self.name}"


async def find_destination(branch: TaskBranch, wanted: RemoteBranch | None) -> Destination | None:
    base, name = await branch.base(), wanted.name if wanted else branch.state.name
    is_on_base = not (wanted and wanted.repository) and name == base.name
    if is_on_base or not await branch.git.succeeds("check-ref-format", f"refs/heads/{name}"):
        raise WorkdirRefused(
            f"A task cannot go on with {name!r}. Name a branch other than the base."
        )
    if wanted and wanted.repository and base.remote:
        return await _in_repository(branch.git, base.remote, wanted)
    target = await find_push_target(base, name)
    return Destination(target.remote, name, target.fork_owner) if target else None


async def fetch_destination(branch: TaskBranch, where: Destination) -> str | FetchFailure:
    """Fetch a branch from where it would be pushed, and return its head."""
    git = branch.git
    source = await git.output_or_empty("remote", "get-url", "--push", "--", where.remote)
    if source in ("", await git.output_or_empty("remote", "get-url", "--", where.remote)):
        source = where.remote
    if failure := await fetch_branch(git, source, where.name, into=branch.remote_ref):
        if failure.cause is Cause.NO_BRANCH:
            await git("update-ref", "-d", branch.remote_ref)
        shown = "its remote" if parse_address(source) else source  # An address may hold a password.
        return FetchFailure(shown, failure.branch, failure.cause, failure.said)
    branch.mark_shared(head := await git.find(branch.remote_ref))
    return head


async def find_start(branch: TaskBranch, wanted: ExistingBranch) -> str:
    """The head of the existing branch that a task starts from. The owner's own comes first."""
    where = await find_destination(branch, wanted)
    theirs = await fetch_destination(branch, where) if where else None
    ours = await branch.git.find(f"refs/heads/{wanted.name}") if wanted.may_be_local else ""
    if found := ours or (theirs if isinstance(theirs, str) else ""):
        return found
    if isinstance(theirs, FetchFailure) and theirs.cause is not Cause.NO_BRANCH:
        raise WorkdirRefused(str(theirs))
    place = "here or on its remote" if wanted.may_be_local else "on its remote"
    raise WorkdirRefused(f"The project has no branch {wanted.name!r} {place}. Push it first.")


async def _in_repository(git: Git, remote: str, wanted: RemoteBranch) -> Destination:
    url = await git.setting(f"remote.{remote}.url")
    own = parse_address(url)
    if own and own.repository.lower() != wanted.repository.lower():
        fork_owner = wanted.repository.partition("/")[0]
        return Destination(with_repository(url, wanted.repository), wanted.name, fork_owner)
    return Destination(remote, wanted.name)
