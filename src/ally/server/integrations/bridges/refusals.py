"""Word a verb's refusal in the language of the person whom a bridge answers."""

import json
from functools import cache
from importlib.resources import files

from ally.protocol.members import Language
from ally.server.core.errors import Conflict, Refused
from ally.server.people.actors import Actor


class WordedRefusal(Conflict):
    """A bridge's own refusal, which is in the person's language already."""


def word_refusal(refused: Refused, person: Actor | None) -> str:
    if (
        isinstance(refused, WordedRefusal)
        or person is None
        or person.language is not Language.CHINESE
    ):
        return refused.message
    return chinese_texts().get(refused.code, "{message}").replace("{message}", refused.message)


@cache
def chinese_texts() -> dict[str, str]:
    """Load the Chinese text of each error code, which the web app reads too.

    `{message}` stands for the refusal's own sentence, where that has details.
    """
    texts: dict[str, str] = json.loads((files("ally.protocol") / "errors.zh.json").read_bytes())
    return texts
