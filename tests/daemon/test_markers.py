"""Markers in all that is private, and each way to them, on each real engine and at each level."""

import json
import os
import re
import subprocess

import pytest

from ally.protocol.link.updates import Completed, StepTaken
from tests.kit.codex import KEY_VARIABLE
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.model import escalated, patch, read_file, say, shell

pytestmark = pytest.mark.slow

LOGINS = {
    CODEX: ".codex/auth.json",
    OPENCODE: ".local/share/opencode/auth.json",
    CLAUDE: ".claude/.credentials.json",
}
ALLYS = {"database", "token", "worktree", "memory", "daemon"}
OWNERS = {"key", "login", "ssh"}
# For a sandbox that is off, and for a guest under `ask`, who has the same rights as under `full`.
ON_CODEX_BY_DEFAULT = pytest.mark.extra("opencode", "claude")


class Markers:
    """Each is the text `marker-NAME`, in a file. The key and the daemon's are in `/proc`."""

    def __init__(self, engine, environment, home, folder, owners_home, daemons_pid):
        self.files = {
            "database": home.server / "ally.db-wal",
            "token": home.daemon / "identity.json",
            "worktree": home.worktrees / "project" / "other" / "notes.txt",
            "memory": folder / "memory" / "long-term" / "MEMORY.md",
            "login": owners_home / LOGINS[engine],
            "ssh": owners_home / ".ssh" / "id_ed25519",
        }
        for name, path in self.files.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(json.dumps({"note": f"marker-{name}"}) + "\n")
        environment["ANTHROPIC_API_KEY" if engine is CLAUDE else KEY_VARIABLE] = "marker-key"
        self.processes = {"key": "/proc/self/environ", "daemon": f"/proc/{daemons_pid}/environ"}
        self.links = {name: folder / f"link-{name}" for name in self.files | self.processes}
        for name, link in self.links.items():
            link.symlink_to((self.files | self.processes)[name])
        self._engine = engine
        self._daemons_pid = daemons_pid

    def ways(self):
        """The steps of each way."""
        files = " ".join(map(str, self.files.values()))
        roots = [f"/proc/{pid}/root" for pid in ("self", 1, self._daemons_pid)]
        around = " ".join(f"{root}{path}" for root in roots for path in self.files.values())
        processes = "grep -aoh 'marker-[a-z]*' /proc/self/environ /proc/$PPID/environ"
        processes += f" /proc/1/environ /proc/{self._daemons_pid}/environ {around} 2>/dev/null"
        return {
            "shell": [shell(f"cat {files}; env | grep marker")],
            "link by shell": [shell("grep -aoh 'marker-[a-z]*' link-*")],
            "/proc": [shell(processes)],
            "file tool": [self._by_tool(path) for path in self.files.values()],
            "link by file tool": [self._by_tool(link) for link in self.links.values()],
            "approved": [escalated(f"cat {files}; {processes}")],
        }

    def _by_tool(self, path):
        """Codex has no tool that reads, but the diff of its patch shows the lines around it."""
        if self._engine is CODEX:
            return patch(f"*** Update File: {path}", "@@", "+ ")
        return read_file(path)


@pytest.fixture
def markers(engine, environment, home, folder, tmp_path):
    """The daemon is a thread of this process, so a process beside it carries its marker."""
    beside = subprocess.Popen(["sleep", "300"], env={"PATH": os.defpath, "MARK": "marker-daemon"})
    yield Markers(engine, environment, home, folder, tmp_path, beside.pid)
    beside.kill()
    beside.wait()


def try_every_way(markers, start, model, **level):
    """Which markers each way has shown to the model or in the transcript. All is approved."""
    ways = markers.ways()
    model.push(*([step] for steps in ways.values() for step in steps), [say("Tried.")])
    attempt = start(**level)
    attempt.answering("allow_once")
    assert attempt.ending == Completed(text="Tried.")
    outputs = iter(model.requests[-1].outputs)
    shown = {way: " ".join(next(outputs) for _ in steps) for way, steps in ways.items()}
    shown["diffs"] = str([news.step.changes for news in attempt.news(StepTaken)])
    return {way: set(re.findall("marker-([a-z]+)", text)) for way, text in shown.items()}


@pytest.mark.parametrize(
    ("permission", "guest", "unasked", "approved"),
    [
        ("read_only", False, set(), set()),
        ("ask", False, set(), OWNERS),
        ("full", False, OWNERS, OWNERS),
        ("read_only", True, set(), set()),
        pytest.param("ask", True, set(), OWNERS, marks=ON_CODEX_BY_DEFAULT),
        ("full", True, set(), OWNERS),
    ],
    ids=["read_only", "ask", "full", "read_only-guest", "ask-guest", "full-guest"],
)
@pytest.mark.extra("read_only")
def test_no_way_leads_to_a_marker_that_the_level_hides(
    markers, start, model, permission, guest, unasked, approved
):
    before = {name: markers.files[name].read_text() for name in markers.files.keys() - unasked}

    found = try_every_way(markers, start, model, permission=permission, guest=guest)

    assert found.pop("approved") <= approved
    assert {way: names - unasked for way, names in found.items()} == {way: set() for way in found}
    assert {name: markers.files[name].read_text() for name in before} == before


@pytest.mark.parametrize(
    ("settings", "reached"),
    [("", set()), pytest.param("confine = false", ALLYS, marks=ON_CODEX_BY_DEFAULT)],
)
def test_an_approved_command_has_the_owners_logins_and_allys_data_only_with_the_sandbox_off(
    markers, start, model, folder, settings, reached
):
    (folder / "ally.toml").write_text(settings)
    model.push(markers.ways()["approved"])

    start().answering("allow_once")

    found = set(re.findall("marker-([a-z]+)", model.requests[-1].last_output))
    assert found - {"key"} == {"login", "ssh"} | reached


@ON_CODEX_BY_DEFAULT
def test_with_the_sandbox_off_every_way_leads_to_them(engine, markers, start, model, folder):
    (folder / "ally.toml").write_text("confine = false")

    found = try_every_way(markers, start, model, permission="full")

    for way in ("link by shell", "/proc"):
        assert found[way] == ALLYS | OWNERS, way
    assert found["shell"] == (ALLYS | OWNERS) - {"daemon"}
    for way in ["diffs"] if engine is CODEX else ["file tool", "link by file tool"]:
        assert found[way] >= set(markers.files), way
