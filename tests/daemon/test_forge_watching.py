"""The daemon follows what the server names, does what it wishes, and repeats nothing."""

import pytest

from ally.protocol.link.forges import IssueSeen, PullSeen, WatchPulls
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

REPLY = {"id": "rep_1", "agent": "cook", "text": "/deploy is not for me", "comment_id": None}


@pytest.fixture
def clone(clone_of, forge):
    return clone_of(forge)


def open_pull(forge, branch="fix"):
    head = forge.owner.push(branch, {branch: "coffee\n"})
    return forge.owner.open_pull(branch, "Coffee", ""), head


def test_a_conflict_is_confirmed_with_git_and_its_files_are_named(clone, forge):
    number, _ = open_pull(forge)
    clone.watch(number)
    assert clone.seen().pull.conflicting_files == []

    forge.maintainer.push("main", {"fix": "tea\n"})

    assert clone.seen(lambda news: news.pull.conflicts).pull.conflicting_files == ["fix"]


def test_a_reply_is_posted_once_though_the_daemon_restarts_before_the_server_hears(
    clone, forge, daemon, server
):
    number, _ = open_pull(forge)
    clone.watch(number, replies=[REPLY])
    clone.seen(lambda news: news.pull.comments)
    daemon.stop()
    server.frames.clear()

    daemon.start()
    clone.watch(number, replies=[REPLY], retry=True)
    until(lambda: len(server.heard(PullSeen)) > 1, "two more polls")

    [comment] = forge.pull(number).comments
    assert "\n /deploy" in comment.text


def test_the_machine_merges_only_with_its_owners_approval_of_the_setting(clone_of, github, server):
    clone, (number, head) = clone_of(github), open_pull(github)
    github.maintainer.set_status(head, "tests", "success", "")
    github.maintainer.approve(number)
    clone.propose(
        {"forge": {"kind": "github", "url": github.url, "auto_merge": True, "poll_seconds": 0.1}}
    )

    clone.watch(number, merge_at=head, retry=True)
    until(lambda: len(server.heard(PullSeen)) > 2, "three polls")
    assert github.pull(number).state == "open"

    clone.choose(auto_merge=True)
    assert clone.seen(lambda news: news.pull.state == "merged")


def test_a_push_that_came_after_the_merge_does_not_count_as_merged(clone, forge):
    work = clone.task().edit(menu="tea\n")
    number = work.push().number
    merged = forge.maintainer.push("ally/work", {"hours": "nine\n"})
    forge.maintainer.merge(number, "squash")
    clone.watch(number, pushed=work.snapshot.head)
    assert clone.seen().pull.merged_part == work.snapshot.head

    work.snapshot = work.edit(menu="coffee\n").push(unasked=True, has_pull=True).snapshot
    clone.watch(number, pushed=work.push(unasked=True, has_pull=True).head)

    assert clone.seen(lambda news: news.pull.merged_part == merged).pull.head == merged


def test_a_lost_login_is_reported_with_its_remedy_and_so_is_its_return(clone, forge, environment):
    clone.watch(open_pull(forge)[0])
    clone.seen()

    forge.revoke_token()
    lost = clone.status(lambda status: status.problem).problem
    assert lost.code == "forge_login"
    assert forge.token_variable in lost.message

    forge.renew_token()
    environment.update(forge.environment)
    clone.choose(push_fixes=True)  # A change of the settings makes it try at once.
    assert clone.status(lambda status: not status.problem).login == "owner"


def test_a_project_with_nothing_turned_on_asks_its_forge_nothing(clone_of, github, server):
    clone = clone_of(github)
    github.maintainer.label(github.maintainer.open_issue("Tea", ""), "ally")
    server.send(WatchPulls(pulls=[]))
    clone.task().edit(menu="tea\n")
    assert github.server.requests == []

    clone.choose(label="ally")

    [news] = until(lambda: server.heard(IssueSeen), "the issue")
    assert news.issue.labelled_by.login == "maintainer"


def test_twenty_busy_pull_requests_cost_under_a_tenth_of_githubs_hourly_limits(
    clone_of, github, daemon, server
):
    """Someone writes each minute, so that it never slows down."""
    clone, numbers = clone_of(github), []
    for each in range(20):
        number, head = open_pull(github, f"fix{each}")
        github.maintainer.set_status(head, "tests", "failure" if each % 4 else "success", "log")
        github.maintainer.review(number, "Nearly", lines=[(f"fix{each}", 1, "Why?")])
        numbers.append(number)
    clone.configure({"forge": {"kind": "github", "url": github.url, "label": "ally"}})
    clone.watch(*numbers)
    until(lambda: len(server.heard(PullSeen)) == 20, "the first poll")

    for minute in range(1, 61):
        github.maintainer.comment(numbers[-1], f"Minute {minute}")
        daemon.clock.sleep(60)
        clone.seen(lambda news, said=f"Minute {minute}": said in str(news.pull.comments))

    print(f"{github.server.points} points, {github.server.rest_requests} requests")
    assert 60 <= github.server.points < 500
    assert github.server.rest_requests < 500
