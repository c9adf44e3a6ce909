"""What all commands share: loading, errors and output."""

import inspect
import io
import json
import subprocess
import sys
import unicodedata

import click
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from ally import __version__
from ally.cli import COMMANDS, main
from ally.cli.errors import CommandError, explained
from ally.cli.output import printable, say_json
from ally.cli.stdin import read_words
from ally.client import ApiError, Unreachable
from ally.daemon.machine.settings import load_settings
from ally.errors import AllyError, DaemonError
from ally.protocol.members import PasswordChange


@pytest.mark.parametrize("option", ["--help", "--version"])
def test_help_loads_no_heavy_library(option):
    command = [sys.executable, "-X", "importtime", "-m", "ally", option]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.split("|")[-1].strip() for line in log.splitlines()}

    assert "click" in imported
    assert not imported & {"pydantic", "pydantic_core", "httpx", "rich", "asyncio"}


def test_a_closed_standard_input_is_an_empty_one(monkeypatch):
    monkeypatch.setattr("sys.stdin", None)

    assert read_words((), 100) == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_standard_input_is_utf_8_unless_it_has_a_bom(monkeypatch, encoding):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("Иван,部署".encode(encoding))))

    assert read_words((), 100) == "Иван,部署"


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("name\nMüller;Köln".encode("cp1252"), "line 2: this is not UTF-8"),
        ("部署".encode()[:-1], "line 1: this is not UTF-8"),
        ("name".encode("utf-16-le"), "line 1: this has a NUL character"),
    ],
)
def test_standard_input_that_would_lose_something_is_refused(monkeypatch, data, problem):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))

    with pytest.raises(CommandError, match=f"Standard input, {problem}"):
        read_words((), 100)


def test_what_the_locale_cannot_write_is_spelled_out():
    command = click.command()(lambda: say_json("中文 😀"))

    printed = CliRunner(charset="gbk").invoke(command).stdout

    assert ("中文" in printed, json.loads(printed)) == (True, "中文 😀")


def test_version():
    assert CliRunner().invoke(main, ["--version"]).stdout == f"ally {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_each_listed_command_loads(name):
    result = CliRunner().invoke(main, [name, "--help"], prog_name="ally")

    assert result.exit_code == 0
    assert result.stdout.startswith(f"Usage: ally {name} ")


@pytest.mark.parametrize("noun", ["memory", "report"])
def test_a_noun_alone_means_show_and_takes_its_options(noun, monkeypatch):
    shown = []
    show = main.get_command(None, noun).commands["show"]
    monkeypatch.setattr(show, "callback", lambda **options: shown.append(options["as_json"]))

    for arguments in ([], ["--json"], ["show"], ["--help"]):
        assert CliRunner().invoke(main, [noun, *arguments]).exit_code == 0

    assert shown == [False, True, False]


def test_an_unknown_command_is_a_usage_error():
    result = CliRunner().invoke(main, ["output"])

    assert result.exit_code == 2
    assert "No such command 'output'" in result.stderr


@pytest.mark.parametrize(
    ("error", "exit_code", "printed"),
    [
        (AllyError("The port is in use."), 1, "Error: The port is in use.\n"),
        (ApiError(404, "not_found", "No \x1b[2J."), 1, "Error: No \\u001b[2J.\n"),
        (ApiError(401, "x", "No."), 3, "Error: No. To sign in, run `ally login URL`.\n"),
        (Unreachable("No answer."), 4, "Error: No answer.\n"),
        (OSError(28, "Disk full", "/home"), 1, "Error: Cannot use /home: Disk full.\n"),
        (KeyboardInterrupt(), 130, "\n"),
    ],
)
def test_an_error_is_a_sentence_and_an_exit_code(capsys, error, exit_code, printed):
    with pytest.raises(click.exceptions.Exit) as ended, explained():
        raise error

    assert ended.value.exit_code == exit_code
    assert capsys.readouterr() == ("", printed)


def test_a_bad_value_is_named_but_not_shown(capsys):
    with pytest.raises(click.exceptions.Exit) as ended, explained():
        PasswordChange(password="hunter2")

    assert ended.value.exit_code == 2
    assert capsys.readouterr().err == (
        "Error: Bad password: String should have at least 8 characters.\n"
    )


def test_our_own_complaints_about_a_value_carry_no_label(served, monkeypatch):
    ally = served()
    options = ["--app-id", "cli_a", "--app-secret", "s", "--domain", "nowhere"]
    ended = CliRunner().invoke(
        main, ["feishu", "setup", *options], env={"ALLY_HOME": str(ally.home.path)}
    )
    assert "--domain: must be feishu, lark, or an address" in ended.stderr

    monkeypatch.setenv("ALLY_ACP_COMMAND", "'open")
    with pytest.raises(DaemonError) as caught:
        load_settings()
    assert str(caught.value) == """ALLY_ACP_COMMAND cannot be "'open". No closing quotation."""


def test_a_bug_keeps_its_traceback():
    with pytest.raises(ZeroDivisionError), explained():
        raise ZeroDivisionError


def test_ordinary_text_is_printed_as_it_is():
    text = "你好 👩\u200d💻 [bold]x[/bold]\n\tC:\\new"

    assert printable(text) == text
    assert printable("a\r\nb\rc\u202ed") == "a\nb\\u000dc\\u202ed"


@settings(max_examples=50)
@given(st.text(st.characters(categories=["Cc", "Cs", "Ll"])))
def test_no_control_character_is_printed(text):
    categories = {unicodedata.category(c) for c in printable(text) if c not in "\n\t"}

    assert not categories & {"Cc", "Cs"}


def test_json_is_safe_to_show_and_loses_nothing(capsys):
    text = "你好\r\n\x1b\x7f\x9b\u202e\\\x9b"
    say_json({"text": text})
    printed = capsys.readouterr().out

    assert json.loads(printed) == {"text": text}
    assert printed.replace("\n", "").isprintable()


def commands_below(group):
    context = click.Context(group)
    for command in (group.get_command(context, name) for name in group.list_commands(context)):
        yield command
        if isinstance(command, click.Group):
            yield from commands_below(command)


def test_every_commands_function_takes_what_its_options_are_called():
    def takes_them(command):
        names = {each.name for each in command.params if each.expose_value}
        taken = inspect.signature(command.callback, follow_wrapped=False).parameters.values()
        return names <= {each.name for each in taken} or any(
            each.kind is each.VAR_KEYWORD for each in taken
        )

    assert [each.name for each in commands_below(main) if not takes_them(each)] == []
