"""A process that moves a checkout's base branch as the daemon does, for a fault to kill.

    python -m tests.kit.lander CHECKOUT NEW FAULT STEP TRACE

With the fault `killed_preparing`, the steps are its own calls of git.
"""

import asyncio
import os
import signal
import sys
from pathlib import Path

from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.command import Git
from ally.daemon.git.landing import advance, swap


def faulty_swap(fault, step, trace):
    program = Path(__file__).with_name("faulty_swap.py")
    return [sys.executable, "-I", "-S", str(program), swap.__file__, fault, str(step), str(trace)]


async def land(checkout, new):
    base = BaseBranch(Git(checkout), "main", "")
    await advance.advance_base(base, await base.tip(), new, "merge")


def _die_at_git(step, trace):
    run, calls = Git.run, iter(range(step))

    def counted(*arguments, **options):
        if next(calls, None) is None:
            Path(trace).touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return run(*arguments, **options)

    Git.run = counted


def arm(fault, step, trace):
    if fault == "killed_preparing":
        _die_at_git(int(step), trace)
    else:
        advance.SWAP = faulty_swap(fault, step, trace)


if __name__ == "__main__":
    checkout, new, *fault = sys.argv[1:]
    arm(*fault)
    asyncio.run(land(Path(checkout), new))
