"""The manual's recipe for an alert, as it is written, and a hook's upkeep from a terminal."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.journeys.steps import general
from tests.kit.model import say
from tests.kit.waiting import PATIENCE_SECONDS, until

pytestmark = pytest.mark.slow

MANUAL = (Path(__file__).parents[2] / "docs" / "hooks.md").read_text()
MAKE, TRY, FILTER = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
CAUSE = "Nothing rotates the log on db-1."


def shell(laptop, script):
    ally = f'ally() {{ {shlex.join(laptop.program)} "$@"; }}'
    options = {"env": laptop.environment, "timeout": PATIENCE_SECONDS, "text": True}
    return subprocess.check_output(["bash", "-ec", f"{ally}\n{script}"], **options)


def test_the_recipe_for_an_alert_reaches_the_real_codex_as_outside_text(
    laptop, model, ally, monkeypatch
):
    laptop.up()
    lin = laptop.client()
    monkeypatch.chdir(laptop.home.projects / "starter")
    ally("memory", "add", "The door code is 4417")
    model.fallback = lambda _: [say(CAUSE)]

    def results():
        return [each for each in lin.messages(general(lin).id).items if each.text == CAUSE]

    answer, url = shell(laptop, f'{MAKE}{TRY}echo; echo "$HOOK_URL"').splitlines()

    assert json.loads(answer)["outcome"] == "started"
    assert until(results, "the result")[0].hook.title == "Alerts"
    [asked] = model.requests
    brief, delivery = asked.records
    assert brief["hook"]["instructions"].startswith("Find the likely cause")
    assert delivery["outside_author"] == "Alerts"
    assert json.loads(delivery["text"])["alerts"][0]["labels"]["alertname"] == "DiskFull"
    assert "4417" not in asked.text
    assert f"completed\n  | {CAUSE}" in ally("hook", "show", "alerts").stdout

    trust_and_replay(ally, url)
    until(lambda: len(results()) == 2, "the second result")
    assert "4417" in model.requests[-1].prompt
    monkeypatch.chdir(laptop.folder)  # The commands work outside the project too.
    keep_up(ally, url)

    written = [path.read_bytes() for path in laptop.folder.rglob("*") if path.is_file()]
    assert not [each for each in written if url.rpartition("/")[2].encode() in each]
    archived = "".join(p.read_text() for p in laptop.home.projects.glob("*/memory/archive/*/*"))
    assert CAUSE in archived
    assert "DiskFull" not in archived


def post(url, **options):
    return httpx.post(url, trust_env=False, **options)


def trust_and_replay(ally, url):
    assert post(url, content='{"status": "resolved"}').json()["outcome"] == "filtered"
    short_id = ally("hook", "deliveries", "Alerts").stdout.split()[0]
    assert ally("hook", "body", "Alerts", short_id).stdout == '{"status": "resolved"}\n'
    assert "no delivery" in ally("hook", "replay", "Alerts", "nothing", code=1).stderr
    assert "trusted" in ally("hook", "edit", "Alerts", "--trust").stdout
    ally("hook", "replay", "Alerts", short_id)


def keep_up(ally, url):
    ally("hook", "edit", "Alerts", "--title", "Issues")
    assert "Where action is opened or reopened" in ally(*shlex.split(FILTER)[1:]).stdout
    assert "like alerts" in ally("hook", "edit", "Issues", "--where", "status", code=2).stderr
    assert "Where" not in ally("hook", "edit", "Issues", "--no-filter").stdout
    secret = ally("hook", "edit", "Issues", "--signature", "gitlab").stdout.strip()
    ally("hook", "pause", "Issues")
    newer = ally("hook", "rotate", "Issues").stdout.strip()
    assert (post(url).status_code, post(newer).status_code) == (404, 401)
    assert post(newer, headers={"X-Gitlab-Token": secret}).json()["outcome"] == "skipped"
    assert "unsigned" in ally("hook", "edit", "Issues", "--signature", "none").stdout
    assert "active" in ally("hook", "resume", "Issues").stdout
    ally("hook", "cancel", "Issues")
    assert json.loads(ally("hook", "list", "--json").stdout) == []
    assert "cancelled" in ally("hook", "list", "--ended").stdout
