"""The pinned Codex, in a clean environment that reaches nothing but a scripted model."""

import json
import os
import re
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from tests.kit.waiting import until

ENGINES = Path(__file__).parents[2] / ".cache" / "engines"
NODE_FOLDER = str(Path(shutil.which("node") or "/usr/bin/node").parent)
KEY_VARIABLE = "SCRIPTED_MODEL_KEY"

# No model is named, so that Codex offers the tools of its real default.
CONFIG = """\
model_provider = "scripted"
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
otel = {{ exporter = "none", metrics_exporter = "none", trace_exporter = "none" }}

[features]
api_key_model_discovery = false
apps = false
daemon_auto_start = false
daemon_updates = false
plugins = false
remote_plugin = false
tool_suggest = false

[model_providers.scripted]
name = "scripted"
base_url = "{url}"
wire_api = "responses"
env_key = "{key_variable}"
request_max_retries = 0
stream_max_retries = 0
"""
# For a test that takes Codex's folder away. An engine that is being warmed would write to it.
NEVER_WARM = {"ALLY_WARM_ENGINES": "0"}


def codex_environment(folder, model):
    """The whole environment for a process that runs Codex, with its homes made in `folder`.

    Called again with the same folder, it keeps Codex's sessions and points it at `model`.
    """
    codex_home = Path(folder) / ".codex"
    codex_home.mkdir(parents=True, exist_ok=True)
    config = CONFIG.format(url=model.url, key_variable=KEY_VARIABLE)
    (codex_home / "config.toml").write_text(config)
    return {
        "PATH": os.pathsep.join([str(pinned_codex().parent), NODE_FOLDER, "/usr/bin", "/bin"]),
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        "CODEX_HOME": str(codex_home),
        KEY_VARIABLE: "not-a-real-key",
    }


def codex_exec(environment, folder, *arguments):
    """Run `codex exec` in `folder`, as a person would in a terminal."""
    if "resume" in arguments:
        until_released(folder)
    command = [pinned_codex(), "exec", "--skip-git-repo-check", *arguments]
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 60}
    ended = subprocess.run(command, env=environment, cwd=folder, **options)
    assert ended.returncode == 0, ended.stderr


def until_released(folder):
    """Wait until no Codex in a folder holds a thread. A reply comes a moment before its exit."""

    def holds_a_thread(process):
        with suppress(psutil.Error):
            if process.name() == "codex" and process.cwd() == str(folder):
                return any(re.search(r"/[\da-f-]{36}\.lock$", f.path) for f in process.open_files())
        return False

    until(lambda: not any(map(holds_a_thread, psutil.process_iter())), "Codex to let go")


def pinned_codex():
    launcher = ENGINES / "node_modules" / ".bin" / "codex"
    assert launcher.exists(), f"{launcher} is missing. scripts/test installs it."
    return launcher


@contextmanager
def own_codex(folder, thread_id=None):
    """The owner's own Codex on a thread. Yields a function that calls it, and awaits a message."""
    if thread_id:
        until_released(folder)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([pinned_codex(), "app-server"], cwd=folder, text=True, **pipes) as codex:

        def request(method, through=None, **params):
            message = {"id": method, "method": method, "params": {"threadId": thread_id, **params}}
            print(json.dumps(message), file=codex.stdin, flush=True)
            for heard in map(json.loads, codex.stdout):
                assert "error" not in heard
                if heard.get("method" if through else "id") == (through or method):
                    return heard.get("result")
            raise AssertionError("Codex has ended.")

        client = {"name": "terminal", "version": "1"}
        request("initialize", clientInfo=client, capabilities={"experimentalApi": True})
        yield request
        codex.stdin.close()
