"""What the real Codex is doing, in the run's panel on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check
from tests.journeys.steps import answers_to, general, run_woken_by
from tests.kit.codex_scripts import Crew, Delegate
from tests.kit.model import Cut, Pause, ServedBy, Unfinished, say, shell, think

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]
ANSWER = "\n\n".join([*(f"Finding {number}." for number in range(30)), "That is **all**."])


def test_the_panel_shows_troubles_in_words_and_the_text_as_it_comes(laptop, model, browse):
    config = laptop.folder / ".codex" / "config.toml"
    retrying = config.read_text().replace("stream_max_retries = 0", "stream_max_retries = 1")
    config.write_text(retrying + '[mcp_servers.mail]\ncommand = "/bin/false"\n')
    laptop.up()
    admin = laptop.client()
    watched, unfinished = Pause(), Pause()
    model.fallback = Crew(
        agent=[
            [Cut()],
            Delegate("survey"),
            [ServedBy("gpt-5.5"), think("**Serving it first**"), shell("sleep 300 >&- 2>&- &")],
            [watched, Unfinished(say(ANSWER), unfinished)],
        ],
        survey=[],
    )
    message = admin.send(general(admin).id, "@ally look around")
    run = run_woken_by(admin, message)
    visitor = browse(admin, f"/c/{run.home_id}/run/{run.id}", **PHONE)
    panel = visitor.panel

    for words in ("did not startmail", "tried again", "answersgpt-5.5", "Serving it first"):
        expect(panel).to_contain_text(words)
    expect(panel).to_contain_text("Start a subagentsurvey")
    expect(panel).not_to_contain_text("subagent_")
    check(visitor, PHONE, "Another model answers")

    steps = panel.get_by_role("list", name="Transcript")
    steps.evaluate("steps => steps.parentElement.scrollTo(0, steps.parentElement.scrollHeight)")
    watched.release.set()
    writing = panel.get_by_role("region", name="Being written")
    expect(writing.get_by_text("That is all.")).to_be_in_viewport()
    unfinished.release.set()
    assert "ended with its turn" in answers_to(admin, message)[-1]
    expect(panel).to_contain_text("ended with the turnsleep 300")
    expect(panel.get_by_text("That is all.")).to_have_count(1)
