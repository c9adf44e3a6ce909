"""What the drivers share in putting an engine into a sealed workdir."""

import os
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.hosting import bubblewrap
from ally.daemon.hosting.file_view import Access
from ally.daemon.hosting.launcher import Isolation
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.port_forwarding import forwarding_ports
from ally.daemon.hosting.programs import SYSTEM_PATH, helpers, installation_of
from ally.daemon.workdirs.interface import SealedFolders
from ally.protocol.runs import Failure


class CannotSeal(AttemptFailed):
    def __init__(self, sentence: str) -> None:
        super().__init__(Failure.SANDBOX_UNAVAILABLE, sentence)


def sealed_isolation(
    policy: Policy,
    program: Path,
    variables: Mapping[str, str],
    *,
    read: Iterable[Path] = (),
    write: Iterable[Path] = (),
) -> Isolation:
    """The isolation of an engine in a sealed workdir, which still has the network.

    `read` and `write` are the paths that the engine itself needs.
    """
    sealed, folder = sealed_folders(policy), policy.workdir.folder
    kept = {name: os.environ[name] for name in ("LANG", "TERM", "TZ") if name in os.environ}
    path = ":".join([*(str(each.parent) for each in helpers()), SYSTEM_PATH])
    user_folder = "/tmp" if policy.sandboxed else str(sealed.state)
    view = policy.engine.giving(Access.READ, [installation_of(program), *helpers(), *read])
    return Isolation(
        view=view.giving(Access.WRITE, write) if policy.sandboxed else None,
        options=[*bubblewrap.OWN_NAMESPACES, *bubblewrap.NOT_ROOT, "--chdir", str(folder)],
        environment={**kept, "PATH": path, "HOME": user_folder, **variables},
    )


@asynccontextmanager
async def without_network(isolation: Isolation, ports: Sequence[int]) -> AsyncIterator[Isolation]:
    """Take the network away from an isolation, apart from these ports on the daemon's loopback."""
    if isolation.view is None:
        yield isolation
        return
    async with forwarding_ports(ports) as forwarding:
        view = isolation.view.giving(Access.READ, forwarding.read)
        options = [*isolation.options, bubblewrap.NO_NETWORK]
        yield replace(
            isolation,
            view=view,
            options=options,
            inner=forwarding.prefix,
            port=forwarding.inward_port,
        )


def hidden_in_inputs(policy: Policy, more: Iterable[Path] = ()) -> list[Path]:
    """The private paths inside the folders of `sealed.inputs`, with those of `more` there."""
    view = policy.engine
    outermost = [
        path for path in view.paths(Access.HIDDEN) if view.access(path.parent) is not Access.HIDDEN
    ]
    exposed = [path for path in more if view.access(path) is not Access.HIDDEN]
    return [
        path
        for path in [*outermost, *exposed]
        if any(map(path.is_relative_to, policy.inputs)) and os.path.lexists(path)
    ]


def sealed_folders(policy: Policy) -> SealedFolders:
    assert policy.workdir.sealed
    return policy.workdir.sealed
