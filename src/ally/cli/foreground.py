"""Running a server or a daemon in the foreground, until a signal asks it to stop."""

import asyncio
import signal
from collections.abc import Coroutine

import uvloop

from ally.logs import configure_logs

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run_until_stopped(work: Coroutine[None, None, None]) -> None:
    """Cancel `work` at the first stop signal, and return once it has cleaned up."""
    configure_logs()
    uvloop.run(_cancel_on_signal(work))


async def _cancel_on_signal(work: Coroutine[None, None, None]) -> None:
    task = asyncio.create_task(work)

    def stop() -> None:
        # A second cancel would cut the clean-up short, and leave engines running.
        if not task.cancelling():
            task.cancel()

    for number in STOP_SIGNALS:
        under_nohup = number == signal.SIGHUP and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            asyncio.get_running_loop().add_signal_handler(number, stop)
    await asyncio.wait([task])
    if not task.cancelled():
        task.result()
