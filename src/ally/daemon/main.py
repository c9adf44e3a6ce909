"""Running the daemon: lock the home, clean up after the last daemon, serve, and shut down."""

import asyncio
import errno
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn
from uuid import uuid4

import structlog
from filelock import FileLock, Timeout

from ally.client import ApiError, Unreachable
from ally.clocks import ClockWatch
from ally.concurrency import until_first_ends
from ally.daemon.core.clock import Clock
from ally.daemon.core.errors import AlreadyRunning, TokenRefused
from ally.daemon.core.redaction import Redactor, secrets_in
from ally.daemon.core.server_client import ServerClient, http_client
from ally.daemon.engines.inventory import Inventory
from ally.daemon.errands.runner import ErrandRunner
from ally.daemon.extensions.store import secrets_to_hide
from ally.daemon.forges.connections import Connections
from ally.daemon.git.landing.advance import recover_checkouts
from ally.daemon.hosting.sandbox import sweep_caches
from ally.daemon.link.connection import Link
from ally.daemon.link.exchange import DaemonParts
from ally.daemon.link.project_scanner import ProjectScanner
from ally.daemon.machine.fault import clear_fault, full_disk, record_fault
from ally.daemon.machine.identity import Identity, discard_token, recall_identity, register
from ally.daemon.machine.settings import Settings, load_settings
from ally.daemon.machine.sign_in import record_sign_in
from ally.daemon.memory.scheduler import DigestScheduler
from ally.daemon.previews.pipes import PipeDialler
from ally.daemon.previews.supervisor import Supervisor
from ally.daemon.runs.attachments import sweep_attachments
from ally.daemon.runs.attempt import SharedServices
from ally.daemon.runs.outbox import OutboxDamaged, OutboxUnwritable, open_outbox, set_outbox_aside
from ally.daemon.runs.runner import Runner, publish_reaped, reap
from ally.daemon.runs.text_streams import TextStreams
from ally.daemon.runs.warm_pool import WarmPool
from ally.daemon.workdirs.sealed_contents import sweep
from ally.home import Home, make_private_folder
from ally.protocol.members import Login

log = structlog.get_logger()

# How long a branch's commits may take on their way to or from the server.
BUNDLE_SECONDS = 600
SWEEP_SECONDS = 3600
RETRY_SECONDS = 2

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


async def run_daemon(home: Home, login: Login, clock: Clock | None = None) -> None:
    """Run the daemon until it is cancelled. However it ends, its engines have ended first.

    It outlasts a full disk and a damaged outbox, by starting over as it would after a crash.
    """
    # With the same id, the server hands it back a link that it had no room to record as closed.
    instance_id = uuid4().hex
    with _daemon_lock(home):
        while True:
            try:
                return await _start(home, login, clock or Clock(), instance_id)
            except OutboxDamaged as error:
                log.warning(str(error), kept_as=str(set_outbox_aside(home.outbox)))
            except (OutboxUnwritable, OSError) as error:
                if isinstance(error, OSError) and error.errno not in _NO_ROOM:
                    raise
                await _wait_for_room(home, error)


async def _wait_for_room(home: Home, error: Exception) -> None:
    log.warning("the daemon cannot write, and waits for room", cause=str(error))
    record_fault(home, f"The daemon cannot write, and carries on once it can. {error}")
    await asyncio.sleep(RETRY_SECONDS)
    while full_disk(home):  # noqa: ASYNC110
        await asyncio.sleep(RETRY_SECONDS)


async def _start(home: Home, login: Login, clock: Clock, instance_id: str) -> None:
    settings = load_settings()
    with open_outbox(home.outbox) as outbox:
        record_sign_in(home, login)
        await reap(home, outbox)
        await recover_checkouts(home)
        identity = await asyncio.to_thread(_identify, home, login)
        if not identity.token:
            raise TokenRefused
        secrets = [identity.token, login.token, *secrets_in(os.environ)]
        await publish_reaped(home, outbox, Redactor([*secrets, *secrets_to_hide(home)]))
        async with http_client(login.url) as http:
            as_machine = ServerClient(http, identity.token, BUNDLE_SECONDS)
            streams, pool = TextStreams(), WarmPool(home, clock, settings)
            shared = SharedServices(home, outbox, http, clock, streams, secrets, as_machine, pool)
            clear_fault(home)
            await _serve(shared, settings, identity, login.url, instance_id)


async def _serve(
    shared: SharedServices, settings: Settings, identity: Identity, url: str, instance_id: str
) -> None:
    inventory = Inventory(shared.home)
    await inventory.refresh()
    runner = Runner(shared, identity.machine_id)
    previews = Supervisor(shared.clock, PipeDialler(url, identity.token))
    forges = Connections(shared.home, shared.clock)
    errands = ErrandRunner(
        shared.home,
        shared.secrets,
        shared.clock,
        shared.as_machine,
        previews,
        forges,
        runner.wait_for_exits,
    )
    digests = DigestScheduler(shared.home, shared.clock)
    workers = shared, inventory, runner, errands, digests, ProjectScanner(shared.home), previews
    parts = DaemonParts(
        identity.machine_id, settings.capacity, *workers, forges, identity.capability_key
    )
    link = Link(parts, url, identity.token, settings.heartbeat_seconds, instance_id)
    try:
        sweeping = _keep_sweeping(shared.home, settings.keep_sealed_days)
        await until_first_ends(
            link.keep_open(), runner.supervise(), sweeping, shared.pool.keep_tidy()
        )
    except TokenRefused:
        discard_token(shared.home, identity.token)
        raise
    finally:
        await asyncio.gather(runner.shut_down(), errands.shut_down(), shared.pool.shut_down())
        await previews.shut_down()
        await inventory.close()
        await forges.close()
        await link.flush_outbox()


async def _keep_sweeping(home: Home, retention_days: float) -> NoReturn:
    watch = ClockWatch()
    while True:
        if not watch.is_in_doubt():
            for job in (sweep, sweep_caches, sweep_attachments):
                await asyncio.to_thread(job, home, time.time() - retention_days * 86_400)
        await asyncio.sleep(SWEEP_SECONDS)


def _identify(home: Home, login: Login) -> Identity:
    """Register this machine, or fall back on its stored identity if the server fails or refuses.

    So a registered machine needs neither the server nor its owner's token to start.
    """
    try:
        return register(home, login)
    except (Unreachable, ApiError):
        if identity := recall_identity(home, login):
            return identity
        raise


@contextmanager
def _daemon_lock(home: Home) -> Iterator[None]:
    make_private_folder(home.daemon)
    lock = FileLock(home.daemon_lock, mode=0o600)
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        raise AlreadyRunning(home.path) from None
    with held:
        yield
