"""The `ally` command. A noun's module is loaded only when it is used, so help comes at once."""

import gc
import os
import sys
from keyword import iskeyword
from pkgutil import resolve_name
from typing import Any

import click
from click.shell_completion import CompletionItem

from ally import __version__

# Each is the Click command `ally.cli.NOUN:NOUN`. Its summary stands here so that listing the
# commands imports none of them.
COMMANDS = {
    "up": "Run the server and this machine's daemon.",
    "setup": "Make this folder a project, with an agent.",
    "start": "Bring this project's agent online, in the background.",
    "stop": "Take this project's agent offline.",
    "status": "Say what this project's agent is doing, or every project's.",
    "today": "Show what needs you, what is running and what has finished.",
    "inbox": "List what waits for you, and answer it.",
    "logs": "Show the log of the background process.",
    "ask": "Ask an agent, and print its answer.",
    "send": "Send a message, and wait for no answer.",
    "download": "Save a file that is attached to a message.",
    "approvals": "List and answer what waits for your approval.",
    "continue": "Carry on a run that ran out of time.",
    "schedule": "List, add and change this project's scheduled tasks.",
    "hook": "List, add and change the URLs that start this project's agents.",
    "report": "Print a report, or have one sent daily or weekly.",
    "memory": "Read, correct and digest this project's memory.",
    "session": "List, resume and fork an agent's sessions, or open one here.",
    "review": "Have an agent review changes, and print its findings.",
    "agent": "List your agents, set how they work, and share them.",
    "usage": "Show the tokens that runs have used, and their cost.",
    "price": "Set what a model costs, in place of its list price.",
    "task": "List, open, change and review tasks.",
    "forge": "Choose what Ally does on this project's GitHub or Gitea.",
    "phone": "Reach Ally from your phone, and sign it in with a QR code.",
    "slack": "Connect Slack, and link your account.",
    "feishu": "Connect Feishu or Lark, and link your account.",
    "serve": "Run the server alone.",
    "daemon": "Run this machine's daemon alone.",
    "login": "Sign this machine in to a server.",
    "logout": "Forget that sign-in.",
    "sso": "Set up single sign-on, by OpenID Connect.",
    "token": "Print your API token, or make and revoke tokens.",
    "project": "Register folders for agents to work in.",
    "engine": "Install the engines that agents run on.",
    "doctor": "Check this machine, and say how to mend what is wrong.",
    "backup": "Copy the server's database and files, while it runs.",
    "restore": "Restore a backup into an empty home or database.",
    "migrate-store": "Move the server's data from SQLite to PostgreSQL.",
    "service": "Have systemd or launchd keep Ally running.",
    "update": "Upgrade this installation of Ally.",
    "completion": "Print the script that completes commands in your shell.",
}
# These look after this machine, so they keep to its own sign-in whatever `ALLY_TOKEN` says.
_OF_THE_MACHINE = {
    "up",
    "setup",
    "start",
    "stop",
    "daemon",
    "login",
    "logout",
    "project",
    "doctor",
    "service",
    "update",
}


class LazyCommands(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        """Run the command line.

        Most of a short command's time goes into loading, so two savings are made there.
        """
        # Loading makes many objects and no garbage.
        gc.disable()
        # httpx does without its command line, and structlog without its coloured tracebacks.
        for unused in ("httpx._main", "rich.traceback"):
            sys.modules.setdefault(unused, None)  # type: ignore[arg-type]
        return super().__call__(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        name = cmd_name.replace("-", "_") + "_" * iskeyword(cmd_name)
        return resolve_name(f"ally.cli.{name}:{name}") if cmd_name in COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        names = [name for name in COMMANDS if name.startswith(incomplete)]
        options = click.Command.shell_complete(self, ctx, incomplete)
        return [*(CompletionItem(name, help=COMMANDS[name]) for name in names), *options]

    def invoke(self, ctx: click.Context) -> object:
        with resolve_name("ally.cli.errors:explained")():
            return super().invoke(ctx)


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, message="ally %(version)s")
def main() -> None:
    """A self-hosted workspace where a team and its coding agents work together.

    Start with `ally up`, or with `ally setup` in the folder of a project.
    """
    if click.get_current_context().invoked_subcommand in _OF_THE_MACHINE:
        os.environ.pop("ALLY_TOKEN", None)
    # Click calls this once the command is loaded, and before it runs.
    if not gc.isenabled():
        gc.freeze()
        gc.set_threshold(10_000)  # At Python's 700, one page of messages sets off a collection.
        gc.enable()
