"""An index on loopback with one package, `greeting`, for pip and for npm.

It also poses as an owner's proxy, and then answers for every host itself.
"""

import io
import json
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

WHEEL = "greeting-1.0-py3-none-any.whl"


class PackageIndex:
    """`seen` has the first line and the headers of each request."""

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.seen = self._server.seen = []
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        """What comes through the tunnel is plain HTTP."""
        self._note()
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.handle_one_request()

    def do_GET(self):
        self._note()
        version = {"name": "greeting", "version": "1.0.0"}
        version["dist"] = {"tarball": f"http://{self.headers['host']}/greeting.tgz"}
        self._answer(
            {
                "/simple/greeting/": f'<a href="/{WHEEL}">{WHEEL}</a>'.encode(),
                f"/{WHEEL}": _wheel(),
                "/greeting": json.dumps(
                    {"name": "greeting", "versions": {"1.0.0": version}}
                ).encode(),
                "/greeting.tgz": _tarball(),
            }.get(urlsplit(self.path).path, b"welcome")
        )

    def do_POST(self):
        self._note()
        self._answer(b"%d bytes" % len(self.rfile.read(int(self.headers["content-length"]))))

    def log_message(self, *arguments):
        pass

    def _note(self):
        self.server.seen.append((self.requestline, self.headers))

    def _answer(self, body):
        self.send_response(200)
        self.send_header("content-type", "text/html")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def _wheel():
    files = {
        "greeting.py": "WORD = 'hello'\n",
        "greeting-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: greeting\nVersion: 1.0\n",
        "greeting-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n",
        "greeting-1.0.dist-info/RECORD": "",
    }
    with zipfile.ZipFile(content := io.BytesIO(), "w") as wheel:
        for name, text in files.items():
            wheel.writestr(name, text)
    return content.getvalue()


def _tarball():
    manifest = b'{"name": "greeting", "version": "1.0.0"}'
    with tarfile.open(fileobj=(content := io.BytesIO()), mode="w:gz") as tarball:
        (entry := tarfile.TarInfo("package/package.json")).size = len(manifest)
        tarball.addfile(entry, io.BytesIO(manifest))
    return content.getvalue()
