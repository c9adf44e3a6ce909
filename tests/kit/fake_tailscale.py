"""A stand-in for the `tailscale` command: python fake_tailscale.py STATE_FILE ARGUMENTS...

It follows what Tailscale's source does, in `cmd/tailscale/cli` and `ipn/serve.go`, traps included:
`serve` overwrites an entry and turns its Funnel off, and `off` with no path clears a whole port.
"""

import json
import sys
from pathlib import Path


def run(state, words):
    if state["backend"] is None:
        sys.exit("failed to connect to local tailscaled; it doesn't appear to be running")
    flags = dict(word.partition("=")[::2] for word in words if word.startswith("--"))
    match [word for word in words if not word.startswith("--")]:
        case ["status"] if "--json" in flags:
            print(json.dumps(status(state)))
        case ["serve", "status"] if "--json" in flags:
            print(json.dumps({key: part for key, part in state["serve"].items() if part} or None))
        case ["serve", _] if not state["operator"]:
            sys.exit("sending serve config: Access denied: serve config denied\n\nUse sudo.")
        case ["serve", "off"]:
            turn_off(state, flags["--https"], flags.get("--set-path"))
        case ["serve", _] if not state["https"]:
            print("Serve is not enabled on your tailnet.")
        case ["serve", target] if "--bg" in flags:
            serve(state, flags["--https"], flags.get("--set-path", "/"), target)
        case _:
            sys.exit(f"The stand-in does not know {words}.")


def status(state):
    known = state["backend"] != "NeedsLogin"
    return {
        "BackendState": state["backend"],
        "Self": {"DNSName": f"{state['host']}." if known else ""},
        "CertDomains": [state["host"]] if known and state["https"] else None,
    }


def serve(state, port, path, target):
    config, site = state["serve"], f"{state['host']}:{port}"
    if any(port in each["TCP"] for each in config["Foreground"].values()):
        sys.exit("foreground already exists under this port")
    if port in state["failing"] or config["TCP"].setdefault(port, {"HTTPS": True}) != {
        "HTTPS": True
    }:
        sys.exit("port is already serving something else")
    config["Web"].setdefault(site, {"Handlers": {}})["Handlers"][path] = {"Proxy": target}
    config["AllowFunnel"].pop(site, None)


def turn_off(state, port, path):
    config, site = state["serve"], f"{state['host']}:{port}"
    handlers = config["Web"].get(site, {}).get("Handlers", {})
    if not handlers or (path and path not in handlers):
        sys.exit("error: failed to remove web serve: handler does not exist")
    for each in [path] if path else list(handlers):
        del handlers[each]
    if not handlers:
        del config["Web"][site], config["TCP"][port]
        config["AllowFunnel"].pop(site, None)


if __name__ == "__main__":
    file, arguments = Path(sys.argv[1]), sys.argv[2:]
    kept = json.loads(file.read_text())
    kept["calls"].append(" ".join(arguments))
    try:
        run(kept, arguments)
    finally:
        file.write_text(json.dumps(kept))
