"""What adapters share in reading a service's events. Pure."""

import re
from collections.abc import Iterable

from pydantic import TypeAdapter

from ally.server.integrations.bridges.outgoing import ButtonPayload

# What reading an event raises if it is not of the shape that the service documents.
MISSHAPEN = (ValueError, LookupError, TypeError, AttributeError)
PAYLOAD: TypeAdapter[ButtonPayload] = TypeAdapter(ButtonPayload)


def field_name(number: int) -> str:
    return f"f{number}"


def fields_in_order(given: Iterable[str]) -> list[str]:
    """Name a form's boxes up to the last that a click gave. A service may leave out empty ones."""
    last = max((int(name[1:]) for name in given if re.fullmatch(r"f\d\d?", name)), default=-1)
    return [field_name(number) for number in range(last + 1)]
