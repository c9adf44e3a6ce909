"""Which program is started for a Codex, however it was installed."""

import pytest

from ally.daemon.engines.codex.program import without_node
from ally.daemon.hosting.launcher import Launcher
from tests.kit.worktrees import put

PACKAGE = "node_modules/@openai/codex"
BINARY = "-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex"


def started(folder, target, *others):
    put(folder, **dict.fromkeys([target, *others], ""))
    (link := folder / "codex").symlink_to(target)
    return str(without_node(Launcher(link, None)).program.relative_to(folder))


@pytest.mark.parametrize("binary", [PACKAGE + BINARY, f"{PACKAGE}/{PACKAGE}{BINARY}"])
def test_npms_script_gives_way_to_its_binary(tmp_path, binary):
    assert started(tmp_path, f"{PACKAGE}/bin/codex.js", binary) == binary


def test_the_script_stays_unless_it_has_exactly_one_binary(tmp_path):
    both = [PACKAGE + BINARY, PACKAGE + BINARY.replace("x64", "arm64")]

    assert started(tmp_path, f"{PACKAGE}/bin/codex.js", *both) == "codex"


def test_an_owners_own_wrapper_is_never_passed_over(tmp_path):
    assert started(tmp_path, "wrapper.sh", PACKAGE + BINARY) == "codex"
