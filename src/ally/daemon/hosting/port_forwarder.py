"""Runs inside a sandbox that has no network: it forwards ports, and then starts the engine.

    port_forwarder.py SOCKETS INWARD_PORT OUTWARD_PORT,... PROGRAM ARGUMENTS...

Nothing of Ally's is in there, so it uses only the standard library.
"""

import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

LOOPBACK = "127.0.0.1"


def main(sockets: str, inward: str, outward: str, *command: str) -> None:
    ports = filter(None, outward.split(","))
    listeners = {port: socket.create_server((LOOPBACK, int(port))) for port in ports}
    if os.fork():
        os.execv(command[0], command)
    for stream in range(3):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    for port, listener in listeners.items():
        _in_thread(_forward_out, listener, f"{sockets}/{port}")
    _forward_in(f"{sockets}/inward", int(inward))


def _forward_out(listener: socket.socket, path: str) -> None:
    while True:
        _in_thread(_join, listener.accept()[0], _connect(path))


def _forward_in(path: str, port: int) -> None:
    """Forward the daemon's calls to the engine's port.

    A connection from here always waits at the daemon, so the daemon never opens a path that is
    writable in the sandbox.
    """
    while (waiting := _connect(path)).recv(1):
        try:
            _in_thread(_join, waiting, socket.create_connection((LOOPBACK, port)))
        except OSError:
            waiting.close()


def _connect(path: str) -> socket.socket:
    connection = socket.socket(socket.AF_UNIX)
    connection.connect(path)
    return connection


def _join(one: socket.socket, other: socket.socket) -> None:
    with one, other:
        back = _in_thread(_copy, other, one)
        _copy(one, other)
        back.join()


def _copy(source: socket.socket, target: socket.socket) -> None:
    with suppress(OSError):
        while data := source.recv(2**16):
            target.sendall(data)
    with suppress(OSError):
        target.shutdown(socket.SHUT_RDWR)


def _in_thread(job: Callable[..., None], *arguments: object) -> Thread:
    thread = Thread(target=job, args=arguments, daemon=True)
    thread.start()
    return thread


if __name__ == "__main__":
    main(*sys.argv[1:])
