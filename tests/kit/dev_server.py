"""A dev server for previews to show. It runs in the test's process, or as a preview's command.

python dev_server.py [HOST]
"""

import base64
import hashlib
import json
import os
import socket
import sys
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

PIECE = b"x" * 2**16


class Handler(BaseHTTPRequestHandler):
    """It answers with the request, as JSON. The query's pairs become the response's headers."""

    protocol_version = "HTTP/1.1"

    def do_GET(self):
        url = urlsplit(self.path)
        self.server.asked.append(url.path)
        special = {"/socket": self.echo_frames, "/endless": self.flood, "/crash": self.crash}
        if url.path in special:
            with suppress(OSError):
                special[url.path]()
            self.close_connection = True
        elif url.path == "/file":
            self.answer([], {"text": read(url.query)})
        else:
            seen = {name.lower(): value for name, value in self.headers.items()}
            digest = hashlib.sha256(self.read_body()).hexdigest()
            asked = {"path": self.path, "headers": seen, "digest": digest}
            self.answer(parse_qsl(url.query), asked | {"caller": self.client_address[1]})

    do_POST = do_GET

    def answer(self, headers, content):
        body = json.dumps(content).encode()
        self.send_response(302 if "location" in dict(headers) else 200)
        for header in [*headers, ("content-length", len(body))]:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def read_body(self):
        if "transfer-encoding" not in self.headers:
            return self.rfile.read(int(self.headers.get("content-length", 0)))
        body = b""
        while size := int(self.rfile.readline(), 16):
            body += self.rfile.read(size + 2)[:-2]
        self.rfile.readline()
        return body

    def flood(self):
        self.send_response(200)
        self.end_headers()
        try:
            while True:
                self.wfile.write(PIECE)
                self.server.flooded += len(PIECE)
        finally:
            self.server.asked.append("hung up")

    def crash(self):
        print("Segmentation fault, or so", flush=True)
        os._exit(3)

    def echo_frames(self):
        """Speaks just enough WebSocket to send short frames back."""
        key = self.headers["sec-websocket-key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
        accept = base64.b64encode(hashlib.sha1(key.encode()).digest()).decode()
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", accept)
        if offered := self.headers["sec-websocket-protocol"]:
            self.send_header("Sec-WebSocket-Protocol", offered.split(",")[-1].strip())
        self.end_headers()
        while head := self.rfile.read(6):
            masked = self.rfile.read(head[1] & 127)
            plain = bytes(byte ^ head[2 + at % 4] for at, byte in enumerate(masked))
            self.wfile.write(bytes([head[0], len(plain)]) + plain)
            if head[0] & 15 == 8:
                return

    def log_message(self, *_):
        pass


def read(path):
    try:
        return Path(path).read_text()
    except OSError:
        return None


class DevServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, host="127.0.0.1", port=0):
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.asked, self.flooded = [], 0
        super().__init__((host, port), Handler)


if __name__ == "__main__":
    server = DevServer(*sys.argv[1:] or ["127.0.0.1"], port=int(os.environ["PORT"]))
    print("Listening", flush=True)
    server.serve_forever()
