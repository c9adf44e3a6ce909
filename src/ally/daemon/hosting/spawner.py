"""The first process in the commands' sandbox, which starts commands and makes sockets there.

Its standard input is a socket to the daemon, which sends one of these:

- `idle`, to learn whether all processes have ended;
- `socket N`, to get a new socket of the family N, which belongs to the sandbox's network;
- the variables to set, as JSON, with the connection of a shim that has a command to run.

Nothing of Ally's is in there, so it uses only the standard library.
"""

import ctypes
import json
import os
import select
import signal
import socket
from contextlib import suppress

PR_SET_DUMPABLE = 4
MOST_BYTES = 2**16
MOST_STREAMS = 4


class Spawner:
    def __init__(self) -> None:
        self._daemon = socket.socket(fileno=0)
        self._commands: dict[socket.socket, int] = {}  # Each one's process, by its shim.

    def serve(self) -> None:
        woken, waking = socket.socketpair()
        waking.setblocking(False)
        signal.set_wakeup_fd(waking.fileno(), warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        while True:
            for ready in select.select([self._daemon, woken, *self._commands], [], [])[0]:
                if ready is woken:
                    woken.recv(MOST_BYTES)
                    self._reap()
                elif ready is self._daemon:
                    self._handle_daemon()
                elif ready in self._commands:
                    self._handle_shim(ready)

    def _handle_daemon(self) -> None:
        message, given, _, _ = socket.recv_fds(self._daemon, MOST_BYTES, 1)
        if not message:
            raise SystemExit
        if given:
            self._start(socket.socket(fileno=given[0]), json.loads(message))
            return
        if message == b"idle":
            self._daemon.send(b"-" if self._reap() else b"+")
            return
        try:
            with socket.socket(int(message.split()[1])) as made:
                socket.send_fds(self._daemon, [b"+"], [made.fileno()])
        except OSError:
            self._daemon.send(b"-")

    def _start(self, shim: socket.socket, variables: dict[str, str]) -> None:
        streams: list[int] = []
        try:
            shim.setblocking(True)
            size, streams, _, _ = socket.recv_fds(shim, 8, MOST_STREAMS)
            request = json.loads(shim.recv(int(size), socket.MSG_WAITALL))
            if not (pid := os.fork()):
                _exec(request["command"], request["folder"], request["env"] | variables, streams)
            self._commands[shim] = pid
        except (OSError, ValueError):  # The shim has been ended.
            shim.close()
        for each in streams:
            os.close(each)

    def _handle_shim(self, shim: socket.socket) -> None:
        """Pass a signal from a shim on to its command. If the shim is killed, so is the command."""
        numbers = b""
        with suppress(OSError):
            numbers = shim.recv(1)
        with suppress(OSError):
            os.killpg(self._commands[shim], numbers[0] if numbers else signal.SIGKILL)
        if not numbers:
            del self._commands[shim]
            shim.close()

    def _reap(self) -> bool:
        """Send each ended command's status to its shim. Return whether any process is left."""
        with suppress(ChildProcessError):
            while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                for shim in [each for each, pid in self._commands.items() if pid == ended[0]]:
                    status = os.waitstatus_to_exitcode(ended[1])
                    del self._commands[shim]
                    with shim, suppress(OSError):
                        shim.send(bytes([status if status >= 0 else 128 - status]))
            return True
        return False


def _exec(command: list[str], folder: str, env: dict[str, str], streams: list[int]) -> None:
    try:
        os.setsid()
        for number, stream in enumerate(streams):
            os.dup2(stream, number)
        os.closerange(len(streams), os.sysconf("SC_OPEN_MAX"))
        for number in (signal.SIGPIPE, signal.SIGXFSZ):  # Python ignores them, which is inherited.
            signal.signal(number, signal.SIG_DFL)
        os.chdir(folder)
        os.execvpe(command[0], command, env)
    except OSError as error:
        os.write(2, f"In the sandbox: {error}\n".encode())
    finally:
        os._exit(127)


if __name__ == "__main__":
    # No command can trace this process now. As the first, it gets no signal that it does not catch.
    ctypes.CDLL(None).prctl(PR_SET_DUMPABLE, 0, 0, 0, 0)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Spawner().serve()
