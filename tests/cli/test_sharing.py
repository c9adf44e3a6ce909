"""Sharing an agent from the command line, against a real server."""

import json

import pytest

from ally.cli import main


@pytest.fixture
def ally(lins_terminal):
    def run(line, code=0, stdin=None):
        result = lins_terminal.invoke(main, line, input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in line else result.output

    return run


def test_instructions_come_from_an_argument_or_a_file_as_windows_saves_it(team, ally):
    assert team.scout
    set_ = "agent set --agent scout --json --description Reviews --instructions"

    typed = ally(f"{set_} 'Be brief.'")
    piped = ally(f"{set_} -", stdin="请简短。".encode("utf-16"))

    assert (typed["instructions"], typed["description"]) == ("Be brief.", "Reviews")
    assert piped["instructions"] == ally("agent list --json")[0]["instructions"] == "请简短。"
    assert ally(f"{set_} ''")["instructions"] == ""


def test_a_maintainer_is_named_only_once_the_owner_has_agreed_to_what_it_grants(team, ally):
    omar, path = team.omar, f"/agents/{team.scout.id}"

    unasked = ally("agent maintainer add omar --agent scout", code=1)
    assert "merge its branches into your checkout" in unasked
    assert omar.get(path).maintainer_ids == []

    ally("agent maintainer add @omar --agent scout --yes")
    assert ally("agent maintainer list --agent scout --json") == [{"id": omar.id, "handle": "omar"}]
    ally("agent maintainer remove omar --agent scout")
    assert omar.get(path).maintainer_ids == []


def test_an_agent_joins_and_leaves_a_channel(team, ally):
    agent = team.lin.add_agent("late", to=None)

    def is_in():
        return agent.id in [
            each.id for each in team.lin.list(f"{team.lin.path('#general')}/members")
        ]

    assert "ally agent join general --agent late" in ally("send --to '#general' '@late hello'")
    ally("agent join general --agent late")
    assert is_in()
    ally("agent leave general --agent late")
    assert not is_in()


def test_anothers_agent_is_asked_only_if_it_is_open_to_members(team, ally):
    team.omar.add_agent("closed")
    team.omar.add_agent("open", visibility="public", open_to="members")

    assert "not open to members" in ally("ask --agent closed hello", code=1)
    ally("send --agent open hello")

    assert team.omar.machine.next_attempt().texts == ["hello"]


def test_a_task_takes_a_model_and_a_mode_and_gives_them_up(team, ally):
    assert team.scout
    ally("task create general Think --assignee scout --model large --mode deep")
    assert "large" in ally("task show general/1")

    ally("task update general/1 --model default")

    shown = ally("task show general/1 --json")["task"]
    assert (shown["model"], shown["mode"]) == (None, "deep")
