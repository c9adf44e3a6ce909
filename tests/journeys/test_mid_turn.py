"""The real Codex speaks in mid-turn, and `ally ask` shows what it is doing."""

import pytest

from tests.journeys.steps import runs
from tests.kit.model import Cut, call, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

QUESTION = "Staging or production?"


def test_a_question_in_passing_is_posted_and_its_answer_wakes_the_model(laptop, model):
    config = laptop.folder / ".codex" / "config.toml"
    config.write_text(
        config.read_text().replace("stream_max_retries = 0", "stream_max_retries = 1")
    )
    laptop.up()
    admin = laptop.client()
    dm = admin.open_dm(admin.agents()[0].id)

    def chat():
        return [message.text for message in admin.messages(dm.id).items]

    def answered_meanwhile(request):
        until(lambda: QUESTION in chat(), "the question")
        admin.send(dm.id, "staging")
        return [call("sleep", "clock", duration_ms=600_000)]

    model.push(
        [Cut()],
        [call("send_message_to_user_async", message=QUESTION)],
        answered_meanwhile,
        [say("[silent]")],
    )

    asked = laptop.run("ask", "deploy")

    assert asked.stdout == f"{QUESTION}\n"
    assert asked.stderr.startswith("A request to the model failed, and is tried again. Reconn")
    assert chat() == ["deploy", QUESTION, "staging"]
    assert "staging" in model.requests[-1].prompt
    assert [run.state for run in runs(admin)] == ["completed", "completed"]
    assert len(model.requests) == 4
