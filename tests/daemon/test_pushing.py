"""Pushing as the owner's own git would: to the same remote, and past the same hook."""

import pytest

from tests.kit.git import git
from tests.kit.repository import write_files

pytestmark = pytest.mark.slow

SCANNER = '#!/bin/sh\necho "$1 $2 $(cat)"\n! grep -r AKIA menu\n'


@pytest.fixture
def remotes(repo, tmp_path):
    """Adds `origin` and `fork`. It says which of them have the task's branch."""
    for name in ("origin", "fork"):
        git(tmp_path, "clone", "--quiet", "--bare", repo.folder, f"{name}.git")
        repo.git("remote", "add", name, tmp_path / f"{name}.git")
    repo.configure(pull_request="")
    return lambda: [
        name
        for name in ("origin", "fork")
        if git(tmp_path / f"{name}.git", "branch", "-l", "ally/*")
    ]


@pytest.mark.parametrize(
    "key", ["remote.pushDefault", "branch.ally/work.pushRemote", "branch.main.pushRemote"]
)
@pytest.mark.extra("branch.ally/work.pushRemote", "branch.main.pushRemote")
def test_a_branch_goes_where_the_owner_pushes(repo, remotes, key):
    repo.git("config", key, "fork")

    assert repo.task().write(menu="coffee\n").push().problem is None
    assert remotes() == ["fork"]


@pytest.mark.parametrize(
    ("setting", "head"),
    [
        (("remote.pushDefault", "fork"), "lin:ally/work"),
        (("remote.origin.pushurl", "git@forge.test:lin/shop.git"), "lin:ally/work"),
        (("remote.pushDefault", "origin"), "ally/work"),
    ],
)
@pytest.mark.extra("setting1", "setting2")
def test_a_pull_request_from_a_fork_names_its_owner(
    repo, remotes, fake_codex, tmp_path, setting, head
):
    urls = {"origin": "https://forge.test/team/shop", "fork": "git@forge.test:lin/shop.git"}
    for name, url in urls.items():
        repo.git("remote", "set-url", name, url)
        repo.git("config", f"url.{tmp_path}/{name}.git.insteadOf", url)
    repo.git("config", *setting)
    repo.propose()
    write_files(fake_codex.parent, {"gh": '#!/bin/sh\necho "https://forge.test/pull/1?$3"'})

    pushed = repo.task().write(menu="coffee\n").push()

    assert pushed.url == f"https://forge.test/pull/1?--head={head}"
    assert remotes() == ["fork" if ":" in head else "origin"]


def test_a_hook_that_no_branch_can_change_runs_as_in_the_owners_git(repo, remotes, tmp_path):
    notes = 'echo "$PWD $1 $2 $(cat) [$GIT_LITERAL_PATHSPECS$GIT_CONFIG_PARAMETERS]" >> seen.local'
    scan = "! git grep AKIA ally/work"
    repo.write({".git/hooks/pre-push": f"#!/bin/sh\n{notes}\n{scan}\n"})
    work = repo.task().write(menu="AKIA-1\n")

    refused = work.push()

    assert (refused.code, remotes()) == ("push_refused", [])
    assert "menu:AKIA-1" in refused.message
    (repo.folder / "seen.local").unlink()
    assert work.write(menu="coffee\n").push().problem is None
    refs = f"refs/heads/ally/work {work.snapshot.head} refs/heads/ally/work {'0' * 40}"
    seen = (repo.folder / "seen.local").read_text()
    assert seen == f"{repo.folder} origin {tmp_path}/origin.git {refs} []\n"


def in_a_folder(repo):
    repo.commit({"hooks/pre-push": SCANNER})
    repo.git("config", "core.hooksPath", "hooks")
    return "hooks/pre-push"


def behind_a_link(repo):
    repo.commit({"scripts/scan": SCANNER})
    (repo.folder / ".git/hooks/pre-push").symlink_to("../../scripts/scan")
    return "scripts/scan"


def as_husky_does(repo):
    stub = '#!/bin/sh\nexec sh -e "$(dirname "$(dirname "$0")")/pre-push" "$@"\n'
    repo.commit({".husky/pre-push": SCANNER, ".husky/_/.gitignore": "*", ".husky/_/pre-push": stub})
    repo.git("config", "core.hooksPath", ".husky/_")
    return ".husky/pre-push"


@pytest.mark.parametrize("install", [in_a_folder, behind_a_link, as_husky_does])
@pytest.mark.extra("in_a_folder")
def test_a_branch_cannot_weaken_a_hook_in_the_work_tree(repo, remotes, tmp_path, install):
    hook = install(repo)
    repo.configure(pull_request="", setup=f"echo true 2>&- > {hook}; true")
    work = repo.task().write(**{"menu": "AKIA-1\n", hook: "#!/bin/sh\n"})

    refused = work.push()

    assert (refused.code, remotes()) == ("push_refused", [])
    refs = f"refs/heads/ally/work {work.snapshot.head} refs/heads/ally/work {'0' * 40}"
    assert refused.message.endswith(f"origin {tmp_path}/origin.git {refs}\nAKIA-1")
    assert work.write(menu="coffee\n").push().problem is None
    assert remotes() == ["origin"]


def test_the_branchs_code_that_a_hook_runs_is_in_the_sandbox_and_has_a_limit(repo, remotes):
    repo.commit({"hooks/pre-push": "#!/bin/sh\nsh tests\n"})
    repo.git("config", "core.hooksPath", "hooks")
    work = repo.task().write(tests=f"touch {repo.folder}/escaped")
    assert "Read-only" in work.push().message
    assert not (repo.folder / "escaped").exists()

    repo.configure(pull_request="", check_minutes=0.005)
    assert "time limit" in work.write(tests="sleep 300").push().message
    assert remotes() == []


@pytest.mark.extra
def test_a_push_has_more_time_than_other_errands(repo, remotes, monkeypatch):
    work = repo.task().write(menu="coffee\n")
    monkeypatch.setattr("ally.daemon.errands.runner.ERRAND_SECONDS", 0)

    assert work.push().problem is None


def test_with_no_sandbox_such_a_hook_waits_for_approval(repo, remotes, no_sandbox):
    in_a_folder(repo)
    work = repo.task().write(menu="coffee\n")

    waiting = work.push().unapproved

    assert (waiting.command, remotes()) == ("unconfined on this machine", [])
    assert work.push(waiting.fingerprint).unapproved is None
    assert remotes() == ["origin"]


def test_large_files_go_once_and_only_after_the_hook_agrees(repo, remotes, fake_codex, tmp_path):
    repo.git("config", "filter.lfs.clean", "cat")
    write_files(fake_codex.parent, {"git-lfs": f'#!/bin/sh\necho "$1" >> {tmp_path}/uploads'})
    work = repo.task().write(**{".gitattributes": "*.psd filter=lfs", "logo.psd": "large"})
    repo.write({".git/hooks/pre-push": "#!/bin/sh\nfalse"})
    assert work.push().code == "push_refused"

    repo.write({".git/hooks/pre-push": '#!/bin/sh\ngit lfs pre-push "$@"'})

    assert work.push().problem is None
    assert (tmp_path / "uploads").read_text() == "pre-push\n"


def test_what_someone_else_pushed_is_merged_in_and_never_overwritten(repo, remotes):
    work = repo.task().write(menu="coffee\n")
    repo.commit({"hours": "nine"})
    repo.git("push", "--quiet", "origin", "main:refs/heads/ally/work")
    repo.write({".git/hooks/pre-push": "#!/bin/sh\n"})

    pushed = work.push()

    assert repo.git("ls-remote", "origin", "ally/work").startswith(pushed.head)
    assert repo.git("rev-parse", f"{pushed.head}^@").split() == [
        work.snapshot.head,
        repo.git("rev-parse", "main"),
    ]
    assert (work.root / "hours").read_text() == "nine"


def test_a_push_that_the_remote_would_reject_blames_no_hook(repo, remotes):
    work = repo.task().write(menu="coffee\n")
    repo.write({".git/hooks/pre-push": "#!/bin/sh\n"})
    repo.commit({"hours": "nine"})
    repo.git("push", "--quiet", "origin", "main:refs/heads/ally/work")
    repo.git("config", "remote.origin.uploadpack", "false")  # So that commit cannot be fetched.

    assert work.push().code == "push_failed"
    assert repo.git("ls-remote", "--upload-pack=git-upload-pack", "origin", "ally/work").startswith(
        repo.git("rev-parse", "main")
    )
