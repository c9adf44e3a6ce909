"""Errands: what the server asks of a daemon outside a run, such as for a person who waits.

Each kind of request names the type of its answer. Like `link`, this is not a public surface.
"""

from typing import Annotated, ClassVar, Generic, TypeVar

from pydantic import BaseModel, Field

from ally.protocol.base import Input
from ally.protocol.workdirs import Selector

Reply = TypeVar("Reply", bound=BaseModel)
# It cannot begin with a dash, so no program takes it for an option.
EngineId = Annotated[str, Field(max_length=128, pattern=r"^\w[\w.:/@-]*$")]
Cursor = Annotated[str, Field(max_length=2000)]


class Request(Input, Generic[Reply]):
    workdir: Selector
    # How much longer than the usual time both sides allow for it.
    extra_seconds: ClassVar[float] = 0

    @classmethod
    def reply_type(cls) -> type[Reply]:
        given = (getattr(base, "__pydantic_generic_metadata__", {}) for base in cls.__mro__)
        found: type[Reply] = next(each["args"][0] for each in given if each.get("args"))
        return found
