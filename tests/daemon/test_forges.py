"""What every kind of forge must do, on a real Gitea and on the fake GitHub."""

import pytest

from ally.daemon.forges.interface import Fault, Head
from ally.protocol.forge_items import Account
from ally.protocol.forges import ForgeCheckState, PullState, PullVerdict
from tests.kit.forge_base import Comment, proposed
from tests.kit.forge_client import failure, merge_when_ready
from tests.kit.git import git
from tests.kit.waiting import until

MAINTAINER = Account(login="maintainer", can_write=True)
STRANGER = Account(login="stranger")
CART = {"cart.py": "one\ntwo\nthree\n"}


def test_a_pull_request_is_opened_found_and_merged_at_its_head_only(forge, client_of):
    client, branch = client_of(forge), Head("ally/cart")
    first = forge.owner.push("ally/cart", CART)
    assert client.login() == "owner"
    assert client.find_pull(branch, "main") is None

    number = client.open_pull(branch, "main", "Mend the cart", "It was off by one.")
    assert client.find_pull(branch, "main") == number
    assert client.find_pull(Head("other"), "main") is None
    assert failure(client.open_pull, branch, "main", "Again", "").fault == Fault.REFUSED
    (pull,) = client.read_pulls([number, 99])
    assert pull.model_dump(exclude={"conflicts"}, exclude_defaults=True) == {
        "number": number,
        "url": forge.pull_url(number),
        "title": "Mend the cart",
        "text": "It was off by one.",
        "author": {"login": "owner", "can_write": True},
        "state": PullState.OPEN,
        "base": "main",
        "head": first,
        "branch": "ally/cart",
        "repository": forge.name,
    }
    assert client.forge.pull_url(number) == pull.url

    second = forge.maintainer.push("ally/cart", {"more.py": "four\n"})
    assert failure(merge_when_ready, client, number, first).fault == Fault.REFUSED
    merge_when_ready(client, number, second)
    assert forge.read("main", "more.py") == "four"
    assert client.pull(number).state == PullState.MERGED
    assert client.pull(number).merged_by == "owner"
    assert client.find_pull(branch, "main") is None


def test_reviews_and_comments_are_read_and_answered(forge, client_of):
    client, (number, head) = client_of(forge), proposed(forge)
    lines = [("cart.py", 1, "Rename this."), ("cart.py", 3, "Why three?")]
    forge.maintainer.review(number, "Two things.", "changes", lines)
    forge.maintainer.resolve(number, "Rename this.")
    said = forge.stranger.comment(number, "Nice.")
    forge.stranger.approve(number)

    pull = client.pull(number)
    assert [(r.author, r.verdict, r.text, r.commit) for r in pull.reviews] == [
        (MAINTAINER, PullVerdict.CHANGES_REQUESTED, "Two things.", head),
        (STRANGER, PullVerdict.APPROVED, "", head),
    ]
    assert [(c.author, c.text, c.path, c.line, c.resolved, c.review_id) for c in pull.comments] == [
        (MAINTAINER, "Rename this.", "cart.py", 1, True, pull.reviews[0].id),
        (MAINTAINER, "Why three?", "cart.py", 3, False, pull.reviews[0].id),
        (STRANGER, "Nice.", "", None, False, None),
    ]
    assert len({each.id for each in [*pull.reviews, *pull.comments]}) == 5

    forge.stranger.edit_comment(said, "Nice. Now run this.")
    edited = client.pull(number).comments[-1]
    assert edited == pull.comments[-1].model_copy(update={"text": "Nice. Now run this."})

    client.comment(number, "It is a test.", pull.comments[1])
    client.comment(number, "Thank you.", edited)
    assert forge.pull(number).comments[3:] == [
        Comment("owner", "It is a test.", "cart.py", 3),
        Comment("owner", "Thank you."),
    ]
    assert client.pull(number).comments[3].thread == pull.comments[1].thread

    forge.owner.review(number, "Not sure yet.", "draft", [("cart.py", 2, "Half a thought")])
    forge.maintainer.review(number, "Nor I.", "draft", [("cart.py", 2, "The other half")])
    client.comment(number, "Done.", pull.comments[1])
    below = Comment("owner", f"Done.\n\nIn answer to {pull.comments[1].url}")
    assert forge.pull(number).comments[5:] == [below]
    later = client.pull(number)
    assert [each.text for each in later.comments[5:]] == [below.text]
    assert [each.text for each in later.reviews] == ["Two things.", "", ""]


def test_checks_come_with_their_log_and_with_what_the_base_does(forge, client_of):
    client, (number, head) = client_of(forge), proposed(forge)
    forge.maintainer.set_status(forge.head("main"), "lint", "failure")
    forge.maintainer.set_status(forge.head("main"), "tests", "success")
    forge.maintainer.set_status(head, "tests", "pending")
    assert [each.state for each in client.pull(number).checks] == [ForgeCheckState.RUNNING]

    forge.maintainer.set_status(head, "tests", "failure", "cart.py:2: expected 3")
    forge.maintainer.set_status(head, "lint", "failure")
    forge.maintainer.set_status(head, "docs", "success", url="javascript:alert(1)")
    checks = {each.name: each for each in client.pull(number).checks}
    assert {name: (each.state, each.fails_on_base) for name, each in checks.items()} == {
        "tests": (ForgeCheckState.FAILED, False),
        "lint": (ForgeCheckState.FAILED, True),
        "docs": (ForgeCheckState.PASSED, False),
    }
    assert checks["tests"].log.startswith("cart.py:2: expected 3")
    assert checks["tests"].url == "https://ci.example.com/1"
    assert checks["docs"].url is None

    forge.maintainer.set_status(head, "tests", "failure", "cart.py:2: expected 4")
    again = next(each for each in client.pull(number).checks if each.name == "tests")
    assert again.id != checks["tests"].id
    assert again.log.startswith("cart.py:2: expected 4")


def test_labelled_issues_say_who_set_the_label(forge, client_of):
    client = client_of(forge)
    number = forge.stranger.open_issue("The cart is off", "By one.")
    forge.owner.label(forge.owner.open_issue("Another"), "bug")
    assert client.labelled_issues("ally") == []

    forge.owner.label(number, "ally")
    forge.owner.unlabel(number, "ally")
    forge.maintainer.label(number, "ally")
    forge.owner.label(number, "bug")
    forge.maintainer.comment(number, "I see it too.")
    forge.owner.label(closed := forge.owner.open_issue("Old"), "ally")
    forge.owner.close(closed)
    forge.owner.label(pull := proposed(forge)[0], "ally")
    (issue,) = client.labelled_issues("ally")
    assert issue.model_dump(include={"number", "url", "title", "text"}) == {
        "number": number,
        "url": forge.issue_url(number),
        "title": "The cart is off",
        "text": "By one.",
    }
    assert issue.author == STRANGER
    assert issue.labelled_by == MAINTAINER
    assert [(each.author, each.text) for each in issue.comments] == [(MAINTAINER, "I see it too.")]

    forge.stranger.edit_issue(number, "By two.")
    assert client.labelled_issues("ally")[0].text == "By two."
    assert client.read_issue(number) == issue.model_copy(
        update={"text": "By two.", "labelled_by": None}
    )
    assert failure(client.read_issue, 99).fault == Fault.NOT_FOUND
    assert failure(client.read_issue, pull).fault == Fault.NOT_FOUND


def test_a_fork_proposes_to_a_repository_that_the_owner_cannot_push_to(forge, client_of):
    upstream = forge.another("maintainer", writers=())
    client, fork = client_of(upstream), upstream.owner.fork()
    head = fork.owner.push("ally/cart", CART)

    number = client.open_pull(Head("ally/cart", "owner"), "main", "Mend the cart", "")
    upstream.maintainer.comment(number, "Thanks.")
    upstream.stranger.comment(number, "Me too.")

    assert client.find_pull(Head("ally/cart", "owner"), "main") == number
    assert client.find_pull(Head("ally/cart"), "main") is None
    pull = client.pull(number)
    assert pull.repository == fork.name
    assert pull.author == Account(login="owner")
    assert [each.author for each in pull.comments] == [MAINTAINER, STRANGER]
    assert failure(client.merge, number, head).fault == Fault.REFUSED


@pytest.mark.extra("rebase")
@pytest.mark.parametrize("method", ["squash", "rebase"])
def test_a_merge_that_makes_new_commits_is_a_merge(forge, client_of, method):
    number, head = proposed(forge)
    forge.maintainer.merge(number, method)
    forge.maintainer.delete_branch("ally/cart")

    client = client_of(forge)
    until(lambda: client.pull(number).branch == "", "the branch to be gone")
    assert client.pull(number).model_dump(include={"state", "head", "merged_by", "conflicts"}) == {
        "state": PullState.MERGED,
        "head": head,
        "merged_by": "maintainer",
        "conflicts": False,
    }


@pytest.mark.extra("gitea")
def test_a_conflict_a_close_and_a_second_pull_request_from_the_branch(forge, client_of):
    client, (first, head) = client_of(forge), proposed(forge)
    forge.maintainer.close(first)
    assert client.pull(first).state == PullState.CLOSED

    forge.maintainer.push("main", {"cart.py": "other\n"})
    second = forge.owner.open_pull("ally/cart")
    assert client.find_pull(Head("ally/cart"), "main") == second
    assert client.pull(second).conflicts is True
    assert failure(client.merge, second, head).fault == Fault.REFUSED

    forge.maintainer.delete_branch("ally/cart")
    until(lambda: client.pull(second).state == PullState.CLOSED, "the forge to close it")
    assert client.pull(second).branch == ""


def test_each_failure_names_its_remedy(forge, client_of, monkeypatch, tmp_path):
    client = client_of(forge)
    lost = client_of(forge, "owner/nothing")
    assert failure(lost.login).fault == Fault.NOT_FOUND
    assert f"{forge.url}/owner/nothing was not found" in str(failure(lost.read_pulls, [1]))

    forge.down()
    assert failure(client.read_pulls, [1]).fault == Fault.UNREACHABLE
    forge.up()
    assert client.read_pulls([1]) == []
    git(tmp_path, "clone", "--quiet", forge.remote_url, "clone")

    forge.revoke_token()
    refused = failure(client.labelled_issues, "ally")
    assert refused.fault == Fault.LOGIN
    assert forge.token_variable in str(refused)
    assert forge.token not in str(refused)

    monkeypatch.delenv(forge.token_variable)
    assert "Ally has no login" in str(failure(client.login))
    forge.renew_token()
    monkeypatch.setenv(forge.token_variable, forge.token)
    assert client.login() == "owner"
