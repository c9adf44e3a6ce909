"""What only Gitea does, on the real one."""

import pytest

from ally.daemon.forges.interface import Fault
from ally.protocol.forges import ForgeCheckState
from tests.kit.forge_base import proposed
from tests.kit.forge_client import failure, merge_when_ready
from tests.kit.gitea import GiteaRepository

pytestmark = pytest.mark.slow

WORKFLOW = """
name: CI
on: [push, pull_request]
jobs:
  tests:
    runs-on: any
    steps:
      - run: exit 1
"""


def writers(client, number):
    return {
        each.author.login for each in client.read_issue(number).comments if each.author.can_write
    }


def test_a_team_that_only_reads_has_no_writers_though_they_can_be_assigned(gitea, client_of):
    call, holder = gitea.server.call, f"makers-of-{gitea.short_name}"
    call("maintainer", "POST", "/orgs", {"username": holder})
    call("maintainer", "POST", f"/orgs/{holder}/repos", {"name": "shop"})
    forge = GiteaRepository(gitea.server, gitea.folder, holder, "shop")
    number = forge.owner.open_issue("The cart is off")
    for account in (forge.owner, forge.maintainer, forge.stranger):
        account.comment(number, "It is.")

    def add_team(level, *logins):
        units = dict.fromkeys(["repo.code", "repo.issues", "repo.pulls"], level)
        wanted = {"name": level, "units_map": units, "includes_all_repositories": True}
        team = call("maintainer", "POST", f"/orgs/{holder}/teams", wanted)["id"]
        for login in logins:
            call("maintainer", "PUT", f"/teams/{team}/members/{login}")

    add_team("write", "owner", "maintainer")
    assert writers(client_of(forge), number) == {"owner", "maintainer"}
    add_team("read", "stranger")
    assert "stranger" in [each["login"] for each in forge.owner.call("GET", "/assignees")]
    assert writers(client_of(forge), number) == {"owner", "maintainer"}


def test_a_token_with_too_few_scopes_is_a_fault_of_the_login(gitea, client_of):
    gitea.renew_token(["read:repository"])

    refused = failure(client_of(gitea).login)

    assert refused.fault == Fault.LOGIN
    assert "Set GITEA_TOKEN" in str(refused)


@pytest.mark.extra
def test_a_job_of_gitea_actions_comes_with_its_log(gitea, client_of):
    gitea.owner.push("main", {".gitea/workflows/ci.yml": WORKFLOW})
    gitea.fail_a_job(["The base fails too."])
    number, _ = proposed(gitea)
    log = [
        "\x1b[31mexpected 3\x1b[0m",
        "  ❌  Failure - Main exit 1",
        "⭐ Run Post checkout",
        "tidy",
    ]
    gitea.fail_a_job(log)
    gitea.fail_a_job(log)

    checks = client_of(gitea).pull(number).checks

    assert {each.name for each in checks} == {"CI / tests (push)", "CI / tests (pull_request)"}
    for check in checks:
        assert check.state == ForgeCheckState.FAILED
        assert check.log == "expected 3\n  ❌  Failure - Main exit 1"
        assert check.url.startswith(f"{gitea.url}/{gitea.name}/actions/runs/")
        assert check.fails_on_base


@pytest.mark.extra
def test_nothing_is_lost_past_a_page_of_fifty(gitea, client_of):
    number, head = proposed(gitea)
    issue = gitea.owner.open_issue("Long")
    gitea.stranger.review(number, "It takes a place on the first page.", "draft")
    for each in map(str, range(51)):
        gitea.maintainer.set_status(head, each, "success")
        gitea.maintainer.review(number, each)
        gitea.maintainer.comment(number, each)
        gitea.maintainer.comment(issue, each)
        gitea.maintainer.label(gitea.maintainer.open_issue(each), "ally")

    client = client_of(gitea)
    pull = client.pull(number)

    assert len(pull.checks) == 51
    assert len(pull.reviews) == 51
    assert len(pull.comments) == 51
    assert len(client.read_issue(issue).comments) == 51
    assert len(client.labelled_issues("ally")) == 51


@pytest.mark.extra
def test_a_renamed_repository_still_gets_its_comments_and_its_usual_merge(gitea, client_of):
    client, (number, head) = client_of(gitea), proposed(gitea)
    renamed = GiteaRepository(gitea.server, gitea.folder, short_name=f"new-{gitea.short_name}")
    gitea.call("PATCH", "", {"has_pull_requests": True, "default_merge_style": "squash"})
    gitea.call("PATCH", "", {"name": renamed.short_name})

    client.comment(number, "Done.", None)
    merge_when_ready(client, number, head)

    assert [each.text for each in renamed.pull(number).comments] == ["Done."]
    assert len(renamed.call("GET", "/commits")[0]["parents"]) == 1


@pytest.mark.extra
def test_a_pull_request_whose_fork_is_deleted_can_still_be_read(gitea, client_of):
    fork = gitea.stranger.fork()
    head = fork.stranger.push("cart", {"cart.py": "one\n"})
    number = gitea.stranger.open_pull("cart", fork=fork)
    fork.call("DELETE", "")

    pull = client_of(gitea).pull(number)

    assert pull.head == head
    assert pull.branch == ""
    assert pull.repository == ""
