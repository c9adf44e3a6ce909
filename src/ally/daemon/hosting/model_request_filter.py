"""Detecting model requests that would make the provider call another host.

That could carry data out of a sealed workdir. A sealed shell can write to the model relay itself,
so an engine's own settings do not stop these.
"""

import json
import re

_FIELDS = {"mcp_servers", "web_search_options", "search_parameters", "plugins"}
# Anthropic and OpenAI name a tool of theirs by its `type`, and Google by a key.
_TOOLS = re.compile(
    r"(?i)(openrouter:)?(web_|x_search|mcp|code_?(execution|interpreter)|google_?search|url_?context)"
)


def reaches_out(body: bytes) -> bool:
    """Whether a request would make the provider call another host.

    A body that cannot be read counts as one that would.
    """
    remote: list[bool] = []

    def note(found: dict[str, object]) -> dict[str, object]:
        remote.append(_has_remote_file(found))
        return found

    try:
        request = json.loads(body, object_hook=note)
        tools = request.get("tools") or []
        kinds = [str(kind) for tool in tools for kind in (tool.get("type"), *tool)]
    except (ValueError, RecursionError, AttributeError, TypeError):
        return True
    searches = str(request.get("model")).endswith(":online")
    return searches or any([*remote, *map(request.get, _FIELDS), *map(_TOOLS.match, kinds)])


def _has_remote_file(part: dict[str, object]) -> bool:
    """Whether this part of a request names a file by a URL, which the provider would fetch."""
    match part:
        case (
            {"type": "url", "url": str(address)}
            | {"image_url": str(address) | {"url": str(address)}}
            | {"file_url": str(address)}
            | {"fileUri": str(address)}
            | {"file_uri": str(address)}
        ):
            return not address.startswith("data:")
    return False
