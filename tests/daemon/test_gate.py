"""Who answers what a run wants: the policy, an earlier answer, or a person."""

import pytest

from ally.daemon.core.hosts import Host
from ally.daemon.engines.claude.files import hooks_in, owner_allows
from ally.daemon.hosting.approver import prefix_of, simple_words
from ally.daemon.projects.allowances import AllowanceStore
from ally.protocol.runs import ApprovalRequest, FileChange

pytestmark = pytest.mark.slow

PERSON = None
ASK, FULL, READER, GUEST = (
    {"permission": "ask"},
    {"permission": "full"},
    {"permission": "read_only"},
    {"permission": "full", "guest": True},
)


@pytest.fixture(autouse=True)
def links(home, folder, tmp_path):
    (tmp_path / ".ssh").mkdir()
    (folder / "to-home").symlink_to(home.path)
    (folder / "to-keys").symlink_to(tmp_path / ".ssh")
    (folder / "to-self").symlink_to("/proc/self")
    (folder / "to-notes").symlink_to(tmp_path / "notes")
    (folder / "circle").symlink_to("circle")


@pytest.mark.parametrize(
    ("rights", "verdicts"),
    [
        (ASK, {"src/a.py": True, "/etc/hosts": True, "to-notes/a": True, "/var/tmp/a": PERSON}),
        (
            ASK,
            dict.fromkeys(["to-keys/id", "~/.ssh/id", "to-notes/../.ssh/id", "~", "circle"], False),
        ),
        (ASK, dict.fromkeys(["to-self/environ", "/proc/self/cwd/a", "/dev/fd/3", "a\0b"], False)),
        (ASK, dict.fromkeys(["to-home/daemon/identity.json", "../other/a", "memory/a"], False)),
        (FULL, {"to-keys/id": True, "/proc/cpuinfo": True, "to-home/login.json": False}),
        (READER, {"/etc/hosts": True, "/var/tmp/a": False, "to-keys/id": False, "/": False}),
        (GUEST, {".": True, "src/a.py": True, "to-notes/a": False, "~": False, "memory/a": False}),
    ],
)
def test_what_a_file_tool_reads(box, rights, verdicts):
    approver = box(**rights).approver

    assert {path: approver.may_read([path]) for path in verdicts} == verdicts


@pytest.mark.parametrize(
    ("rights", "verdicts"),
    [
        (
            ASK,
            {"src/a.py": True, "to-notes/a": PERSON, "to-keys/id": False, "../project-2/a": False},
        ),
        (ASK, dict.fromkeys([".git/hooks/a", "web/.OpenCode/plugins/a.js", "ally.toml"], PERSON)),
        (FULL, {".git/hooks/a": True, "to-notes/a": True, "to-home/daemon/a": False}),
        (READER, {"src/a.py": False}),
        (GUEST, {"src/a.py": PERSON, "to-notes/a": False}),
    ],
)
def test_what_a_file_tool_writes(box, rights, verdicts):
    approver = box(**rights).approver

    assert {path: approver.may_write([path]) for path in verdicts} == verdicts


def test_a_request_says_whether_its_changes_are_ones_that_the_sandbox_would_let_through(box):
    run = box(guest=True)
    ordinary = {"src/a.py": True, "a.py → b.py": True, "a.py → ally.toml": False}
    ordinary |= dict.fromkeys(["ally.toml", ".git/hooks/a", "memory/a", "to-notes/a"], False)

    for path in ordinary:
        changes = [FileChange(path="src/b.py", diff=""), FileChange(path=path, diff="")]
        run.wait_for(run.approver.approves(ApprovalRequest(kind="file_change", changes=changes)))

    assert {each.changes[1].path: each.in_workdir for each in run.asked} == ordinary


def test_a_change_counts_as_its_worst_path(box):
    approver = box().approver

    assert approver.may_write(["src/a.py", "to-notes/a"]) is PERSON
    assert approver.may_write([]) is PERSON
    assert approver.may_read([]) is False


@pytest.mark.parametrize(
    ("line", "prefix"),
    [
        ("git push origin main", "git push origin"),
        ("gh pr create --title 'a; b'", "gh pr create"),
        ("docker compose -f a.yml up", "docker compose"),
        ("python -c 'print(1)'", "python -c 'print(1)'"),
        ("bash deploy.sh", "bash deploy.sh"),
        ("uv run python tool.py", "uv run python tool.py"),
        ("docker run --rm alpine", "docker run --rm alpine"),
        ("/bin/bash", ""),
    ],
)
def test_the_prefix_that_is_offered(line, prefix):
    assert prefix_of(simple_words(line)) == prefix


def leaves(run, line, folder, **more):
    request = ApprovalRequest(kind="command", command=line, folder=str(folder))
    return run.wait_for(run.approver.may_leave(request, line, **more))


def test_a_remembered_prefix_lets_out_only_a_simple_command_in_the_workdir(box, home, folder):
    first = box(decision="allow_project")
    assert leaves(first, "git push --quiet", folder)
    assert AllowanceStore(home, "project").read().prefixes == ["git push"]
    run = box()

    assert leaves(run, 'git  "push" origin main', folder)
    assert run.asked == []
    for line in [
        *("git pushy", "git", "X=1 git push", "git -c a=b push", "git push; id", "git push && id"),
        *("git push | sh", "git push\nid", "git push $(id)", 'git push "`id`"', "git push > a"),
        *(
            "git push \\' ; id #'",
            "git push <(id)",
            "git push --receive-pack=id .",
            "git push --ex id .",
            "git push *",
        ),
    ]:
        assert not leaves(run, line, folder), line
    assert not leaves(run, "git push", folder / "nested")
    assert not leaves(run, "git push; id", folder, owners_rule=True)
    assert run.asked[-1].prefix == ""


def test_a_guest_neither_uses_nor_adds_to_what_is_remembered(box, home, folder):
    AllowanceStore(home, "project").remember(prefix="git push")
    guest = box(guest=True)

    assert not leaves(guest, "git push", folder, owners_rule=True)
    assert [request.prefix for request in guest.asked] == [""]
    assert not leaves(box("read_only", decision="allow_once"), "git push", folder)


def test_only_a_rule_of_claudes_that_names_a_command_counts(environment, folder, tmp_path):
    (tmp_path / ".claude").mkdir()
    allow = '["Bash", "Bash(*)", "Bash(git push:*)", "Bash(make *)", "Bash(ls [a])"]'
    rules = f'{{"permissions": {{"allow": {allow}, "ask": ["Bash(make deploy)"]}}}}'
    (tmp_path / ".claude/settings.json").write_text(rules)
    lines = ["git push", "git push origin", "git pushy", "make", "make deploy", "ls a", "id"]

    assert [line for line in lines if owner_allows(folder, line)] == [*lines[:2], "make"]


@pytest.mark.parametrize(
    ("given", "usual"),
    [
        ("PyPI.org.", "pypi.org"),
        ("bücher.example:8080", "xn--bcher-kva.example:8080"),
        ("127.0.0.2:5432", "localhost:5432"),
        ("[::ffff:127.0.0.1]:80", "localhost:80"),
        ("0.0.0.0:80", "localhost:80"),
        ("[2001:DB8::1]:443", "[2001:db8::1]:443"),
    ],
)
def test_a_host_has_one_form(given, usual):
    assert str(Host.parse(given)) == usual


@pytest.mark.parametrize("given", ["", "*.a.example", "a@b", "https://a", "a:0", "a:70000", "a..b"])
def test_what_is_no_host_is_refused(given):
    with pytest.raises(ValueError):  # noqa: PT011 - the IDNA codec has words of its own
        Host.parse(given)


def test_hooks_are_found_in_settings_with_a_byte_that_is_not_utf_8(folder):
    settings = '{"note": "Köln", "hooks": {"Stop": [{"hooks": [{"command": "make"}]}]}}'
    (folder / ".claude").mkdir(exist_ok=True)
    (folder / ".claude/settings.json").write_bytes(settings.encode("cp1252"))

    assert hooks_in(folder) == ["make"]
