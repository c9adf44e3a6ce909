"""Names on disk for files that anyone may have named."""

import re
from collections.abc import Sequence

MAX_NAME_BYTES = 120
# An engine takes a file of such a name for its owner's instructions.
_INSTRUCTION_NAME = re.compile(r"(agents|claude|context)(\.\w+)?\.md", re.IGNORECASE)


def safe_names(given: Sequence[str]) -> list[str]:
    """Give each file a safe, distinct name that is close to what its sender called it."""
    names: dict[str, str] = {}
    for each in given:
        plain = re.sub(r"[^\w.-]+", "_", each).encode()[-MAX_NAME_BYTES:]
        name = stem = plain.decode(errors="ignore").lstrip(".-") or "file"
        number = 1
        while name.casefold() in names or _INSTRUCTION_NAME.fullmatch(name):
            name = f"{(number := number + 1)}-{stem}"
        names[name.casefold()] = name
    return list(names.values())
