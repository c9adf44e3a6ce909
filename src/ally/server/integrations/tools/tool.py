"""What an agent tool is."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, get_type_hints

from pydantic import Field

from ally.protocol.base import Id, Input
from ally.protocol.messages import MOST_FILES
from ally.server.chat.conversations.access import access_conversation
from ally.server.chat.conversations.tables import ConversationRecord
from ally.server.chat.messages.addresses import access_target
from ally.server.core.transaction import Transaction
from ally.server.people.actors import Actor, RunScope
from ally.server.people.callers import Caller

Target = str | None
# A model gives paths. Its daemon uploads them, and puts the files' ids in their place.
Files = Annotated[tuple[Id, ...], Field(max_length=MOST_FILES, description="Paths")]

# What tells a model little. Every request pays for each byte of a schema.
_NOISE = {"title", "default", "additionalProperties", "pattern", "minimum", "exclusiveMaximum"}
_NOISE |= {"maximum", "minLength", "maxLength", "minItems", "maxItems", "$ref", "$defs", "anyOf"}


@dataclass(frozen=True)
class Picture:
    caption: str
    data: bytes
    media_type: str


Verb = Callable[[Transaction, Actor, Any], str | Picture]
# It waits for a machine, and so cannot be one transaction. It must be safe to repeat.
SlowVerb = Callable[[Caller, Any], Awaitable[str]]


@dataclass(frozen=True)
class Tool:
    """A verb as a model sees it: the function's name and docstring, and its `args` type."""

    verb: Verb | SlowVerb
    writes: bool = False

    @property
    def name(self) -> str:
        return self.verb.__name__

    @cached_property
    def description(self) -> str:
        return " ".join((inspect.getdoc(self.verb) or "").split())

    @cached_property
    def arguments(self) -> type[Input]:
        shape: type[Input] = get_type_hints(self.verb)["args"]
        return shape

    @cached_property
    def schema(self) -> dict[str, Any]:
        schema = self.arguments.model_json_schema()
        return _lean(schema, schema.get("$defs", {}))


def run_scope_of(actor: Actor) -> RunScope:
    assert actor.run_scope, "only a run's token reaches a tool"
    return actor.run_scope


def conversation_for(
    tx: Transaction, actor: Actor, target: str | None, *, may_open_thread: bool = False
) -> ConversationRecord:
    if target:
        return access_target(tx, actor, target, may_open_thread=may_open_thread)
    return access_conversation(tx, actor, run_scope_of(actor).conversation_id)


def _lean(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """Shrink a JSON schema: write out its references, and give optional fields their plain type."""
    if "anyOf" in schema:
        schema = schema["anyOf"][0] | schema
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]] | schema
    lean = {key: value for key, value in schema.items() if key not in _NOISE}
    if "items" in lean:
        lean["items"] = _lean(lean["items"], definitions)
    if "properties" in lean:
        lean.pop("description", None)  # A class's docstring is for us.
        lean["properties"] = {
            key: _lean(each, definitions) for key, each in lean["properties"].items()
        }
    return lean
