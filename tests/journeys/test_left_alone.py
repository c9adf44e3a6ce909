"""The main job with default settings, on each real engine: install, edit, test and reply."""

import sys
from pathlib import Path

import pytest

from ally.protocol.agents import Agent, NewAgent
from ally.protocol.base import Page
from ally.protocol.conversations import NewMembership
from ally.protocol.machines import Machine
from ally.protocol.runs import Answer, Approval
from tests.journeys.steps import answers_to, general
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.model import add_file, say, shell
from tests.kit.package_index import PackageIndex
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

TEST = """\
import unittest

import greeting


class Greeting(unittest.TestCase):
    def test_word(self):
        self.assertEqual(greeting.WORD, "hello")
"""


@pytest.mark.parametrize("engine", [CODEX, OPENCODE, CLAUDE], ids=lambda engine: engine.name)
@pytest.mark.extra("opencode", "claude")
def test_a_mention_installs_edits_and_tests_with_one_approval_and_then_none(
    install, model, tmp_path, engine
):
    environment = engine.environment(tmp_path / "laptop", model)
    environment["PATH"] = f"{Path(sys.executable).parent}:{environment['PATH']}"
    laptop = install("laptop", environment)
    up, lin = laptop.up(), laptop.client()
    [machine] = lin.request("GET", "/machines", returns=Page[Machine]).items
    new = NewAgent(handle="builder", machine_id=machine.id, engine=engine.name)
    agent = lin.request("POST", "/agents", new, returns=Agent)
    members = f"/conversations/{general(lin).id}/members"
    lin.request("POST", members, NewMembership(member_id=agent.id))
    folder = laptop.home.projects / agent.project_id

    def waiting():
        return lin.request("GET", "/approvals", returns=Page[Approval]).items

    def mention(name):
        model.push(
            [shell(f"pip install --target {name} --index-url {index.url}/simple greeting")],
            [add_file(folder / name / "test_greeting.py", TEST)],
            [shell(f"python -m unittest discover -s {name}")],
            [shell(f"curl --silent {laptop.url}/api/v1/server; cat /proc/{up.pid}/cmdline")],
            lambda request: [
                say("The tests pass." if "OK" in request.outputs[2] else "They fail.")
            ],
        )
        return lin.send(general(lin).id, "@builder add the greeting and test it")

    with PackageIndex() as index:
        first = mention("first")
        [asked] = until(waiting, "the approval")
        assert asked.request.host == f"localhost:{index.port}"
        lin.request("POST", f"/approvals/{asked.id}/answer", Answer(decision="allow_project"))
        assert answers_to(lin, first) == ["The tests pass."]

        assert answers_to(lin, mention("second")) == ["The tests pass."]

    assert (folder / "second" / "greeting.py").exists()
    assert "version" not in model.requests[-1].last_output
    assert "No such file" in model.requests[-1].last_output
