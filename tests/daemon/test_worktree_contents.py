"""What a worktree has besides its commits, and that none of it passes for the task's work."""

import asyncio

import pytest

from ally.daemon.core.folders import FileRefused
from ally.daemon.git.worktree_files import find_files
from ally.daemon.runs.outbox import open_outbox
from ally.daemon.workdirs import resolve_workdir
from ally.protocol.link.updates import Committed, Completed, NotCommitted, RunUpdate
from tests.kit.git import commit_all, git
from tests.kit.repository import write_files
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

LOCAL = ("-c", "protocol.file.allow=always")


@pytest.fixture
def files_of(home):
    return lambda task: asyncio.run(find_files(resolve_workdir(home, task.selector).worktree))


@pytest.fixture
def left_out(files_of):
    return lambda task: asyncio.run(files_of(task).left_out())


def notes_of(attempt):
    return [step.output for step in attempt.steps if step.kind == "error"]


def test_copies_come_before_set_up_and_are_never_committed(repo, left_out):
    repo.commit({"config/tracked": "theirs"})
    repo.write({".env": "A=1", "config/new/tool": "#!/bin/sh\n", "config/tracked": "edited"})
    repo.configure(copy=[".env", "config/"], setup="test -e .env && config/new/tool")

    work = repo.task().write(menu="coffee\n")

    assert (work.changed, left_out(work)) == (["menu"], [])
    assert (work.root / "config/tracked").read_text() == "theirs"
    git(work.root, "add", ".env")
    assert work.write(**{".env": "A=22"}).changed == ["menu"]
    assert left_out(work) == [".env"]
    assert (repo.folder / ".env").read_text() == "A=1"


def test_what_cannot_be_copied_is_noted(repo, tmp_path):
    repo.write({"memory/daily/a.md": "private", "../outside/key": "private", "data/a": ""})
    (repo.folder / "linked").symlink_to(tmp_path / "outside")
    repo.configure(copy=["missing", "memory", "linked/key", "linked", ".git/config", "data"])
    work = repo.task()

    attempt = work.start()

    assert [note.rpartition(": ")[2] for note in notes_of(attempt)] == [
        "the project has no such file.",
        "it is private.",
        *["Ally follows no links in a project."] * 2,
        "it is private.",
    ]
    assert attempt.ending == Completed(text="hello")
    assert {each.name for each in work.root.iterdir()} == {".git", ".gitignore", "menu", "data"}


def test_a_copy_is_not_written_through_a_link_that_the_branch_has(repo, tmp_path):
    work = repo.task().write()
    (outside := tmp_path / "outside").mkdir()
    (work.root / "config").symlink_to(outside)
    repo.write({"config/key": "private"})
    repo.configure(copy=["config/key"])

    assert "follows no links" in notes_of(work.start())[0]
    assert list(outside.iterdir()) == []


@pytest.mark.parametrize("path", ["../key", "/etc/passwd", "~/.netrc", ".", "a/../../b"])
def test_a_path_outside_the_project_is_refused_in_the_settings(repo, path):
    repo.propose(copy=[path])

    with pytest.raises(FileRefused, match="not a path inside the project"):
        repo.allowances.approvables()


def test_a_guests_run_brings_no_copies(repo):
    repo.write({".env": "A=1"})
    repo.configure(copy=[".env"])
    work = repo.task()

    assert work.start(guest=True).ending == Completed(text="hello")
    assert not (work.root / ".env").exists()


def test_what_set_up_made_is_committed_only_once_the_task_changes_it(repo, left_out):
    repo.commit({"lock": "old\n", "stamp": ""})
    link = 'ln -s "$ALLY_PROJECT/node_modules" .'
    repo.configure(setup=f"{link}; echo new > lock; touch stamp; git init -q tool; echo > made")

    work = repo.task().write(menu="coffee\n")

    assert (work.root / "node_modules").is_symlink()
    assert (work.changed, left_out(work)) == (["menu"], ["lock"])
    assert work.write(lock="newer\n", made="mine").changed == ["lock", "made", "menu"]
    work.write(lock="new\n")
    assert repo.git("show", "ally/work:lock") == "new"
    assert "not merged" in work.clean()
    assert not work.root.exists()


def test_what_a_task_installs_in_a_virtual_environment_of_set_ups_is_not_its_work(repo):
    repo.configure(setup="mkdir env; touch env/pyvenv.cfg pyvenv.cfg")

    assert repo.task().write(**{"env/six.py": "", "new.py": ""}).changed == ["new.py"]


def test_what_a_failed_set_up_left_is_not_committed(repo):
    repo.configure(setup="touch half; false")
    work = repo.task()

    assert work.finish(work.start()).failure == "setup_failed"
    assert work.changed == []


@pytest.mark.extra
def test_what_was_prepared_gives_way_to_commits_that_are_brought_in(repo):
    repo.commit({"lock": "old\n"})
    repo.write({"notes": "the owner's"})
    other = repo.task("other").write(lock="theirs\n", notes="theirs")
    repo.configure(copy=["notes"], setup="echo new > lock")
    work = repo.task().write()

    assert work.take_in(other.source()).conflicts == []

    assert (work.root / "lock").read_text() == "theirs\n"
    assert work.write(menu="coffee\n").changed == ["lock", "menu", "notes"]


def test_instructions_follow_the_owners_and_are_not_committed(repo):
    repo.commit({"site/page": ""})
    kept = {"AGENTS.md": "@docs/more.md", "docs/more.md": "", "site/CLAUDE.local.md": "old"}
    skipped = {"node_modules/x/CLAUDE.md": "", ".opencode/node_modules/x/a.js": "", "docs/b.md": ""}
    repo.write({**kept, **skipped, ".claude/rules/gone.md": ""})
    (repo.folder / "CLAUDE.md").symlink_to("AGENTS.md")
    work = repo.task().write()
    assert [name for name in [*kept, *skipped] if (work.root / name).exists()] == list(kept)
    assert (work.root / "CLAUDE.md").resolve() == work.root / "AGENTS.md"

    repo.write({"site/CLAUDE.local.md": "new"})
    (repo.folder / ".claude/rules/gone.md").unlink()

    assert work.write().changed == []
    assert (work.root / "site/CLAUDE.local.md").read_text() == "new"
    assert not (work.root / ".claude/rules/gone.md").exists()


def add_submodules(repo, folder):
    """Give the project `lib`, which has `deep` in turn. Return the origin of `lib`."""
    for name in ("deep", "lib"):
        write_files(folder / name, {"code": name})
        commit_all(folder / name)
    git(folder / "lib", *LOCAL, "submodule", "--quiet", "add", folder / "deep")
    commit_all(folder / "lib")
    repo.git(*LOCAL, "submodule", "--quiet", "add", folder / "lib")
    repo.git(*LOCAL, "submodule", "--quiet", "update", "--init", "--recursive")
    commit_all(repo.folder)
    return folder / "lib"


def test_submodules_are_filled_from_the_owners_clones(repo, tmp_path, left_out):
    add_submodules(repo, tmp_path / "origins")
    (tmp_path / "origins").rename(tmp_path / "offline")
    repo.configure(check="cat lib/code lib/deep/code; git status --short; git -C lib ls-files code")

    work = repo.task().write(menu="coffee\n")

    assert (work.root / "lib/deep/code").read_text() == "deep"
    assert (git(work.root, "status", "--short"), left_out(work)) == ("", [])
    assert repo.check(work).log == "libdeepcode"
    assert work.clean(work.snapshot.head) == ""
    assert not work.root.exists()
    assert repo.git("-C", "lib", "rev-parse", "--show-toplevel") == str(repo.folder / "lib")


def test_work_in_a_submodule_or_a_new_repository_is_named_and_kept(repo, tmp_path, left_out):
    add_submodules(repo, tmp_path / "origins")
    work = repo.task().write(**{"lib/deep/code": "changed"})
    write_files(work.root / "app", {"main": ""})
    commit_all(work.root / "app")

    assert left_out(work) == ["lib", "app/"]
    assert "lib, app/" in work.clean(work.snapshot.head)
    assert (work.root / "lib/deep/code").read_text() == "changed"


@pytest.mark.extra
def test_a_submodule_follows_its_commit_and_no_url_of_the_branchs(repo, tmp_path, files_of):
    origin = add_submodules(repo, tmp_path / "origins")
    write_files(tmp_path, {".gitconfig": '[protocol "file"]\nallow = always\n'})
    old = repo.git("rev-parse", "HEAD")
    work = repo.task().write()
    write_files(origin, {"code": "newer"})
    commit_all(origin)
    for name in ("lib", "planted"):
        repo.git(
            "update-index", "--add", "--cacheinfo", "160000", git(origin, "rev-parse", "@"), name
        )
    repo.git("config", "--file=.gitmodules", "submodule.planted.path", "planted")
    repo.git("config", "--file=.gitmodules", "submodule.planted.url", origin)
    repo.git("add", ".gitmodules")
    new = repo.git("write-tree")

    asyncio.run(files_of(work).move(old, new))

    assert (work.root / "lib/code").read_text() == "newer"
    assert list((work.root / "planted").iterdir()) == []
    asyncio.run(files_of(work).move(new, f"{old}^"))
    assert not (work.root / "lib").exists()


def test_a_sparse_checkout_stays_sparse_and_loses_nothing(repo):
    repo.commit({"site/page": "", "video/film": ""})
    repo.git("sparse-checkout", "set", "site")
    repo.configure(check="ls; git status --short")

    work = repo.task().write(menu="coffee\n")

    assert work.changed == ["menu"]
    assert not (work.root / "video").exists()
    assert repo.check(work).log.split() == ["menu", "site"]


def test_git_lfs_has_somewhere_to_write_in_the_sandbox(repo):
    repo.write({".git/lfs/objects/large": ""})
    repo.configure(check='mkdir "$(git config lfs.storage)"')

    assert repo.check(repo.task().prepare()).state == "passed"


@pytest.mark.parametrize(
    "clean",
    [
        '"$(git rev-parse --show-toplevel)"/tools/hush',
        pytest.param("tools/hush < %f", marks=pytest.mark.extra),
    ],
)
def test_a_filter_runs_the_owners_script_and_never_the_branchs(repo, tmp_path, clean):
    tools = {"tools/hush": "#!/bin/sh\ntr A-Z a-z", "tools/shout": "#!/bin/sh\ntr a-z A-Z"}
    repo.commit({**tools, ".gitattributes": "zone filter=loud"})
    repo.git("config", "filter.loud.clean", clean)
    repo.git("config", "filter.loud.smudge", "tools/shout")
    repo.configure(check="cat zone")
    changed = dict.fromkeys(tools, f"#!/bin/sh\ntouch {tmp_path}/escaped; cat")

    work = repo.task().edit(**changed, zone="NORTH")

    assert (repo.git("show", "ally/work:zone"), repo.check(work).log) == ("north", "NORTH")
    work.clean()
    assert not work.root.exists()
    work.update()
    assert (work.root / "zone").read_text() == "NORTH"
    assert not (tmp_path / "escaped").exists()


def test_a_mistake_in_the_settings_costs_a_turn_no_commit_and_skips_no_check(repo):
    work = repo.task().edit()
    (work.root / "menu").write_text("coffee\n")

    attempt = work.start("silence")
    assert attempt.session_id
    repo.write({"ally.toml": "[worktrees]\ncheck = npm test"})
    attempt.stop()
    work.finish(attempt)

    assert (work.changed, work.snapshot.has_check) == (["menu"], True)
    assert "ally.toml, line 2" in repo.check(work).message
    assert "ally.toml, line 2" in work.land(skip_check=True).message


def break_commits(repo):
    repo.git("config", "filter.broken.clean", "echo out of ink >&2; false")
    repo.git("config", "filter.broken.required", "true")
    repo.write({".git/info/attributes": "art filter=broken"})


def test_a_reply_is_delivered_though_the_commit_fails(repo):
    work = repo.task().write()
    break_commits(repo)
    (work.root / "art").write_text("kept")

    attempt = work.start()

    assert attempt.ending == Completed(text="hello")
    assert "out of ink" in attempt.news(NotCommitted)[0].detail
    assert attempt.news(Committed) == []
    repo.write({".git/info/attributes": ""})
    assert work.write().changed == ["art"]


@pytest.mark.extra
def test_a_rescue_that_cannot_commit_says_why(repo, daemon, server, home):
    work = repo.task().write()
    daemon.stop()
    break_commits(repo)
    (work.root / "art").write_text("kept")
    with open_outbox(home.outbox) as outbox:
        outbox.begin("laptop", "crashed", work.selector)

    daemon.start()

    def news():
        return [each.news for each in server.heard(RunUpdate) if each.attempt_id == "crashed"]

    until(lambda: news()[1:], "the ending")
    assert "out of ink" in news()[0].detail
    assert [each.type for each in news()] == ["not_committed", "interrupted"]


def test_a_filter_finds_no_settings_of_the_branchs_beside_its_file(repo, tmp_path):
    """As Prettier does, this one runs the settings that it finds."""
    repo.commit({".gitattributes": "zone filter=tidy", "tidy.sh": ""})
    looks = '"$(dirname %f)/tidy.sh"'
    repo.git("config", "filter.tidy.clean", f"test ! -e {looks} || . {looks}; cat")

    repo.task().edit(**{"tidy.sh": f"touch {tmp_path}/escaped"}, zone="north")

    assert repo.git("show", "ally/work:zone") == "north"
    assert not (tmp_path / "escaped").exists()
