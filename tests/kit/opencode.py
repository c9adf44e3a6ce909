"""The pinned OpenCode, in a clean environment that reaches nothing but a scripted model."""

import json
import os
from pathlib import Path

from tests.kit.codex import ENGINES, KEY_VARIABLE

SWITCHED_OFF = [
    "AUTOUPDATE",
    "CLAUDE_CODE",
    "DEFAULT_PLUGINS",
    "EMBEDDED_WEB_UI",
    "EXTERNAL_SKILLS",
    "LSP_DOWNLOAD",
    "MODELS_FETCH",
]
# Reading its catalogue of providers is a third of OpenCode's start. A test that needs one of those
# providers deletes this variable.
CATALOGUE_VARIABLE = "OPENCODE_MODELS_PATH"
# What its JavaScript runtime does to be fast later does not pay in a process that lives seconds.
BRIEF_LIFE = {
    "BUN_JSC_numberOfGCMarkers": "1",
    "BUN_JSC_thresholdForOptimizeAfterLongWarmUp": "10000",
    "BUN_JSC_thresholdForOptimizeAfterWarmUp": "10000",
    "BUN_JSC_thresholdForOptimizeSoon": "10000",
    "BUN_JSC_useFTLJIT": "0",
    "BUN_JSC_useWarmUpMarkedBlocks": "0",
}
MODEL = {
    "reasoning": True,
    "tool_call": True,
    "modalities": {"input": ["text", "image"], "output": ["text"]},
    "limit": {"context": 100_000, "output": 4000},
    "variants": {effort: {"reasoningEffort": effort} for effort in ("low", "medium", "high")},
}


def opencode_environment(folder, model, **more_config):
    """The whole environment for a process that runs OpenCode, with its homes made in `folder`.

    Its models are `scripted/usual` and `scripted/other`.
    """
    config = opencode_config(folder)
    # With these two, it does not try to install its plugin package.
    (config.parent / "node_modules").mkdir(parents=True, exist_ok=True)
    lock = {"packages": {"": {"dependencies": {"@opencode-ai/plugin": "*"}}}}
    (config.parent / "package-lock.json").write_text(json.dumps(lock))
    config.write_text(json.dumps(_config(model) | more_config))
    (catalogue := config.with_name("no-providers.json")).write_text("{}")
    return {
        "PATH": os.pathsep.join([str(pinned_opencode().parent), "/usr/bin", "/bin"]),
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        KEY_VARIABLE: "not-a-real-key",
        "OPENCODE_PURE": "1",
        CATALOGUE_VARIABLE: str(catalogue),
        "npm_config_offline": "true",
        **BRIEF_LIFE,
        **{f"OPENCODE_DISABLE_{name}": "1" for name in SWITCHED_OFF},
    }


def opencode_config(folder):
    return Path(folder) / ".config" / "opencode" / "opencode.json"


def pinned_opencode():
    program = ENGINES / "opencode" / "node_modules" / ".bin" / "opencode"
    assert program.exists(), f"{program} is missing. scripts/test installs it."
    return program


def _config(model):
    provider = {
        "npm": "@ai-sdk/openai-compatible",
        "options": {"baseURL": model.url, "apiKey": f"{{env:{KEY_VARIABLE}}}"},
        "models": {"usual": MODEL, "other": MODEL},
    }
    return {
        "$schema": "https://opencode.ai/config.json",
        "autoupdate": False,
        "share": "disabled",
        "snapshot": False,
        "lsp": False,
        "formatter": False,
        "experimental": {"openTelemetry": False},
        "permission": {"webfetch": "deny", "websearch": "deny"},
        "enabled_providers": ["scripted"],
        "model": "scripted/usual",
        "small_model": "scripted/usual",
        "provider": {"scripted": provider},
    }
