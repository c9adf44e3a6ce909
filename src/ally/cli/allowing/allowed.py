"""`ally project allowed` and `ally project withdraw`."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from ally.cli.allowing.text import describe_settings
from ally.cli.current_project import locate_project, project_option
from ally.cli.errors import CommandError, ExitCode
from ally.cli.output import json_option, note, quote_lines, say, say_json
from ally.daemon.core.hosts import Host
from ally.daemon.errands.allowances import ProjectAllowances
from ally.home import Home
from ally.protocol.allowances import Allowance, Allowed
from ally.protocol.base import spelled_out

_SEE_THE_LIST = "`ally project allowed` lists what is."


@click.command()
@project_option
@json_option
def allowed(path: Path | None, as_json: bool) -> None:
    """Show the hosts and commands that this project's runs are allowed."""
    found = _project(path).show()
    if as_json:
        say_json(found)
    else:
        say(_describe(found) or "Nothing is allowed beyond the sandbox.")
    if found.problem:
        note(f"Nothing in ally.toml counts until it is mended. {found.problem}")


@click.command()
@click.option("--host", "hosts", multiple=True, metavar="HOST", help="Without a port, all ports.")
@click.option("--prefix", "prefixes", multiple=True, metavar="WORDS", help='Such as "git push".')
@click.option("--all", "everything", is_flag=True, help="Every remembered host and prefix.")
@project_option
@json_option
def withdraw(
    hosts: Sequence[str],
    prefixes: Sequence[str],
    everything: bool,
    path: Path | None,
    as_json: bool,
) -> None:
    """Make runs ask again for a host or a command. The options can be repeated."""
    if not (hosts or prefixes or everything):
        raise CommandError("Say what to withdraw: --host, --prefix or --all.", ExitCode.USAGE)
    project = _project(path)
    found = project.show()
    chosen = [each for host in hosts for each in _hosts_named(found, host)]
    chosen += [_prefix_named(found, prefix) for prefix in prefixes]
    if everything:
        chosen = [each for each in (*found.hosts, *found.prefixes) if not each.from_settings]
    chosen = list(dict.fromkeys(chosen))
    project.withdraw({each.id for each in chosen})

    if as_json:
        say_json(chosen)
    else:
        lines = [f"Withdrew {spelled_out(each.value)}" for each in chosen]
        say("\n".join(lines) or "There was nothing to withdraw.")
    for each in chosen:
        if each in found.hosts and _in_settings(found, Host.parse(each.value)):
            note(f"ally.toml still allows {each.value}. Take it out of network.allow there.")


def _project(path: Path | None) -> ProjectAllowances:
    home = Home.from_environment()
    return ProjectAllowances(home, *locate_project(home, path))


def _describe(found: Allowed) -> str:
    hosts = [f"  {each.value}{'  (from ally.toml)' * each.from_settings}" for each in found.hosts]
    prefixes = [quote_lines(spelled_out(each.value)) for each in found.prefixes]
    sections = {
        "Hosts": "\n".join(hosts),
        "Commands that may leave the sandbox, by their first words": "\n".join(prefixes),
        "Approved in ally.toml": describe_settings(found.approved),
        "Waiting for `ally project trust`": describe_settings(found.waiting),
    }
    return "\n\n".join(f"{heading}\n{text}" for heading, text in sections.items() if text)


def _hosts_named(found: Allowed, text: str) -> list[Allowance]:
    try:
        pattern = Host.parse(text, wildcard=True)
    except ValueError:
        sentence = f"{text!r} is not a host. Write it like pypi.org or localhost:5432."
        raise CommandError(sentence, ExitCode.USAGE) from None
    remembered = [each for each in found.hosts if not each.from_settings]
    if named := [each for each in remembered if pattern.covers(Host.parse(each.value))]:
        return named
    if _in_settings(found, pattern):
        raise CommandError(f"{pattern} comes from ally.toml. Take it out of network.allow there.")
    raise CommandError(f"{pattern} is not allowed here. {_SEE_THE_LIST}")


def _in_settings(found: Allowed, host: Host) -> bool:
    patterns = [Host.parse(each.value, wildcard=True) for each in found.hosts if each.from_settings]
    return any(each.covers(host) or host.covers(each) for each in patterns)


def _prefix_named(found: Allowed, text: str) -> Allowance:
    """Find an allowed prefix by its words. Spacing and the kind of quotes make no difference."""
    try:
        words = shlex.split(text)
    except ValueError:
        raise CommandError(f"{text!r} has a quote that is not closed.", ExitCode.USAGE) from None
    for each in found.prefixes:
        if shlex.split(each.value) == words:
            return each
    raise CommandError(f"The prefix {text!r} is not allowed here. {_SEE_THE_LIST}")
