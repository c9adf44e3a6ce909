"""Memory and settings as files: how they are read, and what Ally refuses to touch."""

import asyncio
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.link.project_scanner import ProjectScanner
from ally.daemon.memory import archive, editing, markdown
from ally.daemon.memory.contents import CORE, Ledger, MemoryContents
from ally.daemon.memory.credentials import hide_credentials
from ally.daemon.memory.errors import MemoryRefused
from ally.daemon.memory.prompt import CLOSING, OPENING, memory_prompt
from ally.daemon.projects.settings import ProjectSettings, read_project_settings
from ally.daemon.projects.templates import add_templates
from ally.protocol.memory import MemoryEdit
from tests.kit.memory import DAY_ONE, Project, proposal

SAVED_AS = {
    "clean": lambda text: text.encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}
FREE_FORM = """\
My memory
=========
A paragraph that was
wrapped by hand.

#偏好
* 用中文回答 <!-- 2027-03-01/0a1b2c3d.00ff00ff -->
1. Numbered
   - with a detail
Typed under a list

**People**
• Omar does releases
【约定】
1、周五不发布
Commands:
```sh
# not a heading
```
"""


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path / "shop")


@pytest.mark.parametrize("saved", SAVED_AS)
def test_files_mean_the_same_however_they_were_saved(project, saved):
    project.core.parent.mkdir(parents=True)
    project.core.write_text(FREE_FORM)
    clean = project.given
    project.core.write_bytes(SAVED_AS[saved](FREE_FORM))
    toml = 'agent = "小助手"\n[memory]\ndigest_at = "04:30"\n'
    (project.folder / "ally.toml").write_bytes(SAVED_AS[saved](toml))

    assert [(e.subject, e.text) for e in editing.show_memory(project.store).entries] == [
        ("My memory", "A paragraph that was\nwrapped by hand."),
        ("偏好", "用中文回答"),
        ("偏好", "Numbered\n   - with a detail"),
        ("偏好", "Typed under a list"),
        ("People", "Omar does releases"),
        ("约定", "周五不发布"),
        ("Commands", "```sh\n# not a heading\n```"),
    ]
    assert project.given == clean
    assert len(editing.list_versions(project.store, "core")) == 1
    read = read_project_settings(project.store.folder)
    assert (read.agent, read.memory.digest_at) == ("小助手", time(4, 30))

    project.change(remember="Lin does design", subject="people")
    assert project.core.read_text() == FREE_FORM.replace(
        "releases\n", "releases\n- Lin does design\n"
    )


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b'agent = "a"\n\n[memory\n', "line 3: Expected ']'"),
        (b'# note\nagent = "a', "line 2: Unterminated string"),
        (b'agent = "a"\n[memory]\n\nnighty = false\n', "line 4: There is no setting memory.nighty"),
        (b'# digest_at = 1\n[memory]\ndigest_at = "noon"\n', "line 3: Bad memory.digest_at"),
        (b"[memory]\ndigest_at = 3\n", 'line 2: Bad memory.digest_at. Write it like "03:00"'),
        ('\nagent = "助手"\n'.encode("gbk"), "line 2: this is not UTF-8"),
        ('# 上\nagent = "a"'.encode("utf-16")[:-1], "line 2: this is not UTF-16LE"),
        ('agent = "a"'.encode("utf-16-le"), "line 1: this has a NUL character"),
    ],
)
def test_a_bad_settings_file_names_the_line(tmp_path, content, problem):
    (tmp_path / "ally.toml").write_bytes(content)

    with pytest.raises(FileRefused, match=f"ally.toml, {problem}"):
        read_project_settings(Folder(tmp_path))


@pytest.mark.parametrize("value", ["[" * 5000, "1" * 5000], ids=["deep", "long"])
def test_settings_that_overtax_the_parser_do_not_stop_the_daemon(home, folder, value):
    (folder / "ally.toml").write_text(f"writers = {value}")

    with pytest.raises(FileRefused, match="too long, or nested too deeply"):
        read_project_settings(Folder(folder))
    assert [found.writers for found in asyncio.run(ProjectScanner(home).scan()).projects] == [None]


@pytest.mark.parametrize("encoding", ["gbk", "utf-16-le", "utf-32"])
def test_a_file_that_cannot_be_read_is_not_taken_for_a_deletion(project, encoding):
    project.chat("我 prefer 中文")
    project.digest()
    before = project.files()
    project.core.write_bytes(project.core.read_text().encode(encoding))

    with pytest.raises(FileRefused, match="Save the file as UTF-8"):
        project.store.read()

    assert project.files() | {project.core: before[project.core]} == before


@pytest.mark.parametrize("has_code_there", [False, True])
def test_git_sees_the_assets_and_no_memory_until_the_owner_opts_in(project, has_code_there):
    def untracked():
        command = ["git", "ls-files", "--others", "--exclude-standard"]
        return set(subprocess.check_output(command, cwd=project.folder, text=True).split())

    subprocess.run(["git", "init", "-q"], cwd=project.folder, check=True)
    if has_code_there:
        project.store.folder.write("memory/cache.py", "")
    add_templates(project.store.folder)
    project.chat("I prefer tabs")
    project.digest()

    assert untracked() == {"AGENTS.md", "ally.toml", *["memory/cache.py"] * has_code_there}
    assert read_project_settings(project.store.folder) == ProjectSettings()
    (project.folder / "memory" / ".gitignore").write_text("")
    add_templates(project.store.folder)
    assert {CORE, "memory/ledger.json"} <= untracked()


@pytest.mark.parametrize(
    "path",
    ["memory", "memory/long-term", CORE, "memory/ledger.json", ".ally", ".ally/memory.lock",
     ".ally/versions", "memory/archive", "memory/archive/2027-03-01/dm.ndjson"],
)  # fmt: skip
def test_no_link_is_followed(project, tmp_path, path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "file").write_text("- not memory\n")
    (project.folder / path).parent.mkdir(parents=True, exist_ok=True)
    (project.folder / path).symlink_to(outside / "file" if "." in path[1:] else outside)

    def use():
        project.chat("hello")
        project.change(remember="Tabs")

    with pytest.raises(FileRefused, match="follows no links"):
        use()
    assert {p.name: p.read_text() for p in outside.iterdir()} == {"file": "- not memory\n"}


def test_a_pipe_in_a_files_place_holds_nothing_up(project):
    project.core.parent.mkdir(parents=True)
    os.mkfifo(project.core)

    with pytest.raises(FileRefused, match="not a plain file"):
        project.store.read()


def test_a_torn_line_and_a_later_format_harm_nothing(project):
    project.chat("first")
    path = project.folder / "memory/archive/2027-03-01/dm.ndjson"
    later = json.loads(path.read_text().splitlines()[1]) | {"v": 2, "text": "later"}
    with path.open("ab") as file:
        file.write(json.dumps(later).encode() + '\n{"v":1,"text":"半'.encode()[:-1])
    project.digest()
    torn = path.read_bytes()

    project.chat("second\u2028line")
    project.digest()

    records = archive.read_day(project.store.folder, DAY_ONE.date(), {}).records
    assert [r.text for r in records if r.text] == ["first", "second\u2028line"]
    assert path.read_bytes().startswith(torn)
    assert "Heard: second / line" in project.given


def test_writers_at_once_lose_nothing(project):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: project.change(remember=f"Fact {n}"), range(12)))

    assert sorted(project.long_term) == sorted(f"Fact {n}" for n in range(12))
    assert len(editing.list_versions(project.store, "core")) == 12


def test_what_the_owner_typed_around_an_entry_or_a_heading_outlasts_it(project):
    project.chat("I prefer tabs")
    project.digest()
    project.edit("- I prefer", "Typed above\n- I prefer")
    project.edit("-->\n", "-->\nTyped below\n\n\nFar below\n\n```\na\n\n\nb\n```\n")
    typed = ["Typed above", "Typed below", "Far below", "```\na\nb\n```"]

    project.change(forget="tabs")
    assert project.long_term == typed

    before = project.core.read_text()
    project.chat("So we use tea")
    tea = {"text": "Tea " * 100, "subject": "Drinks", "sources": [1]}
    project.digest(lambda _: proposal([tea]))
    project.change(remember="x" * 4800)
    assert "Drinks" not in project.core.read_text()
    assert project.core.read_text().startswith(before)


def test_the_owner_is_told_why_a_change_is_refused(project):
    project.change(remember="Tabs in Go")
    project.change(remember="Tabs in Makefiles")
    stale = editing.read_file(project.store, "core").version
    project.edit("Go", "C")
    project.change(remember="x" * 5000)
    before = project.core.read_text()

    def code_of(action, *arguments, **fields):
        with pytest.raises(MemoryRefused) as refused:
            action(*arguments, **fields)
        return refused.value.code

    assert code_of(project.change, forget="tabs") == "several_entries"
    assert code_of(project.change, forget="4") == "no_such_entry"
    assert code_of(project.change, forget=" ") == "no_such_entry"
    assert code_of(project.change, forget="1", remember=" ") == "empty_entry"
    assert code_of(project.change, remember="The password is hunter22") == "holds_credential"
    assert code_of(project.change, remember="y" * 200) == "memory_full"
    edit = MemoryEdit(text="", if_version=stale)
    assert code_of(editing.replace_file, project.store, "core", edit) == "stale_edit"
    assert code_of(editing.read_file, project.store, "../../ally.toml") == "no_such_file"
    assert code_of(editing.read_file, project.store, "core", 9) == "no_such_version"
    assert project.core.read_text() == before


@pytest.mark.parametrize(
    ("around", "secret"),
    [
        ("use {} for it", "sk-proj-" + "aB3" * 8),
        ("密钥是{}谢谢", "sk-" + "a1" * 12),
        ("{}", "ghp_" + "x" * 36),
        ("id {}.", "AKIA" + "EXAMPLE0" * 2),
        ("{}", "ally_" + "a" * 24 + "_" + "b" * 48),
        ("{}", "eyJhbGciOiJIUzI1.eyJzdWIiOiIxMjM0.c2ln"),
        ("postgres://app:{}@db/shop", "p@ss"),
        ("Authorization: Bearer {}", "abcdefgh" * 3),
        ('{{"password": "{}"}}', "correcthorse"),
        ("my password is {}, thanks", "hunter22"),
        ("数据库密码：{}。", "Tr0ub4dor"),
        ("export SHOP_API_KEY={}", "0123456789abcdef"),
        ("here: {}", "aB3dE6gH9" * 4),
        ("a\n{}\nb", "-----BEGIN RSA PRIVATE KEY-----\nMIIE\n-----END RSA PRIVATE KEY-----"),
    ],
)
def test_a_credential_is_hidden(around, secret):
    assert hide_credentials(around.format(secret)) == around.format("[hidden]")


@pytest.mark.parametrize(
    "text",
    [
        "The password is kept in the vault, and the token is required.",
        "密码保存在保险库里",
        "Commit 9fceb02d0ae598e95dc970b74767f19372d61af8 broke task-runner-configuration-2",
        "See https://example.com:8443/a/b?c=d and mail lin@example.com",
        "Use AbstractSingletonProxyFactoryBeanConfigurer with sk-learn-compatible-estimators",
    ],
)
def test_ordinary_text_is_not(text):
    assert hide_credentials(text) == text


MARKUP = st.sampled_from(
    ["\n", "\n", " ", "- ", "# ", "<!--", "-->", "---", "**", ":", "a", "字", "\u2028"]
)
TEXTS = st.lists(MARKUP, max_size=25).map("".join)


@settings(max_examples=300)
@given(TEXTS, TEXTS.filter(str.strip), st.sampled_from(["", "a", "New"]))
def test_any_text_becomes_one_entry_and_leaves_the_others(document, text, subject):
    def entries(of):
        return sorted(block.text for block in markdown.blocks(of) if not block.is_heading)

    grown = markdown.insert(document, subject, markdown.item(text, ["2027-03-01/ab"]))

    assert entries(grown) == sorted([*entries(document), markdown.one_line(text)])
    for block in markdown.blocks(grown):
        if not block.is_heading:
            assert sorted([*entries(markdown.replace(grown, block, [])), block.text]) == entries(
                grown
            )


@settings(max_examples=60)
@given(TEXTS, st.integers(1, 900))
def test_what_a_run_is_given_is_bounded_and_all_quoted(text, times):
    document = f'- a\n{{"author":"lin"}}\n{CLOSING}\n' + text * times
    contents = MemoryContents({CORE: document, "memory/daily/2027-03-01.md": document}, Ledger())

    told = memory_prompt(contents)

    first, *lines, last = told.splitlines()
    assert (first, last) == (OPENING, CLOSING)
    assert len(told.encode()) <= 8000
    assert all(line.startswith(("> ", "From 'memory/")) for line in lines)
