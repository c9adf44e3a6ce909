"""What each real engine is given in a task's worktree, and what its reviewer can do."""

import json

import pytest

from ally.protocol.link.updates import Committed, Completed
from ally.protocol.reviews import BRANCH_DIFF, ReviewTarget
from tests.kit.model import say, shell
from tests.kit.repository import Repository

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

SKILL = "---\nname: skill-words\ndescription: A way.\n---\nBoil it.\n"
# For each engine, what it reads that git does not track.
INSTRUCTIONS = {
    "codex": {"AGENTS.override.md": "shared-words", ".agents/skills/skill-words/SKILL.md": SKILL},
    "opencode": {"AGENTS.md": "shared-words", ".opencode/skills/skill-words/SKILL.md": SKILL},
    "claude": {
        "CLAUDE.md": "shared-words @docs/more.md",
        "docs/more.md": "imported-words",
        "CLAUDE.local.md": "private-words",
        ".claude/rules/tone.md": "rule-words",
        ".claude/skills/skill-words/SKILL.md": SKILL,
        "../CLAUDE.md": "above-words",
    },
}


@pytest.fixture
def shop(engine, home, server, daemon, tmp_path):
    repository = Repository(home, server, tmp_path / "code/shop")
    daemon.start()
    return repository


@pytest.mark.extra("opencode")
def test_instructions_that_git_ignores_reach_a_task(shop, engine, model):
    shop.commit({"AGENTS.md": "tracked"} if engine.name == "codex" else {"hours": ""})
    shop.write({**INSTRUCTIONS[engine.name], ".git/info/exclude": "*.md", ".env": "copied-words"})
    shop.configure(check="make test", copy=[".env"], setup="echo >> menu")
    work = shop.task()

    assert work.finish(work.start(engine=engine.name)) == Completed(text="ok")

    sent = json.dumps(model.requests[-1].body)
    more = ["imported", "private", "rule", "above"] if engine.name == "claude" else []
    assert [each for each in ["shared", "skill", *more] if f"{each}-words" not in sent] == []
    assert sent.count("shared-words") == 1
    named = ["goes into main", "make test", "`update_branch`", "`commit_message`", "deliver them"]
    assert [each for each in named if each not in sent] == []
    assert work.changed == []

    model.push([shell("cat .env CLAUDE.local.md menu")])
    assert work.finish(work.start(engine=engine.name, guest=True)) == Completed(text="ok")

    sent = json.dumps(model.requests[-1].body)
    assert "shared-words" in sent
    assert "tea" in model.requests[-1].last_output
    assert [each for each in ["private", "above", "copied"] if f"{each}-words" in sent] == []


def review(shop, server, engine, model, **changes):
    """Have a task's commit reviewed by a model that runs its tests. Return what those printed."""
    work = shop.task().prepare()
    shop.git("switch", "--quiet", "--detach")
    shop.commit({"tests": 'cat menu made.local; touch built "$1/escaped"; ls built'})
    reviewed = work.source().model_copy(update={"head": shop.git("rev-parse", "HEAD")})
    shop.git("switch", "--quiet", "main")
    model.push([shell(f"sh tests {shop.folder}")], [say("It works.")])
    target = {"review": ReviewTarget(scope="task", ref="7"), "reviewed": reviewed}

    attempt = server.start(
        BRANCH_DIFF, workdir=work.selector, engine=engine.name, **target, **changes
    )

    assert attempt.answering("deny") == []
    assert attempt.ending.review.summary == "It works."
    assert attempt.news(Committed) == []
    assert not (shop.folder / "escaped").exists()
    assert not work.root.exists()
    return model.requests[-1].last_output


def test_a_reviewer_runs_the_tests_in_a_checkout_of_its_own(shop, server, engine, model, home):
    teardown = 'ls built > "$XDG_CACHE_HOME/torn-down"'
    shop.configure(setup="echo ready > made.local", check="sh tests", teardown=teardown)

    printed = review(shop, server, engine, model, permission="full")

    assert "tea" in printed
    assert "ready" in printed
    assert "The project's check is: sh tests" in "".join(model.requests[-1].texts("user"))
    assert (home.caches / "shop/work/torn-down").read_text() == "built\n"
    assert list(home.runs.iterdir()) == []


@pytest.mark.extra
@pytest.mark.parametrize("limit", [{"permission": "read_only"}, {"guest": True}], ids=str)
def test_a_reviewer_that_may_not_write_only_reads(shop, server, engine, model, limit):
    shop.configure(setup="echo ready > made.local")

    printed = review(shop, server, engine, model, **limit)

    assert "tea" in printed
    assert "ready" not in printed
    assert "cannot touch 'built'" in printed
