"""The manual's CI job, run as it is printed, by a runner that has only two variables."""

import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from ally.protocol.conversations import Conversation, NewChannel, NewMembership
from tests.journeys.steps import runs
from tests.kit.model import say
from tests.kit.processes import ALLY
from tests.kit.waiting import PATIENCE_SECONDS

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs/automation.md").read_text()
TOKEN_COMMANDS, JOB = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)


def write_program(path, script):
    path.write_text(f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)


def test_a_job_asks_why_the_tests_fail_and_opens_a_task(laptop, model, ally, tmp_path):
    laptop.up()
    admin = laptop.client()
    builds = admin.request("POST", "/channels", NewChannel(name="builds"), returns=Conversation)
    agent = NewMembership(member_id=admin.agents()[0].id)
    admin.request("POST", f"/conversations/{builds.id}/members", agent)
    token = ally(*shlex.split(TOKEN_COMMANDS.splitlines()[0])[1:]).stdout.strip()
    home, checkout = tmp_path / "runner", tmp_path / "checkout"
    home.mkdir(mode=0o555)
    checkout.mkdir()
    (checkout / "ally.toml").touch()
    write_program(checkout / "ally", f'exec {shlex.join(map(str, ALLY))} "$@"')

    def job(tests):
        write_program(checkout / "run-tests", tests)
        variables = {"ALLY_URL": laptop.url, "ALLY_TOKEN": token}
        return subprocess.run(
            ["/bin/sh", "-ec", JOB],
            env={"PATH": f"{checkout}:{os.defpath}", "HOME": str(home), **variables},
            cwd=checkout,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE_SECONDS,
            start_new_session=True,
        )

    model.push([say("A fixture is missing.")])
    red, green = job("echo no fixture; exit 1"), job("true")

    assert (red.returncode, green.returncode) == (1, 0), red.stderr + green.stderr
    assert "A fixture is missing." in ally("task", "show", "builds/1").stdout
    assert admin.messages(builds.id).items[-1].text == "The tests pass."
    prompt = model.requests[-1].prompt
    assert '"outside_author": "CI"' in prompt
    assert "tests.log" in prompt
    [run] = runs(admin)
    assert (run.guest, run.trusted) == (True, False)
    assert list(home.iterdir()) == []
