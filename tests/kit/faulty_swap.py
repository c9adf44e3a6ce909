"""The program that swaps a merge's files, with a fault at one of its steps.

    faulty_swap.py SWAP FAULT STEP TRACE apply|settle FOLDER

TRACE is written if the step is reached. A step is anything that changes a file or starts git.
"""

import errno
import os
import runpy
import signal
import sys
from pathlib import Path

STEPS = {"os.rename", "os.mkdir", "os.rmdir", "os.link", "os.remove", "subprocess.Popen"}
_, program, fault, step, trace, verb, folder = sys.argv
left = int(step)


def count(event, arguments):
    global left
    if event not in STEPS or (left := left - 1) != -1:
        return
    Path(trace).write_text(f"{event} {arguments[0]}")
    if fault == "disk_full":
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if fault in ("daemon_killed", "both_killed"):
        os.kill(os.getppid(), signal.SIGKILL)
    if fault in ("swap_killed", "both_killed"):
        os.kill(os.getpid(), signal.SIGKILL)


if verb == "apply":
    sys.addaudithook(count)
sys.argv = [program, verb, folder]
runpy.run_path(program, run_name="__main__")
