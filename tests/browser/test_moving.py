"""An owner moves their agent in the web app."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import DEVICES, check
from tests.journeys.steps import answers_to
from tests.kit.model import say, shell

pytestmark = pytest.mark.slow

PHONE = DEVICES["phone"]


def test_an_agent_is_moved_to_another_project_and_works_there(laptop, model, browse):
    laptop.up()
    lin = laptop.client()
    (shop := laptop.folder / "shop").mkdir()
    laptop.run("project", "add", shop)
    visitor = browse(lin, "/agents", **PHONE)
    check(visitor, PHONE, "@ally")

    visitor.choose_for_agent("ally", "Move")
    dialog = visitor.page.get_by_role("dialog")
    dialog.get_by_label("Project").select_option(label="shop")
    check(visitor, PHONE, "It keeps its handle")
    dialog.get_by_role("button", name="Move").click()
    expect(dialog).to_be_hidden()

    model.push([shell("pwd")], lambda request: [say(request.last_output)])
    [answer] = answers_to(lin, lin.send(lin.open_dm(lin.agents()[0].id).id, "Where are you?"))
    assert str(shop) in answer
