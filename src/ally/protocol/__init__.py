"""The types that cross the wire between the server, its clients and its daemons.

Pydantic and these types take longer to load than a short command does to run. So the client and the
everyday commands write `protocol.agents.Agent`, which loads that module only when it is reached.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ally.protocol import address as address
    from ally.protocol import agents as agents
    from ally.protocol import base as base
    from ally.protocol import conversations as conversations
    from ally.protocol import delivery as delivery
    from ally.protocol import members as members
    from ally.protocol import messages as messages
    from ally.protocol import reports as reports
    from ally.protocol import reviews as reviews
    from ally.protocol import runs as runs
    from ally.protocol import sessions as sessions
    from ally.protocol import sso as sso
    from ally.protocol import tasks as tasks
    from ally.protocol import usage as usage
else:

    def __getattr__(name: str) -> object:
        if find_spec(f"{__name__}.{name}") is None:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
