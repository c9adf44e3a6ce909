"""A review on an engine with no shell: the diff that it is given, and how its answer is read."""

import asyncio
import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from ally.daemon.core.errors import AttemptFailed
from ally.daemon.engines.review import parse_review
from ally.daemon.engines.review_prompt import MAX_DIFF_BYTES, review_prompt
from ally.daemon.hosting.launcher import Launcher
from ally.daemon.hosting.processes import ProcessGroup
from ally.daemon.workdirs.interface import Workdir
from ally.protocol.reviews import Finding, Review, ReviewTarget
from tests.kit.git import commit_all, git


def prompt_for(folder, guest=False, **target):
    async def build():
        processes = ProcessGroup(str(folder))
        turn = SimpleNamespace(
            workdir=Workdir(folder), rights=SimpleNamespace(guest=guest), prompt="Review this."
        )
        try:
            return await review_prompt(Launcher(Path(), processes), turn, ReviewTarget(**target))
        finally:
            await processes.end()

    return asyncio.run(build())


def test_each_target_has_its_own_diff_and_the_repository_runs_nothing(folder):
    git(folder, "init", "--quiet", "--initial-branch=main")
    (folder / "a.txt").write_text("first\n")
    (folder / ".gitattributes").write_text("*.txt diff=spy\n")
    git(folder, "add", "a.txt")
    assert "+first" in prompt_for(folder)
    commit_all(folder)
    git(folder, "switch", "--quiet", "--create", "work")
    (folder / "a.txt").write_text("second\n")
    (folder / "memory").mkdir()
    (folder / "memory" / "notes.md").write_text("the owner's secret\n")
    commit_all(folder)
    (folder / "a.txt").write_text("third\n```\n")
    (folder / "new.txt").touch()
    for setting in ("diff.external", "diff.spy.textconv", "core.fsmonitor"):
        git(folder, "config", setting, f"touch {folder}/ran #")

    uncommitted = prompt_for(folder)
    assert "-second\n+third\n+```\n````" in uncommitted
    assert "new.txt" in uncommitted
    assert "-first\n+third" in prompt_for(folder, scope="branch", ref="main")
    commit = prompt_for(folder, scope="commit", ref="HEAD")
    assert ("-first\n+second" in commit, "secret" in commit) == (True, True)
    assert "secret" not in prompt_for(folder, guest=True, scope="commit", ref="HEAD")
    assert not (folder / "ran").exists()
    with pytest.raises(AttemptFailed, match="nonesuch"):
        prompt_for(folder, scope="branch", ref="nonesuch")


def test_a_long_diff_is_cut_and_all_its_files_are_named(folder):
    with pytest.raises(AttemptFailed, match="not a git repository"):
        prompt_for(folder)
    (folder / "a.txt").write_text("line\n" * 100_000)
    (folder / "z.txt").write_text("last\n")
    commit_all(folder)

    prompt = prompt_for(folder, scope="commit", ref="HEAD")

    assert len(prompt) < MAX_DIFF_BYTES + 2000
    assert ("Cut here" in prompt, "+last" in prompt, "A\tz.txt" in prompt) == (True, False, True)


@pytest.mark.parametrize(
    ("text", "verdict", "summary"),
    [
        ("Looks fine to me.", None, "Looks fine to me."),
        ('{"verdict": "approve", "summ', None, '{"verdict": "approve", "summ'),
        ('Good.\n```json\n{"verdict": "Approved", "findings": 3}\n```', "approve", "Good."),
        (
            '{"verdict": "approve"} No: {"summary": "Bad.", "verdict": "Request changes"}',
            "request_changes",
            "Bad.",
        ),
        ('{"verdict": "maybe", "summary": "Hm.", "more": {"verdict": "approve"}}', None, "Hm."),
    ],
)
def test_an_answer_is_read_leniently_and_no_verdict_is_guessed(text, verdict, summary):
    assert parse_review(text, Path("/work")) == Review(verdict=verdict, summary=summary)


def test_no_finding_is_lost_to_its_shape():
    odd = {
        "severity": "Nit",
        "description": "A typo.\nIn a name.",
        "path": "/work/a.py",
        "line": "7",
    }
    findings = [odd, {"title": "Lines", "first_line": -1, "last_line": 4}, "Only words"]

    review = parse_review(json.dumps({"findings": findings}), Path("/work"))

    assert review.findings == [
        Finding(
            severity="low",
            title="A typo.",
            body=odd["description"],
            file="a.py",
            first_line=7,
            last_line=7,
        ),
        Finding(severity="medium", title="Lines"),
        Finding(severity="medium", title="Only words"),
    ]
