"""The Python side of the rules that the web app has too.

`web/src/test-kit/twins.test.tsx` runs the same cases.
"""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.projects.trust import Loosening
from ally.protocol.allowances import SettingName
from ally.protocol.base import spelled_out
from ally.protocol.machines import ENGINE_NAMES
from ally.protocol.members import Language
from ally.protocol.messages import MessageKind, Reason
from ally.server.chat.conversations.create import LONGEST_NAME
from ally.server.chat.messages.terms import index_terms, parse_query
from ally.server.core.errors import Invalid
from ally.server.core.names import clean_name, name_key
from ally.server.core.phrases import plain
from ally.server.integrations.bridges.refusals import word_refusal
from ally.server.integrations.commands.catalogue import is_command
from ally.server.runs.routing.mentions import choose_handles, find_spellings
from ally.server.runs.routing.wake import waits_for_owner
from ally.server.runs.tables import LIVE
from ally.server.tasks.detail import _KINDS as HISTORY_KINDS
from ally.server.tasks.tables import CLOSED
from ally.server.tasks.triggers.tables import ENDED


def load(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text(encoding="utf-8"))


def each_of(cases):
    """Run a test for each case, with the case's fields as its arguments."""
    return pytest.mark.parametrize(tuple(cases[0]), [tuple(case.values()) for case in cases])


MENTIONS = load("mentions")
STATES = load("states")


@each_of(MENTIONS["cases"])
def test_mentions(text, mentioned):
    known = {name_key(handle): handle for handle in MENTIONS["handles"]}

    assert [known[key] for key in choose_handles(find_spellings(text), known)] == mentioned


@each_of(load("plain_text"))
def test_markdown_as_plain_text(markdown, text):
    assert plain(markdown) == text


@each_of(load("case_fold"))
def test_names_compare_without_case(name, key):
    assert name_key(name) == key


@each_of(load("commands"))
def test_what_is_a_command(text, runs):
    assert is_command(text) is runs


@each_of(load("search"))
def test_search_finds_a_text_when_the_web_app_marks_a_match(text, query, marked):
    indexed, wanted = index_terms(text).split(), parse_query(query)

    has_terms = all(
        any(each.startswith(term.text) if term.prefix else each == term.text for each in indexed)
        for term in wanted.terms
    )
    has_literals = all(any(each in text for each in spellings) for spellings in wanted.literals)

    assert (has_terms and has_literals) == (marked != text)


@each_of(load("hidden_characters"))
def test_an_approval_spells_out_hidden_characters(text, revealed):
    codes = re.findall(r"\\u([0-9a-f]+)", spelled_out(text))

    assert [code.upper() for code in codes] == revealed


@each_of(load("setting_lines"))
def test_a_setting_as_a_line(name, value, line):
    if name.startswith("worktrees.") or name == SettingName.UNCONFINED:
        assert str(ProjectCommand(None, None, SettingName(name), value)) == line
    else:
        assert str(Loosening(SettingName(name), value)) == line


@each_of(load("channel_names"))
def test_which_names_a_channel_can_have(name, valid):
    def clean():
        return clean_name(name, noun="name", sigil="#", longest=LONGEST_NAME)

    if valid:
        assert clean() == name
    else:
        with pytest.raises(Invalid):
            clean()


@each_of(load("refusals"))
def test_a_refusal_in_each_language(code, message, chinese):
    def worded(language):
        return word_refusal(Invalid(code, message), SimpleNamespace(language=language))

    assert worded(Language.CHINESE) == chinese
    assert worded(Language.ENGLISH) == message


def test_which_runs_are_live():
    assert set(LIVE) == set(STATES["live_runs"])


def test_which_tasks_are_closed():
    assert set(CLOSED) == set(STATES["closed_tasks"])


def test_which_schedules_have_ended():
    assert set(ENDED) == set(STATES["ended_schedules"])


def test_which_wakes_an_owner_can_run_by_hand():
    message = SimpleNamespace(author_id="lin", deleted=False)

    held = {each for each in Reason if waits_for_owner(message, SimpleNamespace(reason=each))}

    assert held == set(STATES["held_wakes"])


def test_which_filter_of_a_history_shows_each_kind_of_message():
    shown_by = {kind: shown for shown, kinds in HISTORY_KINDS.items() for kind in kinds}

    assert {kind: shown_by.get(kind) for kind in MessageKind} == STATES["history_kinds"]


def test_what_the_engines_are_called():
    assert STATES["engine_names"] == ENGINE_NAMES
