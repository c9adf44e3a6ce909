"""What the drivers share in putting an engine into a sealed workdir."""

import os
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.hosting import bubblewrap
from ally.daemon.hosting.file_view import Access
from ally.daemon.hosting.launcher import Walls
from ally.daemon.hosting.policy import Policy
from ally.daemon.hosting.port_forwarding import doors_to
from ally.daemon.hosting.programs import SYSTEM_PATH, helpers, installation_of
from ally.daemon.workdirs.interface import Seal
from ally.protocol.runs import Failure


class CannotSeal(AttemptFailed):
    def __init__(self, sentence: str) -> None:
        super().__init__(Failure.SANDBOX_UNAVAILABLE, sentence)


def sealed_walls(
    policy: Policy,
    program: Path,
    variables: Mapping[str, str],
    *,
    read: Iterable[Path] = (),
    write: Iterable[Path] = (),
) -> Walls:
    """`read` and `write` are what the engine itself needs. It keeps the network."""
    seal, folder = seal_of(policy), policy.workdir.folder
    kept = {name: os.environ[name] for name in ("LANG", "TERM", "TZ") if name in os.environ}
    path = ":".join([*(str(each.parent) for each in helpers()), SYSTEM_PATH])
    home = "/tmp" if policy.sandboxed else str(seal.state)
    view = policy.engine.giving(Access.READ, [installation_of(program), *helpers(), *read])
    return Walls(
        view=view.giving(Access.WRITE, write) if policy.sandboxed else None,
        options=[*bubblewrap.APART, *bubblewrap.NOT_ROOT, "--chdir", str(folder)],
        environment={**kept, "PATH": path, "HOME": home, **variables},
    )


@asynccontextmanager
async def without_network(walls: Walls, ports: Sequence[int]) -> AsyncIterator[Walls]:
    """All that is left of it are these ports on the daemon's loopback."""
    if walls.view is None:
        yield walls
        return
    async with doors_to(ports) as doors:
        view = walls.view.giving(Access.READ, doors.read)
        options = [*walls.options, bubblewrap.NO_NETWORK]
        yield replace(walls, view=view, options=options, inner=doors.prefix, port=doors.inward_port)


def hidden_in_inputs(policy: Policy, more: Iterable[Path] = ()) -> list[Path]:
    """What is private in the standing folders, with those of `more` that lie there."""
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


def seal_of(policy: Policy) -> Seal:
    assert policy.workdir.seal
    return policy.workdir.seal
