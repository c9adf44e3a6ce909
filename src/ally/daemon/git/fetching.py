"""Fetching one branch, and telling the causes of a failure apart."""

import asyncio
import re
from dataclasses import dataclass
from enum import Enum

from ally.daemon.git.command import Git, lock_on

FETCH_SECONDS = 20


class Cause(Enum):
    NO_BRANCH = "it has no such branch"
    LOGIN = "it refused your git login, or none is available to the daemon"
    HOST_KEY = "its host key or certificate is not trusted"
    OFFLINE = "it cannot be reached"
    NO_REPOSITORY = "there is no such repository, or your login may not see it"
    TIMEOUT = "it did not answer in time"
    OTHER = "git failed"


_WORDS = {
    Cause.NO_BRANCH: r"couldn't find remote ref",
    Cause.LOGIN: r"authentication failed|could not read (username|password)|access denied"
    r"|permission denied \(|returned error: 40[13]",
    Cause.HOST_KEY: r"host key verification failed|certificate",
    Cause.OFFLINE: r"could not resolve|unable to look up|(failed|unable|couldn't) (to )?connect"
    r"|connection (refused|reset|timed out)|network is unreachable|no route to host"
    r"|empty reply from server|recv failure|returned error: 5\d\d",
    Cause.NO_REPOSITORY: r"repository.* not found|not appear to be a git repository"
    r"|could not be found|returned error: 404",
}


@dataclass(frozen=True)
class FetchFailure:
    remote: str
    branch: str
    cause: Cause
    said: str = ""

    def __str__(self) -> str:
        sentence = f"{self.branch} could not be fetched from {self.remote}: {self.cause.value}."
        return f"{sentence} Git said: {self.said}" if self.said else sentence


async def fetch_branch(git: Git, remote: str, name: str, into: str = "") -> FetchFailure | None:
    wanted = f"+refs/heads/{name}:" + (into or f"refs/remotes/{remote}/{name}")
    return await fetch(git, remote, name, wanted)


async def fetch(git: Git, remote: str, name: str, refspec: str) -> FetchFailure | None:
    """Fetch one ref. A failure calls it by `name`."""
    options = ["--quiet", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules"]
    try:
        async with asyncio.timeout(FETCH_SECONDS), lock_on(git.folder):
            done = await git.run("fetch", *options, "--", remote, refspec)
    except TimeoutError:
        return FetchFailure(remote, name, Cause.TIMEOUT)
    return FetchFailure(remote, name, cause_of(done.stderr), done.stderr) if done.status else None


async def default_branch(git: Git, remote: str) -> str:
    """Ask a remote for its default branch. Empty if it does not say."""
    try:
        async with asyncio.timeout(FETCH_SECONDS):
            listed = await git.output_or_empty("ls-remote", "--symref", "--", remote, "HEAD")
    except TimeoutError:
        return ""
    return found[1] if (found := re.match(r"ref: refs/heads/(\S+)\tHEAD", listed)) else ""


def cause_of(stderr: str) -> Cause:
    fitting = (cause for cause, words in _WORDS.items() if re.search(words, stderr, re.IGNORECASE))
    return next(fitting, Cause.OTHER)
