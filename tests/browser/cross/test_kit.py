"""The stories here run on the device that they name, and notice what should fail them."""

import pytest

from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.extra]

# By the page's own script, since a browser hides the errors of one that its driver runs.
MISBEHAVE = """setTimeout(targets.find);
    setTimeout(targets.aim);
    document.head.append(Object.assign(document.createElement("script"), { text: "1" }));
    document.querySelector("h1").parentElement.style.minWidth = "2000px";"""


def test_the_device_is_as_named_and_faults_are_noticed(lin, browse, device):
    visitor = browse(lin, "/people")
    visitor.sees("In this workspace")
    assert visitor.browser.run("return innerWidth") == device.width
    assert visitor.browser.run("return matchMedia('(pointer: coarse)').matches") == device.touch

    visitor.browser.run(MISBEHAVE)

    with pytest.raises(AssertionError, match="On the screen with"):
        visitor.sees("In this workspace")
    until(lambda: len(visitor.faults()) == 3, "three faults")
    visitor.reload()
    kinds = sorted(fault.split()[0] for fault in visitor.faults())
    assert kinds == ["Blocked:", "Uncaught:", "Unhandled:"]
    visitor.browser.run("sessionStorage.clear()")
