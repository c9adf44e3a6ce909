"""Git bundles, which carry commits between clones by way of the server."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import httpx

from ally.daemon.core.server_client import ServerAway, ServerClient
from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git
from ally.daemon.workdirs.interface import WorkdirRefused
from ally.protocol.errands.branches import Source
from ally.protocol.link import BUNDLES_PATH

# A history of up to this size travels whole. Of a larger one, what the remote has stays behind.
WHOLE_BYTES = 16 * 2**20


async def send_bundle(server: ServerClient, base: BaseBranch, branch_id: str, ref: str) -> None:
    git = base.git
    head, known = await git.find(ref), []
    if int(await git("rev-list", "--objects", "--disk-usage", head)) > WHOLE_BYTES:
        shared = await git.output_or_empty("merge-base", head, base.remote_ref)
        # The shared commit itself goes along, since git makes no empty bundle.
        known = ["--not", f"{shared}^@"] if shared else []
    with TemporaryDirectory(prefix="ally-") as folder:
        file = Path(folder, "bundle")
        await git("bundle", "create", "--quiet", str(file), ref, *known)
        content = await asyncio.to_thread(file.read_bytes)
    await _ask(server, "PUT", f"{quote(branch_id, safe='')}?head={head}", content)


async def fetch_commits(server: ServerClient, base: BaseBranch, source: Source) -> str:
    """Fetch a source's commits if this clone lacks them, and return its head.

    No name in a bundle becomes a ref.
    """
    git = base.git
    if source.bundled and not await _is_whole(git, source.head):
        content = (await _ask(server, "GET", quote(source.branch_id, safe=""))).content
        with TemporaryDirectory(prefix="ally-") as folder:
            file = Path(folder, "bundle")
            await asyncio.to_thread(file.write_bytes, content)
            complete = await git.succeeds("bundle", "verify", "--quiet", str(file))
            if not complete and (failure := await base.fetch()):
                raise WorkdirRefused(f"Another clone's work needs newer commits. {failure}")
            await git("bundle", "unbundle", str(file))
    if not await _is_whole(git, source.head):
        raise WorkdirRefused(f"The commit {source.head[:12]} of another task did not arrive here.")
    return source.head


async def _is_whole(git: Git, commit: str) -> bool:
    return await git.succeeds(
        "rev-list", "--quiet", "--objects", f"{commit}^{{commit}}", "--not", "--all"
    )


async def _ask(server: ServerClient, method: str, path: str, body: bytes = b"") -> httpx.Response:
    try:
        response = await server.request(method, f"{BUNDLES_PATH}/{path}", body)
    except ServerAway:
        raise WorkdirRefused("The server was out of reach for the branch's commits.") from None
    if not response.is_success:
        raise WorkdirRefused(
            f"The server answered {response.status_code} for the branch's commits. "
            f"{response.text[:300]}"
        )
    return response
