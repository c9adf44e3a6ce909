"""What only GitHub does, and what polling it costs, on the fake."""

import pytest
from jsonschema import ValidationError

from ally.daemon.forges.interface import Fault
from ally.protocol.forge_items import Account
from ally.protocol.forges import ForgeCheckState, PullState, PullVerdict
from tests.kit.forge_base import proposed
from tests.kit.forge_client import failure
from tests.kit.git import git
from tests.kit.github import schemas

pytestmark = pytest.mark.slow


def checks_of(client, number):
    return [(each.name, each.state, each.log) for each in client.pull(number).checks]


def test_an_hour_of_twenty_pull_requests_costs_under_a_tenth_of_the_limit(github, client_of):
    client, server, numbers = client_of(github), github.server, []
    head = github.owner.push("first", {"cart.py": "one\n"})
    for each in range(20):
        git(github.state.folder, "branch", f"ally/{each}", head)
        github.state.read_branches()
        numbers.append(number := github.owner.open_pull(f"ally/{each}"))
        github.maintainer.review(number, "Two things.", "changes", [("cart.py", 1, "This.")] * 2)
        github.stranger.comment(number, "Nice.")
        github.bot.comment(number, "Coverage fell.")
        github.maintainer.label(github.stranger.open_issue("Another thing"), "ally")
    github.maintainer.set_status(head, "tests", "failure", "expected 3")
    github.maintainer.set_status(head, "lint", "success")

    def cost_of_a_poll():
        server.used.clear()
        server.requests.clear()
        assert [len(each.comments) for each in client.read_pulls(numbers)] == [4] * 20
        assert len(client.labelled_issues("ally")) == 20
        return {"points": server.points, "rest": server.rest_requests, "sent": len(server.requests)}

    first, again = cost_of_a_poll(), cost_of_a_poll()
    client_of.clock.ahead += 5 * 60
    every_fifth = cost_of_a_poll()

    assert first == {"points": 6, "rest": 4, "sent": 7}  # Three permissions and a log.
    assert again == {"points": 6, "rest": 0, "sent": 3}
    assert every_fifth == {"points": 6, "rest": 0, "sent": 6}
    hour = [first, *[every_fifth] * 11, *[again] * 48]
    assert sum(each["points"] for each in hour) < 500
    assert sum(each["sent"] for each in hour) < 500


def test_nothing_is_lost_past_a_page_of_a_hundred(github, client_of):
    client, (number, head) = client_of(github), proposed(github)
    issue, texts = github.owner.open_issue("Long"), [str(each) for each in range(101)]
    for text in texts:
        github.maintainer.add_check(head, text, "success")
        github.maintainer.comment(number, text)
        github.maintainer.comment(issue, text)
        github.maintainer.review(number, text, lines=[("cart.py", 1, text)])
        github.owner.label(issue, "ally")
        github.owner.label(github.owner.open_issue(text), "ally")
    github.maintainer.label(issue, "Ally")
    last = github.state.issues[number].threads[-1].comments
    last += [github.state.line_comment(last[0].review, "reply") for _ in range(51)]

    pull, issues = client.pull(number), client.labelled_issues("ally")

    assert [each.name for each in pull.checks] == texts
    assert [each.text for each in pull.reviews] == texts
    assert [each.text for each in pull.comments if not each.path] == texts
    assert [each.text for each in pull.comments if each.path] == texts + ["reply"] * 51
    assert len(issues) == 102
    assert [each.text for each in issues[0].comments] == texts
    assert issues[0].labelled_by.login == "maintainer"


def test_bots_ghosts_and_what_has_lapsed(github, client_of):
    client, (number, _) = client_of(github), proposed(github)
    github.account("maintainer[bot]").comment(number, "I am not the maintainer.")
    github.account(None).comment(number, "Half a \0 thought")
    github.maintainer.review(number, "Fine.", "approve", [("cart.py", 2, "This.")])
    stored = github.state.issues[number]
    stored.reviews[0].state = "DISMISSED"
    stored.threads[0].outdated = stored.computing = True

    pull = client.pull(number)

    assert pull.comments[0].author == Account(login="maintainer[bot]", bot=True)
    assert pull.comments[1].author == Account(login="ghost")
    assert pull.comments[2].line == 2
    assert pull.reviews[0].verdict == PullVerdict.COMMENTED
    assert pull.conflicts is None

    stored.threads.clear()
    client.comment(number, "Done.", pull.comments[2])
    assert github.pull(number).comments[-1].text.startswith("Done.\n\nIn answer to ")


def test_a_permission_is_asked_again_after_some_minutes(github, client_of):
    client, number = client_of(github), github.maintainer.open_issue("The cart is off")
    assert client.read_issue(number).author.can_write

    github.state.writers.remove("maintainer")
    client_of.clock.ahead += 5 * 60

    assert not client.read_issue(number).author.can_write


def test_an_owner_who_may_not_ask_learns_of_writers_from_their_reviews(github, client_of):
    upstream = github.another("company", writers=["maintainer"])
    upstream.maintainer.push("cart", {"cart.py": "one\n"})
    number = upstream.account("company").open_pull("cart")
    upstream.maintainer.review(number, "This.")
    upstream.stranger.review(number, "That.")

    reviews = client_of(upstream).pull(number).reviews

    assert [each.author.can_write for each in reviews] == [True, False]


@pytest.mark.parametrize("fine_grained", [False, True], ids=["rollup", "fine-grained"])
def test_each_check_counts_once_for_each_workflow(github, client_of, fine_grained):
    client, (number, head), add = client_of(github), proposed(github), github.bot.add_check
    github.server.fine_grained = fine_grained
    assert checks_of(client, number) == []

    add(head, "tests", "failure", "An earlier try.")
    add(head, "tests", "success")
    add(head, "tests", "timed_out", "Too slow.", workflow="Nightly")
    add(head, "docs", "cancelled", workflow="Docs")
    add(head, "deploy", "error", summary="No room.", app=None)
    add(github.head("main"), "deploy", "failure", app=None)

    assert checks_of(client, number) == [
        ("tests", ForgeCheckState.PASSED, ""),
        ("tests", ForgeCheckState.FAILED, "Too slow."),
        ("docs", ForgeCheckState.CANCELLED, ""),
        ("deploy", ForgeCheckState.FAILED, "No room."),
    ]
    assert [each.name for each in client.pull(number).checks if each.fails_on_base] == ["deploy"]


def test_a_check_with_no_log_gives_its_summary(github, client_of):
    client, (number, head) = client_of(github), proposed(github)
    github.bot.add_check(head, "expired", "failure", None, "Two failed.")
    github.bot.add_check(head, "elsewhere", "failure", None, "Three failed.", app="other-ci")

    assert [log for *_, log in checks_of(client, number)] == ["Two failed.", "Three failed."]


def test_a_merge_keeps_to_the_rules_the_queue_and_the_usual_method(github, client_of):
    client, (number, head) = client_of(github), proposed(github)
    repo, stored = github.state, github.state.issues[number]

    stored.blocked = True  # The owner is an administrator, whom GitHub would let past.
    assert "rules are not met" in str(failure(client.merge, number, head))

    stored.blocked, repo.has_merge_queue = False, True
    assert failure(client.merge, number, "0" * 40).fault == Fault.REFUSED
    client.merge(number, head)
    assert stored.queued
    assert client.pull(number).state == PullState.OPEN

    repo.has_merge_queue, repo.merge_method = False, "squash"
    client.merge(number, head)
    assert git(repo.folder, "log", "--format=%s", "main") == "A change (#1)\nInitial commit"


def test_polling_stops_at_a_quarter_of_the_limit_for_all_repositories_together(github, client_of):
    one, other, server = client_of(github), client_of(github.another()), github.server
    number = github.owner.open_issue("The cart is off")
    server.limit = 40
    one.read_pulls(range(2, 22))
    other.read_pulls(range(2, 22))
    one.read_pulls(range(2, 22))
    assert server.points == 12

    refused = failure(other.labelled_issues, "ally")
    assert refused.fault == Fault.RATE_LIMIT
    assert refused.wait_seconds == pytest.approx(3600, abs=120)
    assert "when the limit resets" in str(refused)
    assert server.points == 12
    one.comment(number, "This is not polling.", None)

    client_of.clock.ahead += refused.wait_seconds
    server.used.clear()
    assert other.labelled_issues("ally") == []


@pytest.mark.parametrize("used", [4600, 5000])
def test_polling_stops_when_other_tools_have_left_little(github, client_of, used):
    client = client_of(github)
    github.server.used["graphql"] = used

    refused = failure(lambda: [client.labelled_issues("ally") for _ in range(2)])

    assert refused.fault == Fault.RATE_LIMIT
    assert refused.wait_seconds == pytest.approx(3600, abs=120)
    assert len(github.server.requests) == 1


def test_the_token_comes_from_gh_and_is_read_again_once_refused(github, client_of, tmp_path):
    host = github.url.removeprefix("http://")
    client, stored = client_of.to("github", github.url, github.name), tmp_path / "stored"
    assert "Install gh" in str(failure(client.login))

    script = f'#!/bin/sh\necho "$@" >> {tmp_path}/calls\nexec /bin/cat {stored}\n'
    (tmp_path / "gh").write_text(script)
    (tmp_path / "gh").chmod(0o700)
    assert f"Run `gh auth login --hostname {host}`" in str(failure(client.login))

    for _ in range(2):
        github.renew_token()
        stored.write_text(f"{github.token}\n")
        assert [client.login(), client.login()] == ["owner", "owner"]
    assert (tmp_path / "calls").read_text() == f"auth token --hostname {host}\n" * 3


def test_the_fake_refuses_what_the_schemas_do_not_have():
    merge = schemas.Operation("PUT", "/repos/{owner}/{repo}/pulls/{pull_number}/merge")
    merge.check_request({}, {"merge_method": "squash"})

    with pytest.raises(KeyError, match="method"):
        merge.check_request({}, {"method": "squash"})
    with pytest.raises(ValidationError, match="fold"):
        merge.check_request({}, {"merge_method": "fold"})
    with pytest.raises(ValidationError, match="not of type 'boolean'"):
        merge.answer(200, {"merged": "yes"})
    with pytest.raises(AssertionError, match="Cannot query field 'nickname'"):
        schemas.parsed("{ viewer { nickname } }")


def test_the_fake_counts_points_by_the_lists_that_a_query_could_return():
    comments = "comments(first: 100) { totalCount }"
    pulls = f"pullRequests(first: 40) {{ nodes {{ {comments} }} }}"
    query = f"{{ viewer {{ repositories(first: 30) {{ nodes {{ {pulls} }} }} }} }}"

    assert schemas.points(schemas.parsed(query)) == round((1 + 30 + 30 * 40) / 100)
