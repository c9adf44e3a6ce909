"""A push service on loopback, and browsers that decrypt what it is handed, as RFC 8291 says."""

import base64
import os
import ssl
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

from tests.kit.api import parse

CURVE = ec.SECP256R1()


class PushService(ThreadingHTTPServer):
    """`certificate` is the file that a sender has to trust."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.browsers = {}
        self.certificate = _self_signed(folder / "push.pem")
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(self.certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def browser(self):
        path = f"/send/{len(self.browsers)}"
        self.browsers[path] = Browser(f"https://{self.host}{path}")
        return self.browsers[path]


class Browser:
    def __init__(self, endpoint):
        self._key, self._auth = ec.generate_private_key(CURVE), os.urandom(16)
        self._point = self._key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": _encode(self._point), "auth": _encode(self._auth)}
        self.subscription = {"endpoint": endpoint, **keys}
        self.answers = []  # The statuses that the next requests get, before 201 again.
        self.requests = []  # The headers of each, taken or not.
        self.heard = []

    @property
    def texts(self):
        return [each.text for each in self.heard]

    def take(self, headers, body):
        self.requests.append(headers)
        status = self.answers.pop(0) if self.answers else 201
        if status == 201:
            self.heard.append(parse(self._decrypt(body)))
        return status

    def _decrypt(self, body):
        salt, sender, sealed = body[:16], body[21:86], body[86:]
        shared = self._key.exchange(ec.ECDH(), public_key(sender))
        secret = _derive(shared, self._auth, b"WebPush: info\0" + self._point + sender, 32)
        key = _derive(secret, salt, b"Content-Encoding: aes128gcm\0", 16)
        nonce = _derive(secret, salt, b"Content-Encoding: nonce\0", 12)
        return AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


def public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, point)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(self.server.browsers[self.path].take(self.headers, body))
        self.send_header("Location", self.path)
        self.end_headers()

    def log_message(self, *_):
        pass


def _derive(secret, salt, info, length):
    return HKDF(hashes.SHA256(), length, salt, info).derive(secret)


def _encode(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def _self_signed(path):
    key, now, day = ec.generate_private_key(CURVE), datetime.now(UTC), timedelta(days=1)
    name = x509.Name.from_rfc4514_string("CN=push")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    certificate = draft.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
    path.write_bytes(private + certificate.public_bytes(pem))
    return path
