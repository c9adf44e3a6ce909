"""A program that poses as `codex app-server`, to misbehave in ways that the real one will not.

The prompt names what it does. Each start adds a line to `starts`, beside the program.
"""

import json
import os
import signal
import sys
import time
from pathlib import Path

THREAD = {"threadId": "thread"}
RESULTS = {
    "initialize": {"userAgent": "ally/9.9.9 (fake)"},
    "account/read": {"requiresOpenaiAuth": False},
    "config/read": {"config": {}},
    "command/exec": {"exitCode": 1, "stderr": "bwrap: No permissions to create new namespace"},
    "skills/list": {"data": []},
    "thread/start": {"thread": {"id": "thread"}},
    "turn/start": {"turn": {"id": "turn"}},
}


def install_fake_codex(folder):
    """Put it in `folder`, under the name `codex`."""
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / "codex"
    program.write_text(
        f'#!/bin/sh\necho >> "{folder}/starts"\nexec "{sys.executable}" -S "{__file__}"\n'
    )
    program.chmod(0o755)
    return program


def send(**message):
    print(json.dumps(message), flush=True)


def finish(text):
    item = {"type": "agentMessage", "id": "message", "text": text}
    send(method="item/completed", params={**THREAD, "item": item})
    send(method="turn/completed", params={**THREAD, "turn": {"id": "turn", "status": "completed"}})


def finish_once_gone(path):
    while path.exists():
        time.sleep(0.01)
    finish("released")


def act(prompt):  # noqa: C901 - one flat list
    match prompt.split():
        case ["silence"]:
            pass
        case ["hold", name]:
            finish_once_gone(Path(name))
        case ["stubborn"]:
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            Path("pid").write_text(str(os.getpid()))
            time.sleep(300)
        case ["linger", name]:
            finish("done, but not gone")
            signal.signal(signal.SIGTERM, signal.SIG_IGN)
            finish_once_gone(Path(name))
        case ["crash"]:
            sys.exit("thread 'main' panicked")
        case ["noise"]:
            print("not JSON\n[1]\n" + "x" * 20 * 2**20, flush=True)
            print("y" * 20 * 2**20, file=sys.stderr, flush=True)
            finish("still here")
        case ["refuse"]:
            send(method="error", params={**THREAD, "error": {"message": "It cannot begin."}})
        case ["nonsense"]:
            send(method="turn/completed", params={"turn": 5})
        case ["reply", megabytes]:
            finish("z" * int(megabytes) * 2**20)
        case ["request", method, size]:
            send(id=0, method=method, params={"command": "c" * int(size), "itemId": "unknown"})
            finish(sys.stdin.readline())
        case _:
            finish(prompt)


def main():
    for line in sys.stdin:
        message = json.loads(line)
        if message.get("method") == "config/read" and Path("broken-config").exists():
            send(id=message["id"], error={"message": "config.toml:24:6: key with no value"})
        elif "default_permissions" in line and not Path("own-sandbox").exists():
            profile = {"id": message["params"]["config"]["default_permissions"]}
            send(
                id=message["id"],
                result=RESULTS["thread/start"] | {"activePermissionProfile": profile},
            )
        elif "AGENT_SANDBOX" in line:
            send(id=message["id"], result={"exitCode": int(Path("own-sandbox").exists())})
        elif message.get("method") == "thread/list":
            row = {"id": "thread", "source": "cli", "preview": Path("title").read_text()}
            send(id=message["id"], result={"data": [row]})
        elif result := RESULTS.get(message.get("method")):
            send(id=message["id"], result=result)
        if message.get("method") == "turn/start":
            act(message["params"]["input"][0]["text"])


if __name__ == "__main__":
    main()
