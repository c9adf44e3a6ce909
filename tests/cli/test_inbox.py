"""`ally today`, `ally inbox` and the list of all tasks, against a real server."""

import json
import re

import pytest

from ally.cli import main
from ally.server.core.settings import HOUR
from tests.kit.branches import commit
from tests.kit.terminal import at_terminal

QUESTION = {"id": "colour", "text": "Which colour?", "options": ["red", "blue"]}


@pytest.fixture
def ally(lins_terminal):
    """Runs `ally` as Lin, and checks its exit code."""

    def run(*arguments, code=0, **options):
        result = lins_terminal.invoke(main, arguments, catch_exceptions=False, **options)
        assert result.exit_code == code, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run


def working(team, title):
    return team.lin.task("#general", title, assignee=team.scout), team.lin.machine.next_attempt()


def printed_id(text, verb):
    return re.search(rf"ally inbox {verb} (\w+)", text)[1]


def test_today_shows_the_nights_work_and_its_cost(team, ally):
    team.lin.machine.has_repository(team.scout)
    team.lin.change(team.lin.task("#general", "Shipped"), status="done")
    _, ready = working(team, "Add coupons")
    ready.call("request_review", text="With tests")
    commit(ready, 1, "a.py")
    _, asking = working(team, "Import\x1b[2J")
    asking.spend(("claude-sonnet-4-5", 100_000, 8_000))
    asking.ask()

    shown = ally("today")

    assert "Needs you (2)\n  #general/3 Import\\u001b[2J\n    @scout asks for approval" in shown
    assert "  | make deploy" in shown
    assert "ally task merge general/2" in shown
    assert re.search(r"Running \(1\)\n.*@scout  waiting for approval  ~\$0\.42  #general/3", shown)
    assert re.search(r"Finished since .*\n.*done .*#general/1 Shipped", shown)
    assert "~$0.42, for 108,000 tokens" in shown
    assert "For #general/3 Import" in ally("approvals")


def test_only_what_a_person_is_shown_counts_as_a_look(team, ally):
    team.lin.change(team.lin.task("#general", "Shipped"), status="done")
    reader = {"ALLY_URL": team.server.url, "ALLY_TOKEN": team.lin.with_token("read").token}

    assert len(ally("today", "--json")["finished"]) == 1
    assert "Shipped" in ally("today", env=reader)
    team.server.advance(HOUR)
    assert "Shipped" in ally("today")
    assert "Shipped" in ally("today")
    team.server.advance(HOUR)
    assert "Nothing has finished since" in ally("today")

    team.lin.change(team.lin.task("#general", "Another"), status="done")
    assert "Another" in ally("today", "--clear")
    assert ally("today", "--json")["finished"] == []


def test_approvals_and_questions_are_answered(team, ally):
    machine, (_, attempt) = team.lin.machine, working(team, "Paint")
    attempt.ask()
    key = printed_id(ally("inbox"), "allow")
    assert "stays until" in ally("inbox", "done", key, code=2)
    assert "Use `allow` or `deny`" in ally("inbox", "answer", key, "yes", code=2)
    assert ally("inbox", "allow", key, "--session") == "Allowed. @scout carries on.\n"
    assert machine.expect("resolve").answer.decision == "allow_session"
    assert "Nothing that waits" in ally("inbox", "deny", key, code=2)

    attempt.ask("b", kind="question", questions=[QUESTION])
    listed = ally("inbox")
    assert "  | 2. blue" in listed
    key = printed_id(listed, "answer")
    assert "That is a question" in ally("inbox", "allow", key, code=2)
    assert "as TEXT" in ally("inbox", "answer", key, code=2)
    ally("inbox", "answer", key, "2")
    assert machine.expect("resolve").answer.answers == {"colour": "blue"}

    attempt.ask("c", kind="network", host="pypi.org:443")
    [entry] = ally("inbox", "--json")
    assert ally("inbox", "deny", entry["id"], "--json")["decision"] == "deny"


def test_a_decision_and_a_review_are_answered(team, ally):
    task, attempt = working(team, "Ship it")
    attempt.call("announce", kind="decision_request", text="Friday or Monday?")
    attempt.finish("[silent]")
    key = printed_id(ally("inbox"), "answer")
    assert "does not ask for your review" in ally("inbox", "approve", key, code=2)
    ally("inbox", "answer", key, "-", input="Monday")

    for verdict, texts in (("request-changes", ["Add a test"]), ("approve", [])):
        attempt = team.lin.machine.next_attempt()
        assert attempt.texts[-1] in ("Monday", "Add a test")
        attempt.call("request_review")
        attempt.finish("[silent]")
        ally("inbox", verdict, printed_id(ally("inbox"), verdict), *texts)

    assert team.lin.reload(task).status == "done"
    assert ally("inbox") == "Nothing waits for you.\n"


def test_a_reviewer_who_cannot_merge_is_told_how_to_approve(team, ally):
    shared = team.lin.add_agent("shared", visibility="public", open_to="members")
    team.lin.machine.has_repository(shared)
    task = team.mei.task("#general", "Coupons", assignee=shared)
    attempt = team.lin.machine.next_attempt()
    attempt.call("request_review")
    commit(attempt, 1, "a.py")
    as_mei = {"ALLY_URL": team.server.url, "ALLY_TOKEN": team.mei.token}

    team.lin.patch(f"/agents/{shared.id}", maintainer_ids=[team.mei.id])
    assert "ally task merge general/1" in ally("inbox", env=as_mei)
    team.lin.patch(f"/agents/{shared.id}", maintainer_ids=[])
    shown = ally("inbox", env=as_mei)

    assert "ally task merge" not in shown
    ally("inbox", "approve", printed_id(shown, "approve"), env=as_mei)
    assert team.lin.reload(task).status == "done"


def test_mentions_are_replied_to_and_marked_done(team, ally):
    for text in ("one", "two", "three"):
        team.omar.send("#general", f"@lin {text}")
    three, two, _ = ally("inbox", "--json")

    ally("inbox", "answer", three["id"], "On", "it")
    assert team.lin.messages("#general")[-1].refers_to_id == three["message_id"]
    ally("inbox", "done", two["id"], "000000", code=2)
    assert len(ally("inbox", "--json")) == 2
    ally("inbox", "done", two["id"])
    assert "@lin one" in ally("inbox")
    ally("inbox", "done", "--all")
    assert len(ally("inbox", "--done", "--json")) == 3


def test_tasks_are_listed_over_all_boards(team, ally):
    team.lin.change(team.lin.task("#general", "Export CSV"), status="done")
    team.lin.task(team.lin.channel("shop"), "Import", priority="high", description="The CSV")
    team.lin.task(team.lin.dm(team.omar), "Lunch", assignee=team.omar)

    def refs(*options):
        return [line.split()[0] for line in ally("task", "list", *options).splitlines()]

    assert refs("--all") == ["@omar/1", "#shop/1"]
    assert refs("--search", "csv") == ["#shop/1", "#general/1"]
    assert refs("general", "--search", "csv") == refs("--all", "--status", "done") == ["#general/1"]
    assert refs("--all", "--priority", "high") == refs("shop", "--priority", "high") == ["#shop/1"]
    assert refs("--all", "--assignee", "omar") == ["@omar/1"]
    assert "not both" in ally("task", "list", "shop", "--all", code=2)


@pytest.mark.slow
def test_setup_offers_the_daily_report_and_a_script_is_not_asked(install):
    laptop = install()
    (shop := laptop.folder / "shop").mkdir()
    (other := laptop.folder / "other").mkdir()

    with at_terminal(laptop, "setup", "--no-terminal-memory", "--project", str(shop)) as terminal:
        terminal.expect(r"Send it\? \[y/N\]")
        terminal.type("y\n")
        assert terminal.wait() == 0

    laptop.serve()
    assert "ally report on" in laptop.run("setup", cwd=other).stderr
    assert "report" not in laptop.run("setup", cwd=other).stderr
    assert re.fullmatch(r"every day at 18:00 \S+  shop\n", laptop.run("report", "list").stdout)


@pytest.mark.slow
def test_with_no_text_the_answer_is_asked_for_at_the_terminal(team, install):
    laptop, (_, attempt) = install(), working(team, "Paint")
    laptop.run("login", team.server.url, "--token", team.lin.token)
    attempt.ask(kind="question", questions=[QUESTION])
    key = printed_id(laptop.run("today").stdout, "answer")

    with at_terminal(laptop, "inbox", "answer", key) as terminal:
        terminal.expect(r"Answer \(Enter to skip\)")
        terminal.type("1\n")
        assert terminal.wait() == 0

    assert team.lin.machine.expect("resolve").answer.answers == {"colour": "red"}
