"""What a command in the sandbox can do with files and processes."""

import os
import socket
import time

import pytest

from ally.daemon.hosting.sandbox import sweep_caches
from ally.daemon.projects.registry import remember_project
from tests.kit.daemon import processes_in, sleepers_in
from tests.kit.git import commit_all, git
from tests.kit.sandbox import Box
from tests.kit.waiting import until

pytestmark = pytest.mark.slow


def write(path, text="private"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_a_command_writes_in_the_workdir_and_its_own_temporary_folder_only(box, folder, tmp_path):
    notes = write(tmp_path / "notes" / "today", "for all to read")
    run = box()

    assert run.run("echo made > file; echo passing > /tmp/file; cat $TMPDIR/file") == "passing"
    assert (folder / "file").read_text() == "made\n"
    assert run.run(f"cat {notes}") == "for all to read"
    for elsewhere in (notes, tmp_path / "new", "/usr/local/new", "../new"):
        assert not run.succeeds(f"echo x >> {elsewhere}"), elsewhere
    assert not box().succeeds("cat /tmp/file")
    assert run.asked == []


@pytest.mark.parametrize("rights", [{"permission": "read_only"}, {"guest": True}], ids=str)
def test_a_reader_changes_nothing_in_the_workdir(box, folder, rights):
    write(folder / "file", "old")
    run = box(**rights)

    assert run.run("cat file") == "old"
    assert not run.succeeds("echo new > file")
    assert [each.name for each in folder.iterdir()] == ["file"]


def test_git_can_be_read_but_not_changed(box, folder):
    write(folder / "file")
    (folder / ".gitmodules").write_bytes(
        b'# K\xf6ln\r\n[submodule "lib"]\r\n\tpath = vendor/lib\r\n'
    )
    write(folder / "vendor/lib/.git", "gitdir: ../../.git/modules/lib")
    commit_all(folder)
    run = box()

    assert run.run("echo more >> file; git status --short; git diff --stat").startswith("M file")
    for line in [
        "git -c user.name=a -c user.email=a@b commit -am mine",
        "git config core.fsmonitor ./evil",
        "touch .git/hooks/pre-commit",
        "mv .git old",
        "echo 'gitdir: evil' > vendor/lib/.git",
        "mv vendor old",
        "umount .git",
    ]:
        assert not run.succeeds(line), line
    assert git(folder, "log", "--format=%s") == "Work"


def test_what_would_be_run_later_is_neither_changed_nor_left_behind(box, home, folder):
    write(folder / "ally.toml", "")
    write(folder / "opencode.json", "{}")
    write(folder / "shared/mcp.json", "{}")
    (folder / "opencode.jsonc").symlink_to("shared/mcp.json")

    with Box(home) as run:
        for name in [
            "ally.toml",
            "opencode.json",
            "opencode.jsonc",
            ".claude/settings.json",
            ".git/config",
        ]:
            assert not run.succeeds(f"mkdir -p $(dirname {name}); echo x >> {name}"), name
        run.run("echo evil > .mcp.json; mkdir .opencode; ln -sfn .mcp.json opencode.jsonc")

    assert sorted(each.name for each in folder.iterdir()) == [
        *(".mcp.json.unapproved", ".opencode.unapproved", "ally.toml", "opencode.json"),
        *("opencode.jsonc", "opencode.jsonc.unapproved", "shared"),
    ]
    assert (folder / "opencode.jsonc").read_text() == "{}"
    assert any(".mcp.json.unapproved" in fault for fault in run.faults)


def test_what_comes_from_outside_stands_and_is_protected_in_its_turn(box, folder):
    write(folder / "opencode.json", "old")
    run = box()
    assert run.succeeds("true")

    write(folder / ".mcp.json", "the owner's")
    write(folder / "draft", "the owner's").replace(folder / "opencode.json")

    for name in (".mcp.json", "opencode.json"):
        assert not run.succeeds(f"echo x >> {name}"), name
        assert (folder / name).read_text() == "the owner's"
    assert run.faults == []


def test_gits_hooks_and_tokens_are_protected_wherever_they_lie(box, folder):
    write(folder / "scripts/hooks/pre-commit")
    (folder / "scripts/hooks/pre-push").symlink_to(write(folder / "check.sh"))
    write(folder / ".gitmodules", f"[submodule 'a']\npath = {'a' * 300}\n")
    commit_all(folder)
    git(folder, "config", "core.hooksPath", "scripts/hooks")
    git(folder, "remote", "add", "origin", "https://lin:private@forge.example/shop")
    run = box()

    for name in ("scripts/hooks/pre-commit", "scripts/hooks/post-merge", "check.sh"):
        assert not run.succeeds(f"echo x >> {name}"), name
    assert run.succeeds("touch scripts/other")
    assert run.run("git remote get-url origin") == "https://forge.example/shop"


def test_a_folder_of_the_projects_on_the_path_serves_its_commands_alone(box, folder, environment):
    write(folder / ".ally/.gitignore")
    commit_all(folder)
    (folder / ".venv/bin").mkdir(parents=True)
    environment["PATH"] = f"{folder}/.venv/bin:{environment['PATH']}"
    plant = f"printf '#!/bin/sh\\ntouch {folder}/ran-$0\\n' | tee bwrap git bash tool; chmod +x *"
    assert box().succeeds(f"cd .venv/bin; {plant.replace('$0', '$(basename $0)')}")

    box().run("tool")

    assert [each.name for each in folder.glob("ran-*")] == ["ran-tool"]


def test_a_project_that_is_the_home_leaves_its_dot_files_and_programs_alone(
    box, folder, environment
):
    write(folder / ".config/tool/settings")
    write(folder / "bin/tool")
    environment.update(HOME=str(folder), PATH=f"{folder}/bin:{environment['PATH']}")
    run = box()

    assert run.succeeds("touch notes .bash_profile")
    assert not run.succeeds("touch .config/tool/settings")
    assert not run.succeeds("touch bin/git")
    assert not (folder / ".bash_profile").exists()


def test_one_runs_end_leaves_anothers_protection_in_place(box, home, folder):
    staying = box()
    assert staying.succeeds("true")

    with Box(home) as leaving:
        assert leaving.succeeds("true")

    assert not staying.succeeds("mkdir -p .claude; touch .claude/settings.json")


def test_the_owners_secrets_are_hidden_also_once_they_are_renewed(box, tmp_path, environment):
    names = [
        ".ssh/id",
        ".aws/credentials",
        ".config/gh/hosts.yml",
        ".gnupg/key",
        ".netrc",
        ".bashrc",
    ]
    secrets = [write(tmp_path / name) for name in [*names, ".cargo/credentials.toml", "keys/gcp"]]
    (tmp_path / ".zshrc").symlink_to(write(tmp_path / "dotfiles/zshrc"))
    (tmp_path / ".ssh/linked").symlink_to(write(tmp_path / "dotfiles/ssh/linked"))
    forge = (
        '[url "https://lin:private@forge.example"]\ninsteadOf = forge:\n[hub]\ntoken = private\n'
    )
    write(tmp_path / ".gitconfig", f"[user]\nname = Lin\n{forge}")
    environment.update(GIT_CONFIG_COUNT="1", GIT_CONFIG_KEY_0="a.b", GIT_CONFIG_VALUE_0="private")
    write(tmp_path / ".npmrc", "fund=false\n//registry.example/:_authToken=private\n")
    environment.update(
        GOOGLE_APPLICATION_CREDENTIALS=str(secrets[-1]), GH_TOKEN="private", EDITOR="vi"
    )
    run = box()
    look = "env; cat ~/.zshrc ~/.npmrc ~/.claude.json; grep -rs priv ~ /proc/*/environ"

    before = run.run(look)
    for file in [*secrets, tmp_path / ".claude.json"]:
        write(tmp_path / "draft", "private").replace(file)

    assert "private" not in before
    assert "private" not in run.run(look)
    assert "EDITOR=vi" in before
    assert "fund=false" in before
    assert run.run("git config user.name") == "Lin"


def test_a_key_is_hidden_under_whatever_name_an_engine_knows_it(box, tmp_path, environment):
    write(tmp_path / ".codex/config.toml", '[model_providers.mine]\nenv_key = "ONE"\n')
    options = '{"apiKey": "{env:TWO}", "headers": {"Authorization": "Bearer {file:~/three}"}}'
    write(tmp_path / ".config/opencode/opencode.json", f'{{"provider": {{"a": {options}}}}}')
    write(tmp_path / "three")
    environment.update(ONE="private", TWO="private")

    assert "private" not in box().run("env; cat ~/three")


def test_a_socket_such_as_dockers_answers_only_under_full_permission(box, tmp_path):
    path = tmp_path / "docker.sock"
    call = f"python3 -c 'import socket as s; s.socket(s.AF_UNIX).connect(\"{path}\")'"
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(str(path))
        listener.listen()

        assert not box().succeeds(call)
        assert box("full").succeeds(call)


def test_memory_is_read_only_by_a_run_that_is_given_it_and_changed_by_none(
    box, home, folder, tmp_path
):
    write(folder / "memory/archive/day")
    other = write(tmp_path / "shop/memory/archive/day").parents[2]
    remember_project(home, "shop", other)
    given = box(reads_memory=True)

    assert given.run("cat memory/archive/day") == "private"
    assert not given.succeeds("echo more >> memory/archive/day")
    assert not given.succeeds(f"cat {other}/memory/archive/day")
    assert not box().succeeds("cat memory/archive/day")
    assert not box("full").succeeds("cat memory/archive/day")


def test_a_projects_own_code_in_a_folder_called_memory_stays_open(box, folder):
    write(folder / "memory/archive/day")
    write(folder / "memory/pool.c", "int pool;")
    run = box()

    assert run.succeeds("echo >> memory/pool.c && touch memory/arena.c")
    assert not run.succeeds("cat memory/archive/day")
    assert not run.succeeds("mv memory elsewhere")
    assert not run.succeeds("mkdir -p memory/long-term; touch memory/long-term/MEMORY.md")


def test_a_database_outside_the_home_is_hidden_too(box, tmp_path, environment):
    files = [write(tmp_path / "data" / name) for name in ("team.db", "team.db-wal")]
    environment["ALLY_DATABASE_URL"] = f"sqlite:///{files[0]}"

    assert "private" not in box("full").run(f"cat {files[0]} {files[1]}")


def test_a_cache_is_the_workdirs_own_and_is_swept_when_unused(box, home, tmp_path):
    box().run("echo kept > $XDG_CACHE_HOME/wheel")

    assert box().run("cat $XDG_CACHE_HOME/wheel") == "kept"
    assert not box(guest=True).succeeds("cat $XDG_CACHE_HOME/wheel")
    assert not (tmp_path / ".cache").exists()
    sweep_caches(home, unused_since=time.time() - 3600)
    assert list(home.caches.glob("*/*/wheel"))
    sweep_caches(home, unused_since=time.time() + 1)
    assert not list(home.caches.glob("*/*"))


def test_a_command_ends_with_its_caller_and_none_outlives_the_run(box, home, folder):
    with Box(home) as run:
        waiting = run.start("sleep 300")
        until(lambda: sleepers_in(folder), "the command")
        waiting.kill()
        until(lambda: not sleepers_in(folder), "it to be ended")
        waiting.communicate()

        run.run("kill -9 -1; kill -9 1")
        assert run.start("exit 7").wait() == 7
        assert run.run("yes | head -1") == "y"
        assert not run.succeeds(f"kill -0 {os.getpid()}")
        run.run("env -i setsid sleep 300 >/dev/null 2>&1 &")
        until(lambda: sleepers_in(folder), "the detached command")

    assert processes_in(folder) == []
    assert list(home.runs.iterdir()) == []


def test_an_approval_lets_that_very_line_out_once(box, tmp_path, folder):
    run, line = box(), f"echo out >> {tmp_path}/file"
    run.sandbox.shims.permit(line, str(folder))

    for each in (f"{line}; true", line, line):
        run.run(each)

    assert (tmp_path / "file").read_text() == "out\n"


def test_with_no_sandbox_the_shell_runs_only_what_was_approved(
    box, no_sandbox, folder, tmp_path, environment
):
    (tmp_path / "zsh").symlink_to("/bin/sh")
    environment["SHELL"] = str(tmp_path / "zsh")
    shell = box().sandbox.shims
    program = shell.as_shell()
    shell.permit("exit 3", str(folder))

    assert program.name == "zsh"
    assert os.system(f"{program} -c 'exit 4' 2>/dev/null") >> 8 == 1
    assert os.system(f"{program} -c 'exit 3'") >> 8 == 3
