"""The agent tools, and how far a run reaches with them."""

import base64
import json
import sqlite3
from unittest.mock import patch

import pytest

from tests.kit.api import refused
from tests.kit.machine import records

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


def test_a_repeated_call_acts_once(team):
    attempt = team.lin.wake("#general", "@scout go")

    results = [attempt.call("send_message", key="k", text="once") for _ in range(2)]

    assert results == ["Sent to #general as seq 2."] * 2
    assert team.lin.texts("#general") == ["@scout go", "once"]


def test_an_outage_during_a_call_is_for_the_daemon_to_wait_out_and_not_for_the_model(team):
    attempt = team.lin.wake("#general", "@scout go")
    outage = patch(
        "ally.server.integrations.tools.catalogue._once", side_effect=sqlite3.OperationalError
    )

    with outage, refused("store_unavailable", 503):
        attempt.call("send_message", key="k", text="once")
    attempt.call("send_message", key="k", text="once")

    assert team.lin.texts("#general") == ["@scout go", "once"]


def test_a_run_writes_in_its_own_channel_and_reads_the_public_ones_it_has_joined(team):
    joined, private = team.lin.channel("joined", team.scout), team.lin.channel("p", private=True)
    team.lin.add(private, team.scout)
    for where in (joined, private, team.lin.channel("unjoined")):
        team.lin.send(where, "notes")
    team.lin.dm(team.scout)
    attempt = team.lin.wake("#general", "@scout go")

    assert attempt.call("send_message", text="aside", target="#general:1").endswith(":1 as seq 1.")
    assert attempt.history(target="#General:1") == ["aside"]
    assert attempt.history(target="#joined") == ["notes"]
    with refused("out_of_reach"):
        attempt.call("send_message", text="hello", target="#joined")
    for target in ("#p", "#unjoined", "@lin", "#missing", "@nobody", "#general:99"):
        with refused("not_found"):
            attempt.history(target=target)


def test_in_its_owners_dm_a_run_reaches_the_agents_other_conversations(team):
    private = team.lin.channel("private", team.scout, private=True)
    team.lin.send(private, "notes")
    group = team.lin.dm(team.scout, team.omar)
    attempt = team.lin.wake(team.lin.dm(team.scout), "go")

    assert attempt.history(target="#private") == ["notes"]
    attempt.call("send_message", text="for both", target="@omar,@lin")
    assert team.omar.texts(group) == ["for both"]


def test_a_guests_dm_reaches_nothing_private(team):
    agent = team.lin.add_agent("open", visibility="public", open_to="members")
    team.lin.channel("private", agent, team.omar, private=True)
    team.lin.dm(agent)
    team.omar.send(team.omar.dm(agent), "go")
    attempt = team.lin.machine.next_attempt()

    for target in ("#private", "@lin"):
        with refused("not_found"):
            attempt.history(target=target)
    with refused("out_of_reach"):
        attempt.call("send_message", text="hello", target="#general")


def test_history_and_files_pass_the_gate(team):
    own, others = team.lin.upload("a.txt", b"mine"), team.omar.upload("b.txt", b"his")
    unsent = team.lin.upload("c.txt", b"never sent")
    team.omar.send("#general", "bystander", file_ids=[others.id])
    attempt = team.lin.wake("#general", "@scout go", file_ids=[own.id])

    history = attempt.call("read_history")

    assert [record["text"] for record in records(history)] == ["@scout go"]
    assert "Withheld from you: 1 " in history
    assert json.loads(attempt.call("read_file", file_id=own.id)) == {
        "name": "a.txt",
        "text": "mine",
    }
    for file in (others, unsent):
        with refused("not_found"):
            attempt.call("read_file", file_id=file.id)


@pytest.mark.store_matters
def test_history_pages_back(team):
    general = team.lin.conversation("#general")
    for number in range(1, 32):
        team.lin.send(general, str(number))
    attempt = team.lin.wake(general, "@scout go")

    assert "pass before=3." in attempt.call("read_history")
    assert attempt.history(before=3) == ["1", "2"]


def test_a_picture_reads_as_a_picture_and_a_binary_is_left_to_a_program(team):
    png = b"\x89PNG\r\n\x1a\n" + bytes(20)
    picture, binary = team.lin.upload("a.png", png), team.lin.upload("a.zip", b"PK\x03\x04\0\0")
    attempt = team.lin.wake("#general", "@scout read", file_ids=[picture.id, binary.id])

    assert base64.b64decode(attempt.call("read_file", file_id=picture.id).data) == png
    assert "Open it on your disk" in attempt.call("read_file", file_id=binary.id)


@pytest.mark.store_matters
def test_list_members(team):
    team.omar.add_agent("tester", description="Runs the tests")
    attempt = team.lin.wake("#general", "@scout who?")

    lin, omar, scout, tester = records(attempt.call("list_members"))

    assert (lin["person"], omar["person"], scout["state"]) == ("@lin", "@omar", "working")
    assert {"owner": "@omar", "description": "Runs the tests", "state": "offline"}.items() <= (
        tester.items()
    )


@pytest.mark.store_matters
def test_bad_calls_get_an_error_to_act_on_and_change_nothing(team):
    attempt = team.lin.wake("#general", "@scout go")

    for code, tool, arguments in [
        ("unknown_tool", "drop_tables", {}),
        ("bad_arguments", "react", {}),
        ("empty_message", "send_message", {}),
        ("bad_arguments", "send_message", {"text": "a", "author": "@lin"}),
        ("bad_arguments", "send_message", {"text": "a\0b"}),
        ("bad_arguments", "read_history", {"before": 10**30}),
        ("bad_target", "send_message", {"text": "a", "target": "general"}),
        ("empty_message", "send_message", {"text": " ", "target": "#general:1"}),
        ("message_too_long", "send_message", {"text": "x" * 70_000}),
    ]:
        with refused(code):
            attempt.call(tool, **arguments)

    assert [(each.text, each.thread) for each in team.lin.messages("#general")] == [
        ("@scout go", None)
    ]
