"""An MCP server of the owner's with one tool, `look_up`, over stdio or HTTP.

As a program, it serves stdio, and answers with the content of the file that it is given.
"""

import json
import sys
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

TOOL = {"name": "look_up", "description": "Look it up.", "inputSchema": {"type": "object"}}


def stdio_command(file):
    return [sys.executable, "-I", __file__, str(file)]


@contextmanager
def serving_http(words, token):
    """Yield its URL. It answers with `words`, to callers who have the token."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.words, server.token = words, token
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/mcp"
        finally:
            server.shutdown()


def _answer(call, words):
    results = {
        "initialize": {
            "protocolVersion": "2025-06-18",
            "capabilities": {"tools": {}},
            "serverInfo": {"name": "owners", "version": "1"},
        },
        "tools/list": {"tools": [TOOL]},
        "tools/call": {"content": [{"type": "text", "text": words}]},
    }
    unknown = {"error": {"code": -32601, "message": "Method not found"}}
    outcome = {"result": results[call["method"]]} if call["method"] in results else unknown
    return json.dumps({"jsonrpc": "2.0", "id": call["id"], **outcome})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        call = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.headers["authorization"] != f"Bearer {self.server.token}":
            self._send(403)
        elif "id" in call:
            self._send(200, _answer(call, self.server.words))
        else:
            self._send(202)

    def do_GET(self):
        self._send(405)

    def log_message(self, *arguments):
        pass

    def _send(self, status, body=""):
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.end_headers()
        self.wfile.write(body.encode())


if __name__ == "__main__":
    for message in map(json.loads, sys.stdin):
        if "id" in message:
            sys.stdout.write(_answer(message, Path(sys.argv[1]).read_text()) + "\n")
            sys.stdout.flush()
