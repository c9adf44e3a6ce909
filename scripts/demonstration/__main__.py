"""`ally up` in a throwaway home, with a second daemon, the real Codex and a scripted model."""

import shlex
import signal
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from ally.cli.account import require_login, signed_in_client
from ally.cli.foreground import STOP_SIGNALS
from ally.cli.starter import HANDLE, PROJECT
from ally.cli.up import open_browser
from ally.home import Home
from scripts.demonstration import delivery, job
from scripts.demonstration.plays import SUGGESTIONS, perform
from scripts.demonstration.sample import make_sample
from tests.kit.codex import codex_environment
from tests.kit.model import Pause, ScriptedModel

BANNER = "Demo: Codex is real, but its model is scripted. Nothing here is kept."
BOX = "build-box"
ALLY = (sys.executable, "-m", "ally")


@click.command()
@click.option("--port", default=0, help="The port to listen on. Default: a free one.")
@click.option("--no-browser", is_flag=True, help="Print the sign-in link, and open nothing.")
def demo(port, no_browser):
    """Try Ally without a model account, until Ctrl-C."""
    with tempfile.TemporaryDirectory(prefix="ally-demo-") as folder, scripted_model() as model:
        home = Home(Path(folder) / "ally")
        environment = codex_environment(folder, model)
        # `ally up` gives @ally the starter folder, and keeps the files that it finds there.
        make_sample(home.projects / PROJECT, environment)
        environment |= {"ALLY_HOME": str(home.path), "ALLY_BANNER": BANNER}
        with start_ally(port, environment) as ally, ExitStack() as box:
            for line in ally.stdout:
                click.echo(line, nl=False)
                if "/welcome#" in line:
                    box.enter_context(second_machine(home, Path(folder) / "box", model))
                    introduce(home, browse=not no_browser)
    sys.exit(ally.returncode)


@contextmanager
def scripted_model():
    """Its threads block the stop signals: one that they took would not wake the main thread."""
    signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    with ScriptedModel(perform_slowly, delta_seconds=0.06) as model:
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        yield model


def perform_slowly(request):
    """Work on a task is slow enough to watch on the board."""
    return [Pause(1.5 if request.active_task else 0.4), *perform(request)]


def start_ally(port, environment):
    """A stop signal is passed on, so that the home is removed only once Ally has left it."""
    command = [*ALLY, "up", "--no-browser", "--port", str(port)]
    ally = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: ally.terminate())
    return ally


@contextmanager
def second_machine(home, folder, model):
    """Another daemon of the same person's, and a worker on each of the two."""
    login = require_login(home)
    environment = codex_environment(folder, model)
    environment |= {"ALLY_HOME": str(folder / "ally"), "ALLY_MACHINE_NAME": BOX}
    sign_in = [*ALLY, "login", login.url, "--token", login.token]
    subprocess.run(sign_in, env=environment, check=True, capture_output=True)
    with subprocess.Popen([*ALLY, "daemon"], env=environment, stdout=subprocess.DEVNULL) as daemon:
        try:
            with signed_in_client(home) as client:
                job.add_workers(client, BOX)
            yield
        finally:
            daemon.terminate()


def introduce(home, browse):
    click.echo(f"\n{BANNER} In #general, try:\n")
    for suggestion in SUGGESTIONS:
        click.echo(f"  @ally {suggestion}")
    click.echo(
        f"\nTo see work reach main, write:\n\n  @ally {delivery.REQUEST}\n\n"
        "Allow the project's check. It fails, and the agent mends it. Then press\n"
        "“Approve and merge” in your Inbox."
    )
    click.echo(
        f"\nTo see a team at work, open a thread on any message there, and write:\n\n"
        f"  @ally {job.REQUEST}\n\n"
        "Two workers start on two daemons. Answer the question in the thread, with “dollars” say.\n"
        "When the page is ready, open its task, request changes, and then approve it."
    )
    program = str(Path(sys.executable).with_name("ally"))
    ask = shlex.join([program, "ask", "--agent", HANDLE, SUGGESTIONS[-1]])
    click.echo(f"\nOr in another terminal:\n\n  ALLY_HOME={shlex.quote(str(home.path))} {ask}")
    if browse:
        with signed_in_client(home) as client:
            open_browser(client)


demo(prog_name="scripts/demo")
