"""`ally setup` offers `memory.terminal`."""

import tomllib

import pytest

from ally.cli.terminal_memory import with_terminal_memory
from ally.daemon.projects.templates import SETTINGS
from tests.kit.terminal import at_terminal


@pytest.mark.parametrize(
    "text",
    [
        "",
        SETTINGS,
        "# Ours\nwriters = 2",
        "[memory] # Ours\nnightly = false\n[network]\nallow = []\n",
        "memory.nightly = false\n[network]\n",
        "memory = { terminal = false }\n",
    ],
)
def test_it_is_set_in_any_ally_toml_which_keeps_the_rest(text):
    changed = with_terminal_memory(text, on=True)

    assert tomllib.loads(changed)["memory"]["terminal"] is True
    assert all(line in changed for line in text.splitlines() if "terminal" not in line)
    assert tomllib.loads(with_terminal_memory(changed, on=False))["memory"]["terminal"] is False


@pytest.mark.slow
def test_a_yes_at_the_first_setup_turns_it_on_and_approves_it(install):
    laptop = install()
    laptop.serve()
    (shop := laptop.folder / "shop").mkdir()
    (other := laptop.folder / "other").mkdir()

    with at_terminal(laptop, "setup", "--project", str(shop)) as terminal:
        terminal.expect(r"Remember them\? \[y/N\]")
        terminal.type("y\n")
        terminal.expect(r"Send it\? \[y/N\]")
        terminal.type("\n")
        assert terminal.wait() == 0

    assert "Approved already\nmemory.terminal" in laptop.run("project", "trust", cwd=shop).stdout
    assert "--terminal-memory" in laptop.run("setup", cwd=other).stderr
    assert "terminal = false" in (other / "ally.toml").read_text()
