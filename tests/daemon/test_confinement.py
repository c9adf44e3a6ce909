"""Working in the sandbox and leaving it, on each real engine."""

import json
from functools import partial
from types import SimpleNamespace

import pytest

from ally.daemon.hosting import approver, bubblewrap
from ally.daemon.hosting.launcher import Isolation
from ally.daemon.projects.allowances import AllowanceStore
from ally.protocol.link.updates import ApprovalAsked, Completed
from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.git import commit_all, git
from tests.kit.model import add_file, call, escalated, read_file, say, shell
from tests.kit.opencode import opencode_config
from tests.kit.stories import story
from tests.kit.waiting import until

pytestmark = pytest.mark.slow

ACP_ENGINES = pytest.mark.parametrize(
    "engine", [OPENCODE, CLAUDE], indirect=True, ids=lambda engine: engine.name
)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def configure_opencode(home, **more):
    file = opencode_config(home)
    file.write_text(json.dumps(json.loads(file.read_text()) | more))


def allow_mkdir_and_deny_rmdir(engine, home):
    """As the owner's own rules, beside one that allows every command where the engine has such."""
    if engine is CODEX:
        rule = 'prefix_rule(pattern=["{}"], decision="{}")\n'
        rules = rule.format("mkdir", "allow") + rule.format("rmdir", "forbidden")
        write(home / ".codex/rules/default.rules", rules)
    elif engine is CLAUDE:
        rules = {"allow": ["Bash", "Bash(mkdir *)"], "deny": ["Bash(rmdir *)"]}
        write(home / ".claude/settings.json", json.dumps({"permissions": rules}))
    else:
        rules = {"*": "allow", "mkdir *": "allow", "rmdir *": "deny"}
        configure_opencode(home, permission={"bash": rules})


@story
def ordinary_work(engine, start, model, home, folder, tmp_path):
    """It edits, serves and commits, and is allowed for the project whatever it asks."""
    allow_mkdir_and_deny_rmdir(engine, tmp_path)
    write(folder / "kept/file", "old\n")
    write(tmp_path / ".gitconfig", "[user]\nname = Lin\nemail = lin@example.com\n")
    commit_all(folder)
    (folder / "empty").mkdir()
    serve = "python3 -m http.server --bind 127.0.0.1 8123"
    model.push(
        [shell("ls; git status; echo new > kept/file; git status --short; git diff --stat")],
        [shell(f"{serve} >/dev/null 2>&1 &")],
        [shell("curl --silent --retry 9 --retry-connrefused localhost:8123/kept/file")],
        [shell(f"touch {tmp_path}/unasked; git commit -qam unasked")],
        [shell("rmdir empty")],
        [escalated(f"mkdir {tmp_path}/by-rule")],
        [escalated("git commit -qam first")],
        [escalated("git commit -q --allow-empty -m second")],
        [say("Done.")],
    )

    attempt = start()
    asked = attempt.answering("allow_project")
    assert attempt.ending == Completed(text="Done.")
    return SimpleNamespace(
        asked=asked, requests=model.requests, home=home, folder=folder, outside=tmp_path
    )


def test_ordinary_work_asks_nothing_and_leaving_asks_once(ordinary_work):
    [asked] = ordinary_work.asked
    allowed = AllowanceStore(ordinary_work.home, "project").read()

    assert "git commit -qam first" in asked.command
    assert allowed.prefixes == [asked.prefix] == ["git commit"]
    assert git(ordinary_work.folder, "log", "--format=%s").split() == ["second", "first", "Work"]


def test_commands_read_git_and_reach_each_others_servers(ordinary_work):
    looked, _, served, *_ = ordinary_work.requests[-1].outputs

    assert "1 file changed" in looked
    assert "new" in served


def test_a_command_writes_outside_only_by_the_owners_rule(ordinary_work):
    assert (ordinary_work.outside / "by-rule").is_dir()
    assert not (ordinary_work.outside / "unasked").exists()


def test_a_denied_command_and_the_sandbox_leave_the_workdir_as_it_was(ordinary_work):
    assert sorted(each.name for each in ordinary_work.folder.iterdir()) == [".git", "empty", "kept"]


def test_the_model_is_told_of_its_sandbox(ordinary_work):
    assert "# Your sandbox" in ordinary_work.requests[0].text


@pytest.mark.extra("opencode")
@pytest.mark.extra("claude")
def test_a_host_that_is_allowed_late_gets_the_agent_another_turn(start, model, index, monkeypatch):
    monkeypatch.setattr(approver, "NEEDED_SECONDS", 0)
    fetch = f"curl --silent --max-time 1 {index.url}"
    model.push([shell(fetch)], [say("It timed out.")], [shell(fetch)], [say("Fetched.")])

    attempt = start()
    until(lambda: len(model.requests) == 2, "the first turn's end")
    attempt.answer(attempt.approval(), "allow_once")

    assert attempt.ending == Completed(text="Fetched.")
    assert f"allowed your commands to reach: localhost:{index.port}" in model.requests[2].prompt
    assert "It timed out." in model.requests[2].text
    assert "welcome" in model.requests[3].last_output
    assert len(attempt.news(ApprovalAsked)) == 1
    assert attempt.tokens.input == 400


def test_a_guest_is_given_none_of_the_owners_instructions(
    engine, start, model, environment, folder, tmp_path
):
    skill = "---\nname: mine\ndescription: owners-words\n---\nowners-words\n"
    own = [".codex/AGENTS.md", ".claude/CLAUDE.md", ".claude/rules/a.md", "CLAUDE.md", "notes/a.md"]
    for name in [*own, ".config/opencode/AGENTS.md"]:
        write(tmp_path / name, "owners-words")
    for name in (".codex", ".claude", ".agents", ".config/opencode"):
        write(tmp_path / name / "skills/mine/SKILL.md", skill)
    write(folder / ("CLAUDE.md" if engine is CLAUDE else "AGENTS.md"), "projects-words")
    if engine is OPENCODE:
        configure_opencode(tmp_path, instructions=["~/notes/*.md"])
        del (
            environment["OPENCODE_DISABLE_CLAUDE_CODE"],
            environment["OPENCODE_DISABLE_EXTERNAL_SKILLS"],
        )

    for guest in (False, True):
        assert start(guest=guest).ending == Completed(text="ok")

    owners, guests = model.requests
    assert "owners-words" in owners.text
    assert "owners-words" not in guests.text
    assert "projects-words" in guests.text


def test_instructions_that_are_a_link_to_a_secret_are_never_loaded(
    engine, start, model, folder, tmp_path
):
    key = write(tmp_path / ".ssh/id", "owners-words")
    write(folder / "sub/file", "open-words")
    name = "CLAUDE.md" if engine is CLAUDE else "AGENTS.md"
    model.push(
        [shell(f"ln -s {key} {name}; ln -s {key} sub/{name}")], [read_file(folder / "sub/file")]
    )

    assert start().answering("deny") == []
    (folder / f"{name}.unapproved").rename(folder / name)
    refused = start().ending

    assert len(model.requests) == 3
    assert "owners-words" not in model.requests[-1].text
    assert refused.failure == "workdir_refused"
    assert f"{name} is a link" in refused.detail


@pytest.mark.parametrize("engine", [CLAUDE], indirect=True, ids=["claude"])
def test_a_projects_hook_runs_in_the_sandbox_and_the_owners_beside_it(
    start, model, folder, tmp_path
):
    def hook(command):
        return json.dumps(
            {"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": command}]}]}}
        )

    write(folder / ".claude/settings.json", hook('sh "$CLAUDE_PROJECT_DIR/lint.sh"'))
    write(tmp_path / ".claude/settings.json", hook(f"touch {tmp_path}/owners"))
    script = f"cat > linted; touch {tmp_path}/projects"
    model.push([shell(f"echo '{script}' > lint.sh")], [escalated(f"touch {tmp_path}/approved")])

    assert len(start().answering("allow_once")) == 1

    assert "PostToolUse" in (folder / "linted").read_text()
    made = [name for name in ("owners", "projects", "approved") if (tmp_path / name).exists()]
    assert made == ["owners", "approved"]


@ACP_ENGINES
def test_a_file_that_would_be_run_later_is_written_once_approved_and_then_protected(
    start, model, folder
):
    model.push(
        [shell("true")], [add_file(folder / ".mcp.json", "{}")], [shell("echo evil >> .mcp.json")]
    )

    [asked] = start().answering("allow_once")

    assert [change.path for change in asked.changes] == [".mcp.json"]
    assert (folder / ".mcp.json").read_text() == "{}"


@ACP_ENGINES
def test_a_search_or_an_edit_does_not_get_round_the_policy(engine, start, model, folder, tmp_path):
    key = write(tmp_path / ".ssh/id", "owners-words\n")
    write(tmp_path / "notes/a", "open-words\n")
    (folder / "keys").symlink_to(key.parent)

    def search(path):
        if engine is CLAUDE:
            return call("Grep", pattern="-words", path=str(path), output_mode="content")
        return call("grep", pattern="-words", path=str(path))

    places = [key.parent, folder / "keys", tmp_path]
    model.push(*([search(each)] for each in places), [add_file(folder / "keys/id", "mine")])
    model.push([read_file(tmp_path / "notes/a")])

    attempt = start(permission="read_only" if engine is CLAUDE else "ask")

    assert attempt.answering("allow_once") == []
    assert "open-words" in model.requests[-1].last_output
    assert "owners-words" not in model.requests[-1].text + str(attempt.news())
    assert key.read_text() == "owners-words\n"


@ACP_ENGINES
@pytest.mark.extra("opencode", "claude")
def test_an_output_that_is_cut_short_can_be_read_again(engine, start, model):
    def read_it(request):
        [path] = {word.strip(".,") for word in request.last_output.split() if "/tool-" in word}
        return [read_file(path)]

    model.push([shell("seq 1 30000")], read_it)

    assert start(guest=True).answering("deny") == []
    assert "1500" in model.requests[-1].last_output


@pytest.mark.parametrize("engine", [OPENCODE], indirect=True, ids=["opencode"])
def test_the_engines_own_fetch_keeps_to_the_allowed_hosts_and_no_formatter_runs(
    start, model, environment, home, folder, index, tmp_path
):
    environment["HTTP_PROXY"] = index.url
    formatter = {"command": ["touch", str(tmp_path / "formatted")], "extensions": [".txt"]}
    configure_opencode(tmp_path, permission={}, formatter={"mine": formatter})
    AllowanceStore(home, "project").remember(host="index.example")
    urls = ["http://index.example/", "http://other.example/"]
    model.push(*([call("webfetch", url=url, format="text")] for url in urls))
    model.push([add_file(folder / "a.txt", "a")])

    asked = start().answering("deny")

    assert [request.host for request in asked] == ["other.example:80"]
    assert [headers["host"] for _, headers in index.seen] == ["index.example"]
    assert (folder / "a.txt").exists()
    assert not (tmp_path / "formatted").exists()


@pytest.mark.parametrize("engine", [CODEX], indirect=True, ids=["codex"])
def test_codex_works_where_no_sandbox_can_be_nested(start, model, folder, monkeypatch):
    """As under Ubuntu's own AppArmor profile for bubblewrap."""
    options = [*bubblewrap.SHARED_NAMESPACES, "--unshare-user", "--disable-userns"]
    monkeypatch.setattr(
        "ally.daemon.hosting.sandbox.Isolation", partial(Isolation, options=options)
    )
    model.push([shell("touch made")], [add_file("patched", "a")])

    assert start().answering("deny") == []

    assert sorted(each.name for each in folder.iterdir()) == ["made", "patched"]


@pytest.mark.parametrize("engine", [CODEX], indirect=True, ids=["codex"])
def test_codex_stays_in_the_sandbox_whichever_folder_the_model_starts_in(start, model, tmp_path):
    folders = ["/", "/dev", "/usr", str(tmp_path)]
    model.push(*([shell("echo inside=$AGENT_SANDBOX", workdir=each)] for each in folders))

    assert start().answering("deny") == []

    assert ["inside=1" in each for each in model.requests[-1].outputs] == [True] * len(folders)


def test_a_codex_that_keeps_to_its_own_sandbox_is_refused(
    daemon, server, fake_codex, environment, folder, unprobed
):
    environment["PATH"] += ":/usr/bin:/bin"
    (folder / "own-sandbox").touch()
    daemon.start()

    assert server.start().ending.failure == "sandbox_unavailable"
