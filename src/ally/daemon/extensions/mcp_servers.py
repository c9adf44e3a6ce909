"""The definition of an MCP server, in which `${NAME}` stands for a secret."""

import re
from collections.abc import Mapping

from pydantic import Field

from ally.daemon.core.state_files import StoredModel
from ally.daemon.extensions.errors import ExtensionError

REFERENCE = re.compile(r"\$\{([A-Za-z_][A-Za-z0-9_]*)\}")


class McpServer(StoredModel):
    """It has either a `command` to start, or a `url` to call."""

    command: list[str] = Field(default_factory=list)
    env: dict[str, str] = Field(default_factory=dict)
    url: str = ""
    headers: dict[str, str] = Field(default_factory=dict)
    sse: bool = False  # The older transport over HTTP.
    auto_approve: bool = False  # Whether its tools are called with nobody asked.

    @property
    def references(self) -> set[str]:
        texts = [self.url, *self.env.values(), *self.headers.values()]
        return {name for text in texts for name in REFERENCE.findall(text)}

    def filled_in(self, secrets: Mapping[str, str]) -> "McpServer":
        """A copy with secrets in place of its references.

        Its command gets none, since any user of the machine can see a program's arguments.
        """
        if lacking := sorted(self.references - set(secrets)):
            raise ExtensionError(
                f"It needs the secret {lacking[0]}. Give it that with `ally agent secret add`."
            )

        def fill(text: str) -> str:
            return REFERENCE.sub(lambda found: secrets[found[1]], text)

        env = {name: fill(text) for name, text in self.env.items()}
        headers = {name: fill(text) for name, text in self.headers.items()}
        return self.model_copy(update={"url": fill(self.url), "env": env, "headers": headers})
