"""The stub, which a run starts in place of an MCP server or of a declared command.

    stub.py FOLDER NAME ARGUMENTS...

It hands its standard input to the daemon, whose socket is in FOLDER, and prints what comes back.
It runs in the sandbox, so it uses only the standard library.
"""

import json
import os
import signal
import socket
import struct
import sys

SOCKET = ".socket"
# Each frame is its kind and its length, and then its content.
HEAD = struct.Struct("!BI")
CALL, STDOUT, STDERR, STATUS, RUN_ITSELF = range(5)


def main(folder: str, name: str, *arguments: str) -> int:
    for number in (signal.SIGINT, signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    call = json.dumps({"name": name, "arguments": arguments, "folder": os.getcwd()}).encode()  # noqa: PTH109
    outputs = {STDOUT: sys.stdout.buffer, STDERR: sys.stderr.buffer}
    with socket.socket(socket.AF_UNIX) as daemon:
        here = os.open(".", os.O_RDONLY)
        os.chdir(folder)  # A socket's path may have only about 100 bytes.
        daemon.connect(SOCKET)
        os.fchdir(here)
        socket.send_fds(daemon, [HEAD.pack(CALL, len(call))], [0])
        daemon.sendall(call)
        frames = daemon.makefile("rb")
        while head := frames.read(HEAD.size):
            kind, length = HEAD.unpack(head)
            content = frames.read(length)
            if kind == STATUS:
                return content[0]
            if kind == RUN_ITSELF:
                os.execv(content, [name, *arguments])
            outputs[kind].write(content)
            outputs[kind].flush()
    sys.exit("The run has ended.")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
