"""Writing to an agent in the browser starts its engine, before anything is sent."""

import pytest
from playwright.sync_api import expect

from tests.kit.daemon import processes_in
from tests.kit.model import Pause, say
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def test_the_engine_that_starts_during_typing_answers_the_message(laptop, model, visit):
    visitor = visit(laptop.up().link)
    visitor.button("Skip for now").click()
    [project] = laptop.home.projects.iterdir()
    told = []
    visitor.page.on("request", lambda each: each.url.endswith("/typing") and told.append(each))

    visitor.composer.press_sequentially("Good morning, @ally ")

    waiting = until(lambda: set(processes_in(project)), "an engine")
    visitor.composer.press_sequentially("could you tell me what this project is for?")
    assert model.requests == []
    model.push([pause := Pause(), say("It greets people.")])
    visitor.composer.press("Enter")
    until(pause.reached.is_set, "the model to be asked")
    assert waiting & set(processes_in(project))
    pause.release.set()
    expect(visitor.message("It greets people.")).to_be_visible()
    assert [each.post_data_json["text"] for each in told].count("@ally") == 1
    until(lambda: not any(each.is_running() for each in waiting), "that engine to exit")
    until(lambda: processes_in(project), "another for the follow-up")
