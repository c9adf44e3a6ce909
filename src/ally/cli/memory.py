"""`ally memory`. Apart from a digest, it works on the project's files, and needs no server."""

import time
from itertools import groupby
from pathlib import Path

import click
from rich.console import Console

from ally.cli.account import signed_in_client
from ally.cli.current_project import project_agents, project_option, require_project
from ally.cli.errors import CommandError, ExitCode
from ally.cli.groups import ShowsByDefault
from ally.cli.lost_memory import mention_lost_memory
from ally.cli.output import json_option, note, say, say_json
from ally.client import Client
from ally.daemon.core.clock import Clock
from ally.daemon.memory import editing
from ally.daemon.memory.loss import describe_loss, discard_loss, restore_loss
from ally.daemon.memory.store import Store, open_store
from ally.home import Home
from ally.protocol.memory import (
    ArchiveRecord,
    Memory,
    MemoryChange,
    MemoryCorrection,
    NewMemoryEntry,
)
from ally.protocol.runs import NewDigest, Run, RunState

_entry_argument = click.argument("entry", metavar="ENTRY")
_text_argument = click.argument("words", metavar="TEXT...", nargs=-1, required=True)


@click.group(cls=ShowsByDefault)
def memory() -> None:
    """Read, correct and digest this project's memory.

    An ENTRY is its number in `ally memory show`, or words that only it has.
    """


@memory.command()
@click.argument("entry", required=False)
@project_option
@json_option
def show(entry: str | None, path: Path | None, as_json: bool) -> None:
    """List what is remembered. With an ENTRY, show the records that it rests on."""
    if entry is not None:
        records = editing.find_sources(_store(path), entry)
        lines = [_source(record) for record in records if record.text]
        _print(records, lines, "It rests on no record in the archive.", as_json)
        return
    shown = editing.show_memory(_store(path))
    _print(shown, _listing(shown), "Nothing is remembered yet.", as_json)
    if shown.digest.failure:
        note(f"The latest digest failed. {shown.digest.failure}")


@memory.command()
@_text_argument
@click.option("--subject", help="The heading to put it under.")
@project_option
@json_option
def add(words: tuple[str, ...], subject: str | None, path: Path | None, as_json: bool) -> None:
    """Remember something, also where others read. No digest will change it."""
    new = NewMemoryEntry(text=" ".join(words), subject=subject)
    _confirm(editing.change_memory(_store(path), remember=new.text, subject=new.subject), as_json)


@memory.command()
@_entry_argument
@_text_argument
@project_option
@json_option
def edit(entry: str, words: tuple[str, ...], path: Path | None, as_json: bool) -> None:
    """Correct an entry. Editing the files in memory/ does just the same."""
    text = MemoryCorrection(text=" ".join(words)).text
    _confirm(editing.change_memory(_store(path), forget=entry, remember=text), as_json)


@memory.command()
@_entry_argument
@project_option
@json_option
def forget(entry: str, path: Path | None, as_json: bool) -> None:
    """Delete an entry. No digest or rebuild brings it back."""
    _confirm(editing.change_memory(_store(path), forget=entry), as_json)


@memory.command()
@click.argument("number", metavar="[VERSION]", type=int, required=False)
@click.option("--file", default="core", help="core (the default), topic-NAME or daily-YYYY-MM-DD.")
@project_option
@json_option
def history(number: int | None, file: str, path: Path | None, as_json: bool) -> None:
    """List the versions of a file, or print one."""
    if number is None:
        versions = editing.list_versions(_store(path), file)
        lines = [f"{v.number:>4}  {v.at.astimezone():%Y-%m-%d %H:%M}  {v.writer}" for v in versions]
        _print(versions, lines, "It has no versions yet.", as_json)
    else:
        version = editing.read_file(_store(path), file, number)
        _print(version, version.text.splitlines(), "That version is empty.", as_json)


@memory.command()
@project_option
@json_option
def digest(path: Path | None, as_json: bool) -> None:
    """Digest what is new in the archive now, today's records included."""
    _digest(path, NewDigest(kind="now"), as_json)


@memory.command()
@project_option
@json_option
def rebuild(path: Path | None, as_json: bool) -> None:
    """Derive memory afresh from the whole archive. Your edits and deletions stay."""
    _digest(path, NewDigest(kind="rebuild"), as_json)


@memory.command()
@click.option("--discard", is_flag=True, help="Give it up instead, and offer it no more.")
@project_option
@json_option
def restore(discard: bool, path: Path | None, as_json: bool) -> None:
    """Put back memory that has vanished from the folder, as after `git clean -fdx`.

    What has been learnt since stays.
    """
    home = Home.from_environment()
    store = open_store(home, require_project(home, path).folder, Clock())
    loss = discard_loss(store) if discard else restore_loss(store)
    done = "Discarded the lost memory" if discard else "Restored memory"
    _print(loss, [f"{done} ({describe_loss(loss)})."], "", as_json)


def _store(path: Path | None) -> Store:
    home = Home.from_environment()
    folder = require_project(home, path).folder
    mention_lost_memory(home, folder)
    return open_store(home, folder, Clock())


def _digest(path: Path | None, new: NewDigest, as_json: bool) -> None:
    home = Home.from_environment()
    with signed_in_client(home) as client:
        agents = project_agents(client, require_project(home, path))
        agent = next((each for each in agents if not each.stopped), agents[0])
        if agent.stopped or not agent.machine_online:
            raise CommandError(f"@{agent.handle} is offline. Run `ally start` first.")
        run = client.request("POST", f"/projects/{agent.project_id}/digests", new, returns=Run)
        run = _until_ended(client, run)
    shown = editing.show_memory(_store(path))
    if as_json:
        say_json({"run": run, "memory": shown})
    if run.state == RunState.FAILED:
        why = shown.digest.failure or ""
        raise CommandError(f"The digest failed ({run.failure}). {why}".strip(), ExitCode.RUN_FAILED)
    if run.state != RunState.COMPLETED:
        raise CommandError(f"The digest was {run.state}.", ExitCode.RUN_CANCELLED)
    note(f"Memory is up to date. Entries: {len(shown.entries)}.")


def _until_ended(client: Client, run: Run) -> Run:
    try:
        with Console(stderr=True).status("") as spinner:
            while (run := client.run(run.id)).ended_at is None:
                spinner.update(f"The digest is {run.state.replace('_', ' ')}.")
                time.sleep(0.2)
    except KeyboardInterrupt:
        client.cancel_run(run.id)
        raise
    return run


def _source(record: ArchiveRecord) -> str:
    place = "" if record.place == f"@{record.owner}" else f" in {record.place}"
    return f"{record.at:%Y-%m-%d %H:%M}  @{record.author}{place}: {record.text}"


def _listing(shown: Memory) -> list[str]:
    lines = []
    for subject, entries in groupby(shown.entries, lambda entry: entry.subject):
        lines += [subject] if subject else []
        lines += [f"{entry.number:>4}  {entry.text}" for entry in entries]
    return lines


def _confirm(change: MemoryChange, as_json: bool) -> None:
    done = {"Forgot": change.forgotten, "Remembered": change.added}
    _print(change, [f"{verb}: {entry.text}" for verb, entry in done.items() if entry], "", as_json)


def _print(value: object, lines: list[str], if_none: str, as_json: bool) -> None:
    if as_json:
        say_json(value)
    elif lines:
        say("\n".join(lines))
    else:
        note(if_none)
