"""The model that the owner has chosen in OpenCode, and what a relay needs to know of it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.opencode.api import Api
from ally.daemon.engines.opencode.files import data_folder, recent_models
from ally.daemon.hosting.model_relay import Upstream
from ally.daemon.hosting.sealing import CannotSeal
from ally.protocol.runs import Failure
from ally.text import decode

# The packages that OpenCode has built in and that send a plain key, with their usual addresses.
_RELAYED = {
    "@ai-sdk/openai-compatible": "",
    "@ai-sdk/openai": "https://api.openai.com/v1",
    "@ai-sdk/anthropic": "https://api.anthropic.com/v1",
    "@ai-sdk/google": "https://generativelanguage.googleapis.com/v1beta",
    "@openrouter/ai-sdk-provider": "https://openrouter.ai/api/v1",
}

NONE_CHOSEN = (
    "No model is chosen in OpenCode, and Ally picks no provider for you. Set `model` in "
    "opencode.json, pick one with /models in OpenCode, or give the agent a model."
)

Json = dict[str, Any]


@dataclass(frozen=True)
class OwnersModel:
    """One of the owner's models. `definition` is for OpenCode's configuration, with no secret."""

    provider: str
    name: str
    package: str
    definition: Json
    upstream: Upstream


@dataclass(frozen=True, repr=False)
class Catalogue:
    """The owner's providers and models.

    `usual` is the configured model, or else the one last used. It is empty if there is neither.
    OpenCode itself would then take its free provider, whose terms allow training on the data.
    """

    providers: dict[str, Json]
    usual: str

    @classmethod
    async def read(cls, api: Api) -> "Catalogue":
        listed, config = (
            await api.call("GET", "config", "providers"),
            await api.call("GET", "config"),
        )
        known = cls({each["id"]: each for each in listed["providers"]}, "")
        agent = config.get("agent", {}).get(config.get("default_agent") or "build", {})
        # Only the latest counts. An earlier one may be a provider that the owner has left.
        recent = filter(known._find, recent_models()[:1])
        return cls(known.providers, agent.get("model") or config.get("model") or next(recent, ""))

    @property
    def logged_in(self) -> bool:
        """Whether the owner has a provider.

        The free one is always there, and counts only if they have chosen it.
        """
        keys = (each.get("options", {}).get("apiKey") for each in self.providers.values())
        return self._find(self.usual) is not None or any(key != "public" for key in keys)

    def choose(self, wanted: str | None) -> str:
        """The run's model, as `provider/model`."""
        if not (chosen := wanted or self.usual):
            raise AttemptFailed(Failure.ENGINE_ERROR, NONE_CHOSEN)
        if self._find(chosen) is None:
            detail = f"OpenCode has no model {chosen!r}. See `opencode models`."
            raise AttemptFailed(Failure.ENGINE_ERROR, detail)
        return chosen

    def describe(self, chosen: str) -> OwnersModel:
        provider_id, _, name = chosen.partition("/")
        provider = self.providers[provider_id]
        model = provider["models"][name]
        package = model["api"]["npm"]
        return OwnersModel(provider_id, name, package, _defined(model), _upstream(provider, model))

    def _find(self, chosen: str) -> Json | None:
        provider_id, _, name = chosen.partition("/")
        model: Json | None = self.providers.get(provider_id, {}).get("models", {}).get(name)
        return model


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
        logins = json.loads(decode((data_folder() / "auth.json").read_bytes()))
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
