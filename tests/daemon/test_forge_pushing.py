"""Pushing to a forge: the pull request that it opens, and what never goes unasked."""

import pytest

from ally.protocol.errands.branches import ExistingBranch, RemoteBranch
from ally.protocol.errands.forges import ReadFromForge
from tests.kit.forge_project import FOLDER

pytestmark = pytest.mark.slow

UNASKED = {"unasked": True, "has_pull": True}


@pytest.fixture
def clone(clone_of, forge):
    return clone_of(forge)


@pytest.fixture
def on_github(clone_of, github):
    return clone_of(github)


def test_a_pull_request_from_a_fork_is_opened_once(clone_of, forge):
    theirs = forge.another("maintainer", writers=())
    theirs.maintainer.push("main", {"docs/PULL_REQUEST_TEMPLATE.md": "\ufeff## Why\r\n"})
    clone, fork = clone_of(theirs), theirs.owner.fork()
    clone.git("remote", "add", "fork", fork.remote_url)
    clone.git("config", "remote.pushDefault", "fork")
    work = clone.task().edit("Add coffee\n\nGuests ask.", menu="coffee\n")

    first, again = work.push(summary="It is on the menu."), work.push()

    [pull] = theirs.pulls()
    assert (first.number, again.number, first.url) == (pull.number, pull.number, theirs.pull_url(1))
    assert (pull.title, pull.repository) == ("Add coffee", fork.name)
    assert pull.text.replace("\r", "").strip() == "It is on the menu.\n\n---\n\n## Why"


def test_a_projects_own_command_opens_it_and_ally_still_follows_it(on_github, github):
    command = f'printf %s "$ALLY_TITLE: $ALLY_BODY" > asked; echo {github.pull_url(41)}'
    on_github.choose({"pull_request": command})

    pushed = on_github.task().edit("Add tea", menu="tea\n").push(summary="Green.")

    assert (pushed.number, github.pulls()) == (41, [])
    assert (on_github.folder / "asked").read_text() == "Add tea: Green."


def test_no_token_goes_to_a_forge_that_the_owner_has_not_approved(on_github, github):
    on_github.configure()
    on_github.propose({"forge": {"kind": "github", "url": github.url, "label": "ally"}})
    work = on_github.task().edit(menu="tea\n")
    github.server.requests.clear()

    assert on_github.revise().problem.code == "forge_unapproved"
    asked = work.push().unapproved
    assert f'forge.url = "{github.url}"' in asked.command
    assert (github.server.requests, github.head("ally/work")) == ([], None)

    assert work.push(asked.fingerprint).number == 1


def test_a_choice_is_kept_on_the_machine_and_a_setting_is_not_undone_from_outside(on_github):
    assert not on_github.revise().writers_chosen
    on_github.choose(auto_merge=True)

    chosen = on_github.revise(trust_writers=True)

    assert (chosen.login, chosen.writers_chosen) == ("owner", True)
    assert (chosen.policy.trust_writers, chosen.policy.auto_merge) == (True, True)
    assert on_github.revise(auto_merge=False).code == "allowed_by_settings"


def test_a_reviewers_commit_comes_in_first_and_a_conflict_with_it_goes_to_the_agent(
    on_github, github
):
    work = on_github.task().edit(menu="tea\n").planned(remote=RemoteBranch(name="ally/work"))
    work.push()
    theirs = github.maintainer.push("ally/work", {"hours": "nine\n"})
    work.edit(menu="coffee\n")

    held = work.push(**UNASKED)
    assert (held.head, github.head("ally/work")) == (None, theirs)
    work.snapshot = held.snapshot
    assert work.push(**UNASKED).head == github.head("ally/work")
    assert work.inspect().on_remote

    theirs = github.maintainer.push("ally/work", {"menu": "juice\n"})
    refused = work.edit(menu="cocoa\n").push()
    assert (refused.head, refused.snapshot.conflicts) == (None, ["menu"])
    assert "<<<<<<<" in (work.root / "menu").read_text()
    assert github.head("ally/work") == theirs


def test_a_change_to_ci_always_asks_but_not_one_that_came_from_the_base(on_github, github):
    work = on_github.task().edit(menu="tea\n")
    work.push()
    github.maintainer.push("main", {".github/workflows/theirs.yml": "on: push\n"})
    work.update()
    assert work.push(**UNASKED).head

    refused = work.edit(**{".github/workflows/theirs.yml": "on: never\n"}).push(**UNASKED)

    assert (refused.code, "theirs.yml" in refused.message) == ("ci_changed", True)
    assert github.head("ally/work") != work.snapshot.head
    assert work.push().head == github.head("ally/work")
    assert work.edit(menu="coffee\n").push(**UNASKED).head


def test_taking_out_ci_that_a_reviewer_has_added_asks_too(on_github, github):
    work = on_github.task().edit(menu="tea\n").planned(remote=RemoteBranch(name="ally/work"))
    work.push()
    github.maintainer.push("ally/work", {".github/workflows/new.yml": "on: push\n"})
    work.update()

    assert work.edit(**{".github/workflows/new.yml": None}).push(**UNASKED).code == "ci_changed"


@pytest.mark.parametrize("noticed_by", ["push", "run"])
def test_what_a_maintainer_has_forced_out_of_the_branch_stays_out(on_github, github, noticed_by):
    work = on_github.task().edit(menu="tea\n").planned(remote=RemoteBranch(name="ally/work"))
    kept = work.push().head
    removed = work.edit(customers="secret\n").push().head
    on_github.git("push", "--quiet", "--force", github.remote_url, f"{kept}:refs/heads/ally/work")
    work.edit(menu="coffee\n")

    work.snapshot = work.push(**UNASKED).snapshot if noticed_by == "push" else work.update()
    pushed = work.push(**UNASKED).head

    assert (work.changed, (work.root / "customers").exists()) == (["menu"], False)
    assert github.read("ally/work", "menu") == "coffee"
    assert removed not in on_github.git("rev-list", pushed)


def test_nothing_is_opened_unasked_without_leave_or_with_the_owners_unpushed_commits(
    on_github, github
):
    on_github.write({"diary": "private\n"})
    on_github.git("add", "diary")
    on_github.git("commit", "--quiet", "--message", "Not for now")
    work = on_github.task().edit(menu="tea\n")

    assert work.push(unasked=True).code == "push_unapproved"
    on_github.choose(open_pull_requests=True)
    assert work.push(unasked=True).code == "unpushed_base"
    assert github.head("ally/work") is None

    on_github.git("push", "--quiet")
    assert work.push(unasked=True).number == 1


@pytest.mark.parametrize("path", ["diary", ".github/workflows/ci.yml", "ally.toml"])
def test_what_needs_the_owners_eyes_is_not_pushed_for_a_maintainer(on_github, github, path):
    if unpublished := path == "diary":
        on_github.write({path: "private\n"})
        on_github.git("add", path)
        on_github.git("commit", "--quiet", "--message", "Not for now")
    work = on_github.task().edit(**{"menu" if unpublished else path: "# New\n"})

    refused = work.push(for_maintainers=True)

    assert github.head("ally/work") is None
    assert refused.code == "owner_pushes"
    assert work.push().head == github.head("ally/work")
    assert work.edit(menu="coffee\n").push(for_maintainers=True).head == github.head("ally/work")


def test_only_a_push_that_may_work_later_is_marked_for_another_try(on_github, github):
    work = on_github.task().edit(menu="tea\n")
    work.push()
    work.edit(menu="coffee\n")
    on_github.git("config", "remote.origin.mirror", "true")  # So git refuses to name a branch.

    assert work.push(**UNASKED).code == "push_failed"
    on_github.git("config", "--unset", "remote.origin.mirror")
    github.down()
    assert work.push(**UNASKED).code == "forge_unreachable"


def test_a_deleted_branch_is_not_made_again_unasked(on_github, github):
    work = on_github.task().edit(menu="tea\n")
    work.push()
    github.maintainer.delete_branch("ally/work")

    assert work.edit(menu="coffee\n").push(**UNASKED).code == "branch_deleted"
    assert github.head("ally/work") is None


def test_an_imported_pull_request_is_mended_on_its_own_branch(clone, forge, server):
    forge.maintainer.push("fix", {"menu": "cofee\n"}, "Add coffee")
    number = forge.maintainer.open_pull("fix", "Add coffee", "As asked.")

    found = server.errand(ReadFromForge(workdir=FOLDER, url=f"{forge.pull_url(number)}/files")).item
    remote = {"name": found.branch, "repository": found.repository}
    work = clone.task().planned(start=ExistingBranch(**remote), remote=RemoteBranch(**remote))

    assert work.update().on_remote
    assert (work.changed, work.messages) == (["menu"], ["Add coffee"])
    assert work.edit("Spell it", menu="coffee\n").push().number == number
    assert forge.read("fix", "menu") == "coffee"
    assert work.messages == ["Spell it", "Add coffee"]
    elsewhere = ReadFromForge(workdir=FOLDER, url=f"{forge.url}/other/shop/issues/1")
    assert server.errand(elsewhere).code == "other_repository"


def test_a_pull_request_from_someone_elses_fork_is_fetched_from_there(on_github, github, server):
    fork = github.stranger.fork()
    fork.stranger.push("main", {"menu": "cocoa\n"})
    number = github.stranger.open_pull("main", "Cocoa", "", fork=fork)

    found = server.errand(ReadFromForge(workdir=FOLDER, url=github.pull_url(number))).item
    remote = {"name": found.branch, "repository": found.repository}
    work = on_github.task().planned(start=ExistingBranch(**remote), remote=RemoteBranch(**remote))

    assert work.update().head == found.head
    assert (work.root / "menu").read_text() == "cocoa\n"


def test_a_task_starts_on_an_existing_branch_and_never_on_the_base(repo):
    repo.git("switch", "--quiet", "--create", "draft")
    repo.commit({"menu": "cocoa\n"})
    repo.git("switch", "--quiet", "main")

    def start(key, name, may_be_local):
        existing = ExistingBranch(name=name, may_be_local=may_be_local)
        return repo.task(key).planned(start=existing).update()

    assert [file.path for file in start("own", "draft", True).diff.files] == ["menu"]
    assert "no branch 'draft' on its remote" in start("others", "draft", False).message
    assert "other than the base" in start("base", "main", True).message
