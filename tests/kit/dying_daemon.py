"""`ally`, whose daemon is killed at one step of moving a base branch.

python -m tests.kit.dying_daemon FAULT STEP TRACE daemon
"""

import sys
from unittest import mock

from ally.cli import main
from ally.daemon.errands import merge
from ally.daemon.git.command import Git
from ally.daemon.git.landing import advance
from tests.kit.lander import arm


async def advance_base(*arguments):
    with mock.patch.object(Git, "run", Git.run):  # No later call of git counts as a step.
        arm(*sys.argv[1:4])
        await advance.advance_base(*arguments)


if __name__ == "__main__":
    merge.advance_base = advance_base
    main(sys.argv[4:], prog_name="ally")
