"""The provider and model that the owner's OpenCode would use, as a relay needs to know them."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ally.daemon.engines.opencode.api import Api
from ally.daemon.engines.opencode.settings import data_folder
from ally.daemon.errors import AttemptFailed
from ally.daemon.sandbox.bubblewrap import CannotSeal
from ally.daemon.sandbox.model_relay import Upstream
from ally.protocol.runs import Failure

# The packages that OpenCode has built in and that send a plain key, with their usual addresses.
_RELAYED = {
    "@ai-sdk/openai-compatible": "",
    "@ai-sdk/openai": "https://api.openai.com/v1",
    "@ai-sdk/anthropic": "https://api.anthropic.com/v1",
    "@ai-sdk/google": "https://generativelanguage.googleapis.com/v1beta",
    "@openrouter/ai-sdk-provider": "https://openrouter.ai/api/v1",
}

Json = dict[str, Any]


@dataclass(frozen=True)
class OwnersModel:
    """`definition` is for OpenCode's configuration, and holds no secret."""

    provider: str
    name: str
    package: str
    definition: Json
    upstream: Upstream


@dataclass(frozen=True, repr=False)
class Catalogue:
    providers: dict[str, Json]
    usual: str

    @classmethod
    async def read(cls, api: Api) -> "Catalogue":
        listed, config = (
            await api.call("GET", "config", "providers"),
            await api.call("GET", "config"),
        )
        defaults = ("/".join(pair) for pair in listed["default"].items())
        providers = {each["id"]: each for each in listed["providers"]}
        return cls(providers, config.get("model") or next(defaults, ""))

    def choose(self, wanted: str | None) -> OwnersModel:
        provider_id, _, name = (wanted or self.usual).partition("/")
        provider = self.providers.get(provider_id, {})
        if (model := provider.get("models", {}).get(name)) is None:
            detail = f"OpenCode has no model {wanted or self.usual!r}. See `opencode models`."
            raise AttemptFailed(Failure.ENGINE_ERROR, detail)
        package = model["api"]["npm"]
        return OwnersModel(provider_id, name, package, _defined(model), _upstream(provider, model))


def _upstream(provider: Json, model: Json) -> Upstream:
    options, package = provider.get("options", {}), model["api"]["npm"]
    url = options.get("baseURL") or model["api"].get("url") or _RELAYED.get(package)
    if package not in _RELAYED or not url or "${" in url or _signs_in(provider["id"]):
        raise CannotSeal(
            f"OpenCode's provider {provider['id']!r} does not work by a plain API key, so Ally "
            "cannot keep its login out of a sealed run. Give the agent a model of another provider."
        )
    key = options.get("apiKey") or provider.get("key") or ""
    return Upstream(url, key, {**options.get("headers", {}), **model.get("headers", {})})


def _signs_in(provider_id: str) -> bool:
    with suppress(OSError, ValueError, LookupError):
        logins = json.loads((data_folder() / "auth.json").read_bytes())
        return bool(logins[provider_id]["type"] == "oauth")
    return False


def _defined(model: Json) -> Json:
    can = model["capabilities"]
    return {
        "id": model["api"]["id"],
        "tool_call": can["toolcall"],
        **{key: can[key] for key in ("reasoning", "temperature", "attachment")},
        **{key: model[key] for key in ("limit", "options", "variants") if key in model},
        **({"interleaved": can["interleaved"]} if can.get("interleaved") else {}),
        "modalities": {
            way: [kind for kind in can[way] if can[way][kind]] for way in ("input", "output")
        },
    }
