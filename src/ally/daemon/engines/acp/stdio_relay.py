"""Relaying Ally's tools over stdio, for an engine that cannot reach an MCP server by HTTP."""

import json
import os
import sys

import httpx

URL_VARIABLE = "RELAY_URL"
SECRET_VARIABLE = "RELAY_SECRET"
INTERNAL_ERROR = -32603


def main() -> None:
    headers = {
        "authorization": f"Bearer {os.environ[SECRET_VARIABLE]}",
        "accept": "application/json, text/event-stream",
    }
    # The relay itself gives up on a server that stays away.
    with httpx.Client(headers=headers, timeout=None, trust_env=False) as http:
        for line in filter(bytes.strip, sys.stdin.buffer):
            message = json.loads(line)
            answer = http.post(os.environ[URL_VARIABLE], json=message)
            if "id" in message and "method" in message:
                print(json.dumps(_reply(message["id"], answer)), flush=True)


def _reply(request_id: object, answer: httpx.Response) -> object:
    if answer.is_success:
        return answer.json()
    error = {"code": INTERNAL_ERROR, "message": answer.text or answer.reason_phrase}
    return {"jsonrpc": "2.0", "id": request_id, "error": error}


if __name__ == "__main__":
    main()
