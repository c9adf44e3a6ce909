"""Engines with their own default settings, where nothing but loopback can be reached."""

import json
import os
import shutil
import subprocess
import sys
from functools import wraps
from pathlib import Path

from tests.kit import claude, opencode
from tests.kit.engines import CLAUDE, CODEX

INSIDE = "ALLY_TEST_ON_LOOPBACK"
# When the test ends, so does its PID namespace, and with that any background server.
# Bubblewrap would cover parts of /proc, and Ally's own could then not mount another.
_ALONE = ["unshare", "--net", "--pid", "--fork", "--mount-proc", "--kill-child"]
_ALONE += ["--map-root-user"] if os.getuid() else []
# The shell stays as the first process, which has to reap orphans.
_ALONE += ["sh", "-c", '"$1" -c "$0" && "$@"; exit']
_ALONE += [
    "import fcntl, socket, struct\n"
    "SIOCSIFFLAGS, UP = 0x8914, 1\n"
    "fcntl.ioctl(socket.socket(), SIOCSIFFLAGS, struct.pack('16sH22x', b'lo', UP))"
]


def on_loopback_alone(test):
    """Run a test in a pytest of its own, with its own network and processes."""
    if INSIDE in os.environ:
        return test
    around = dict(os.environ)  # A fixture may clear it.

    @wraps(test)
    def outside(request, tmp_path, **_):
        pytest = [
            sys.executable,
            "-m",
            "pytest",
            "--all",
            "-q",
            "--tb=short",
            "-p",
            "no:cacheprovider",
        ]
        command = [*_ALONE, *pytest, f"--basetemp={tmp_path / 'in'}", request.node.nodeid]
        environment = {name: value for name, value in around.items() if "PYTEST" not in name}
        options = {"capture_output": True, "text": True, "cwd": request.config.rootpath}
        ended = subprocess.run(command, env=environment | {INSIDE: "1"}, **options)
        assert ended.returncode == 0, ended.stdout + ended.stderr

    return outside


def default_environment(engine, folder, model):
    """An engine's environment with nothing set but its model. Outside, it is the usual one."""
    environment = engine.environment(folder, model)
    if INSIDE not in os.environ:
        return environment
    if engine is CODEX:
        file = Path(environment["CODEX_HOME"], "config.toml")
        provider = file.read_text().partition("[model_providers")[2].partition("request_max")[0]
        file.write_text(f'model_provider = "scripted"\n[model_providers{provider}')
        return environment
    if engine is CLAUDE:
        off = [*claude.SWITCHED_OFF, "CLAUDE_CODE_MAX_RETRIES", "ENABLE_CLAUDEAI_MCP_SERVERS"]
        return {name: value for name, value in environment.items() if name not in off}
    file = opencode.opencode_config(folder)
    config = json.loads(file.read_text())
    shutil.rmtree(file.parent)
    file.parent.mkdir()
    file.write_text(json.dumps({name: config[name] for name in ("model", "provider")}))
    off = ("OPENCODE_", "BUN_", "npm_")
    return {name: value for name, value in environment.items() if not name.startswith(off)}
