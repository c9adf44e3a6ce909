"""Working out how much of a pushed branch a forge's merge has taken."""

import asyncio
from contextlib import suppress

from ally.daemon.forges.connections import Connection
from ally.daemon.forges.interface import Fault, ForgeFailed
from ally.daemon.git.command import GitFailed
from ally.daemon.git.fetching import FETCH_SECONDS
from ally.protocol.forge_items import FoundPull
from ally.protocol.forges import ForgeKind


async def with_merged_part(
    connection: Connection, pull: FoundPull, pushed: str | None
) -> FoundPull:
    """All of it, however it was rebased, unless a push came after the commit that was merged."""
    is_gitea = connection.forge.repository.kind is ForgeKind.GITEA
    head = await _head_when_merged(connection, pull) if is_gitea else pull.head
    came_late = pushed and await connection.base.git.contains(pushed, head)
    return pull.model_copy(update={"head": head, "merged_part": head if came_late else pushed})


async def _head_when_merged(connection: Connection, pull: FoundPull) -> str:
    """Gitea goes on giving the branch's newest commit as the head. Only its ref stays put."""
    base = connection.base
    with suppress(GitFailed, TimeoutError):
        async with asyncio.timeout(FETCH_SECONDS):
            listed = await base.git("ls-remote", "--", base.remote, f"refs/pull/{pull.number}/head")
        return listed.partition("\t")[0] or pull.head
    sentence = f"Git cannot reach {base.remote} to see what was merged. Check `git fetch` there."
    raise ForgeFailed(Fault.UNREACHABLE, sentence)
