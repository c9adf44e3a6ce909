"""Ally's commits: their messages, and the owner's configuration of git."""

import subprocess
from tempfile import TemporaryDirectory

import pytest

from ally.daemon.git import commits
from ally.daemon.git.messages import about_files, joined, with_trailers
from tests.kit.git import ENVIRONMENT, commit_all, git
from tests.kit.worktrees import put, script

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

TRAILER = "\n\nAssisted-by: scout (Ally)"


@pytest.fixture
def work(task):
    return task("work", agent="scout")


def subjects(work):
    return [message.partition("\n")[0] for message in work.messages]


def test_the_wording_of_messages():
    assert about_files(["src/a.py"]) == "Update a.py"
    assert about_files(["a", "b", "c"]) == "Update a, b and c"
    assert about_files(["a", "b\nb", "c", "d", "e"]) == "Update a, b b and 3 more"
    assert with_trailers("fix: a typo", ["A: b"]) == "fix: a typo\n\nA: b"
    assert with_trailers("Fix\n\nCloses: 7\nA: b\n", ["A: b"]) == "Fix\n\nCloses: 7\nA: b"
    assert joined(["One\n\nA: b", "Two\n\nWhy.\n\nA: c"]) == "One\n\nTwo\n\nWhy.\n\nA: b\nA: c"


def test_the_agents_message_takes_the_place_of_provisional_ones(work):
    work.edit(menu="coffee\n").edit(a="", b="")
    assert work.messages == [f"Update a and b{TRAILER}", f"--work{TRAILER}"]

    head = work.prepare(message="Serve coffee").snapshot.head
    assert work.messages == [f"Serve coffee{TRAILER}"]
    assert work.prepare(message="Serve coffee").snapshot.head == head

    assert subjects(work.edit("Serve coffee", mended="")) == ["Serve coffee"]
    assert subjects(work.edit("Open later", hours="ten\n")) == ["Open later", "Serve coffee"]
    assert subjects(work.prepare(message="Open at ten")) == ["Open at ten", "Serve coffee"]
    assert work.changed == ["a", "b", "hours", "mended", "menu"]
    assert git(work.root, "status", "--short") == ""


@pytest.mark.extra
def test_the_message_reaches_work_from_before_the_base_was_brought_in(work, shop):
    work.edit(menu="coffee\n")
    put(shop, hours="ten\n")
    commit_all(shop)
    work.update()

    head = work.prepare(message="Serve coffee").snapshot.head

    log = git(shop, "log", "-2", "--first-parent", "--format=%s", head)
    assert log == "Merge main into ally/work\nServe coffee"
    assert work.prepare(message="Serve coffee").land().commit == head


@pytest.mark.extra
def test_the_agents_own_commit_takes_in_nothing(work):
    put(work.edit().root, menu="coffee\n")
    commit_all(work.root, f"Serve coffee{TRAILER}")
    own = git(work.root, "rev-parse", "HEAD")

    work.edit("Serve coffee", more="")

    assert work.snapshot.diff.commits[1].id == own


@pytest.mark.parametrize("shared", ["bundled", "pushed", "branched from"])
@pytest.mark.extra("bundled", "branched from")
def test_a_commit_that_others_may_have_stays_and_the_merge_takes_the_message(
    work, task, shop, remote, shared
):
    head = work.edit(menu="coffee\n").snapshot.head
    if shared == "pushed":
        (shop / "ally.toml").write_text("[worktrees]\npull_request = ''")
        assert work.push().problem is None
        git(shop, "update-ref", "-d", "refs/remotes/origin/ally/work")
    elif shared == "bundled":
        work.prepare(bundle=True)
    else:
        task("child", origin=work.source()).prepare()

    assert work.prepare(message="Serve coffee").snapshot.head == head

    work.land()
    assert git(shop, "log", "-1", "--format=%B") == f"Serve coffee{TRAILER}"


@pytest.fixture
def ssh_key(shop, tmp_path):
    key = tmp_path / "key"
    subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    git(shop, "config", "gpg.format", "ssh")
    git(shop, "config", "user.signingKey", key)
    return key


def is_signed(shop, commit):
    return "\ngpgsig " in git(shop, "cat-file", "commit", commit)


def test_commits_are_signed_or_not_made(work, shop, ssh_key):
    work.edit()
    put(shop, hours="ten\n")
    commit_all(shop)
    git(shop, "config", "commit.gpgsign", "yes")
    head = work.edit("Serve coffee", menu="coffee\n").snapshot.head
    assert is_signed(shop, head)

    hidden = ssh_key.rename(ssh_key.with_name("hidden"))
    assert work.inspect().conflicts == []  # Its trial merge needs no key.
    assert "could not sign" in work.land().message
    assert "could not sign" in work.edit(more="x").snapshot.message
    assert git(shop, "rev-parse", "ally/work") == head

    hidden.rename(ssh_key)
    assert is_signed(shop, work.prepare().land().commit)
    assert (shop / "more").read_text() == "x"


@pytest.mark.extra
def test_commits_are_signed_with_gpg(work, shop, environment):
    with TemporaryDirectory() as folder:  # The path of its socket has to be short.
        environment["GNUPGHOME"] = folder
        variables = {**ENVIRONMENT, "GNUPGHOME": folder}
        making = ["--batch", "--passphrase", "", "--quick-generate-key", "lin@example.com"]
        subprocess.run(["gpg", *making, "ed25519"], env=variables, check=True)
        git(shop, "config", "user.signingKey", "lin@example.com")
        git(shop, "config", "commit.gpgsign", "true")
        try:
            head = work.edit(menu="coffee\n").snapshot.head
            subprocess.run(["git", "verify-commit", head], cwd=shop, env=variables, check=True)
        finally:
            subprocess.run(["gpgconf", "--kill", "gpg-agent"], env=variables, check=True)


@pytest.mark.extra
def test_a_signing_program_that_waits_is_given_up_on(work, shop, tmp_path, monkeypatch):
    monkeypatch.setattr(commits, "SIGNING_SECONDS", 0.2)
    git(shop, "config", "gpg.program", script(tmp_path / "waits", "sleep 60"))
    git(shop, "config", "commit.gpgsign", "true")

    assert "Signing took more than" in work.edit(menu="coffee\n").snapshot.message


def test_an_edit_is_committed_though_the_owners_git_looks_for_none(task, shop):
    git(shop, "config", "core.ignoreStat", "true")

    assert task("work").edit(menu="coffee\n").changed == ["menu"]


def test_identity_encoding_and_line_endings_are_the_owners(work, shop, tmp_path):
    (tmp_path / "at-work").write_text("[user]\nname = Lin at work\nemail = lin@shop.example\n")
    (tmp_path / ".gitconfig").write_text(
        f'[includeIf "gitdir:{shop}/.git"]\npath = at-work\n'
        "[i18n]\ncommitEncoding = ISO-8859-1\n[core]\nautocrlf = input\nsafecrlf = true\n"
    )

    work.edit("Café 菜单", menu="coffee\r\n")

    assert git(shop, "log", "-1", "--format=%an: %s", "ally/work") == "Lin at work: Café 菜单"
    assert subjects(work) == ["Café 菜单"]
    assert git(shop, "cat-file", "-s", "ally/work:menu") == str(len("coffee\n"))


@pytest.mark.extra
def test_a_message_for_no_work_is_not_kept_for_later_work(work):
    work.edit("Nothing needed changing").edit(menu="coffee\n")

    assert work.land().commit == work.snapshot.head
