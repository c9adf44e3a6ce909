"""A TCP balancer on loopback, with no stickiness, whose connections a test can cut."""

import random
import socket
import threading
from contextlib import suppress


class Balancer:
    def __init__(self, ports):
        self._ports = ports
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._open = set()
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _end(self._listener)
        self.cut()

    def cut(self):
        for each in list(self._open):
            _end(each)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._forward(self._listener.accept()[0])

    def _forward(self, near):
        for port in random.sample(self._ports, len(self._ports)):
            with suppress(ConnectionError):
                far = socket.create_connection(("127.0.0.1", port))
                # Before a cut or a pump can close either, which would end the accepting too.
                for each in (near, far):
                    each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._open |= {near, far}
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self._pump, args=ends, daemon=True).start()
                return
        _end(near)

    def _pump(self, source, target):
        with suppress(OSError):
            while piece := source.recv(2**16):
                target.sendall(piece)
        self._open.discard(source)
        _end(target)


def _end(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
