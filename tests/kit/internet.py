"""A stand-in for the internet: a proxy on loopback that answers for HTTPS names itself.

    with Internet(tmp_path) as internet:
        internet.serve_model("api.example.test", model)
        internet.routes["login.example.test/token"] = lambda call: {"access_token": "new"}
        environment.update(internet.variables)

Its certificates come from a CA of the test's own. It connects to nothing but the test's models.
"""

import json
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

_MODEL_PATHS = ("/responses", "/messages", "/chat/completions")


@dataclass
class Call:
    """`address` is the host and the path, with no query."""

    address: str
    headers: dict
    body: bytes

    @property
    def fields(self):
        """Of a form, or of a JSON object."""
        text = self.body.decode()
        return json.loads(text) if text.startswith("{") else dict(parse_qsl(text))


class Internet:
    """A route gives a JSON object, or an `httpx.Response`. Any other address is not found."""

    def __init__(self, folder):
        self.routes = {}
        self.calls = []
        self.authority = Authority(Path(folder) / "certificates")
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Proxy)
        self._server.internet = self

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *error):
        self._server.shutdown()
        self._server.server_close()

    @property
    def variables(self):
        """What an owner behind a company's proxy has in the environment."""
        proxy = f"http://127.0.0.1:{self._server.server_port}"
        return {
            **dict.fromkeys(["HTTPS_PROXY", "https_proxy"], proxy),
            **dict.fromkeys(["NO_PROXY", "no_proxy"], "127.0.0.1,localhost"),
            **self.authority.variables,
        }

    def serve_model(self, base, model):
        """`base` is the address before `/responses`, `/messages` or `/chat/completions`."""
        for path in _MODEL_PATHS:
            self.routes[base + path] = _passing_to(model.url + path)

    def calls_to(self, address):
        return [call for call in self.calls if call.address.startswith(address)]


def _passing_to(url):
    def route(call):
        headers = {name: value for name, value in call.headers.items() if name != "host"}
        return httpx.post(url, content=call.body, headers=headers, trust_env=False, timeout=120)

    return route


class Authority:
    def __init__(self, folder):
        folder.mkdir(parents=True)
        self._folder, self._lock = folder, threading.Lock()
        self._key = ec.generate_private_key(ec.SECP256R1())
        own = self._signed("Test CA", self._key, x509.BasicConstraints(ca=True, path_length=0))
        (file := folder / "ca.pem").write_bytes(own)
        self.variables = dict.fromkeys(["SSL_CERT_FILE", "NODE_EXTRA_CA_CERTS"], str(file))

    def context_for(self, host):
        key = ec.generate_private_key(ec.SECP256R1())
        certificate = self._signed(host, key, x509.SubjectAlternativeName([x509.DNSName(host)]))
        form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        with self._lock:
            file = self._folder / "host.pem"
            file.write_bytes(certificate + key.private_bytes(*form, serialization.NoEncryption()))
            context.load_cert_chain(file)
        return context

    def _signed(self, name, key, extension):
        def named(text):
            return x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, text)])

        now, issuer = datetime.now(UTC), self._key.public_key()
        builder = x509.CertificateBuilder(
            issuer_name=named("Test CA"),
            subject_name=named(name),
            public_key=key.public_key(),
            serial_number=x509.random_serial_number(),
            not_valid_before=now - timedelta(days=1),
            not_valid_after=now + timedelta(days=1),
        )
        extensions = [
            extension,
            x509.SubjectKeyIdentifier.from_public_key(key.public_key()),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(issuer),
        ]
        if key is self._key:  # Python's strict checks want a CA to say that it signs.
            extensions.append(x509.KeyUsage(*[False] * 5, True, True, False, False))
        for each in extensions:
            builder = builder.add_extension(each, critical=isinstance(each, x509.BasicConstraints))
        return builder.sign(self._key, hashes.SHA256()).public_bytes(serialization.Encoding.PEM)


class _Proxy(BaseHTTPRequestHandler):
    def do_CONNECT(self):
        self.send_response(200)
        self.end_headers()
        context = self.server.internet.authority.context_for(self.path.rpartition(":")[0])
        # An engine that is ended hangs up at any point.
        with suppress(OSError), context.wrap_socket(self.connection, server_side=True) as line:
            _Site(line, self.client_address, self.server)

    def log_message(self, *arguments):
        pass


class _Site(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_POST(self):
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = self.rfile.read(int(headers.get("content-length", 0)))
        call = Call(headers["host"] + urlsplit(self.path).path, headers, body)
        self.server.internet.calls.append(call)
        if "upgrade" in headers:  # At this, Codex goes without a WebSocket.
            answer = httpx.Response(426)
        elif route := self.server.internet.routes.get(call.address):
            answer = route(call)
        else:
            answer = httpx.Response(404)
        self._send(httpx.Response(200, json=answer) if isinstance(answer, dict) else answer)

    def do_GET(self):
        self.do_POST()

    def log_message(self, *arguments):
        pass

    def _send(self, answer):
        self.send_response(answer.status_code)
        self.send_header("content-type", answer.headers.get("content-type", "text/plain"))
        self.send_header("content-length", str(len(answer.content)))
        self.end_headers()
        self.wfile.write(answer.content)
