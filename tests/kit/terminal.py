"""An `ally` command at a real terminal, which a test reads and types at."""

import os
import sys
import termios
import threading
from contextlib import contextmanager, suppress

from tests.kit.processes import Process

# Tests that were started in the background would hand down an ignored Ctrl-C, as no terminal does.
TAKE_TERMINAL = """
import os, signal, sys
os.login_tty(1)
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.argv[1], sys.argv[1:])
"""
CTRL_C = "\x03"


class Terminal(Process):
    def __init__(self, command, log, **options):
        self._keyboard, screen = os.openpty()
        termios.tcsetwinsize(screen, (30, 100))
        command = [sys.executable, "-c", TAKE_TERMINAL, *command]
        super().__init__(command, log, stdout=screen, **options)
        os.close(screen)
        self._recorder = threading.Thread(target=self._record, args=[log], daemon=True)
        self._recorder.start()

    def type(self, text, encoding="utf-8"):
        os.write(self._keyboard, text.encode(encoding))

    def wait(self):
        code = super().wait()
        self._recorder.join()
        return code

    def close(self):
        super().close()
        os.close(self._keyboard)

    def _record(self, log):
        # On Linux, reading fails rather than ends once the program has gone.
        with log.open("ab", buffering=0) as file, suppress(OSError):
            while shown := os.read(self._keyboard, 4096):
                file.write(shown)


@contextmanager
def at_terminal(installation, *arguments):
    terminal = Terminal(
        [*installation.program, *arguments],
        installation.folder / "terminal.log",
        env={**installation.environment, "TERM": "xterm"},
        cwd=installation.folder,
    )
    try:
        yield terminal
    finally:
        terminal.close()
