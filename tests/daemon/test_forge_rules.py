"""The pure rules of the forge loop: addresses, CI's files, titles and the pace of polling."""

import pytest

from ally.daemon.core.folders import FileRefused, Folder
from ally.daemon.errands.push_guards import is_ci_configuration
from ally.daemon.forges.interface import ForgeFailed, Repository
from ally.daemon.forges.locating import number_in, repository_at
from ally.daemon.forges.strangers import trimmed
from ally.daemon.forges.watcher import wait_after
from ally.daemon.git.addresses import with_repository
from ally.daemon.projects.settings import read_project_settings
from ally.protocol.forge_items import FoundIssue
from ally.protocol.forges import ForgeKind, ForgeStatus
from ally.protocol.link import MAX_FRAME_BYTES

GITHUB, GITEA = ForgeKind.GITHUB, ForgeKind.GITEA


@pytest.mark.parametrize(
    ("remote", "kind", "site", "expected"),
    [
        ("git@github.com:lin/shop.git", None, None, "https://github.com/lin/shop"),
        ("https://lin:secret@GitHub.com/lin/shop/", None, None, "https://github.com/lin/shop"),
        ("ssh://git@ssh.github.com:443/lin/a.b.git", None, None, "https://github.com/lin/a.b"),
        ("https://acme.ghe.com/lin/shop", None, None, "https://acme.ghe.com/lin/shop"),
        ("work:lin/shop", None, "https://github.com", "https://github.com/lin/shop"),
        ("http://git.lan:3000/tea/lin/shop.git", GITEA, None, "http://git.lan:3000/tea/lin/shop"),
        ("ssh://git@git.lan:2222/lin/shop.git", GITEA, None, "https://git.lan/lin/shop"),
        ("/srv/git/lin/shop.git", GITHUB, "https://ghe.lan", "https://ghe.lan/lin/shop"),
        ("https://github.com.example.com/lin/shop", None, None, "None"),
        ("https://codeberg.org/lin/shop", None, None, "None"),
        ("/srv/git/lin/shop.git", None, None, "None"),
    ],
)
def test_a_remote_tells_its_forge_only_if_it_is_githubs_own(remote, kind, site, expected):
    assert str(repository_at([remote], kind, site)) == expected


@pytest.mark.parametrize(
    ("kind", "site", "lacking"), [(GITEA, None, "`url`"), (None, "https://git.lan", "`kind`")]
)
def test_settings_that_do_not_suffice_name_what_they_lack(kind, site, lacking):
    with pytest.raises(ForgeFailed, match=lacking):
        repository_at(["/srv/git/lin/shop.git"], kind, site)


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("https://github.com/Lin/Shop/issues/12#issuecomment-3", (False, 12)),
        ("https://github.com/lin/shop/pull/7/files", (True, 7)),
        ("https://github.com/lin/shop2/pull/7", None),
        ("https://github.com/lin/shop/pull/7x", None),
    ],
)
def test_a_link_is_read_as_people_copy_it(url, expected):
    assert number_in(url, Repository(GITHUB, "https://github.com", "lin/shop")) == expected


@pytest.mark.parametrize("start", ["git@github.com:", "https://lin:secret@git.lan:3000/tea/"])
def test_a_forks_address_logs_in_as_the_remote_does(start):
    assert with_repository(f"{start}lin/shop", "mei/shop") == f"{start}mei/shop.git"


def test_cis_configuration_is_known_by_its_paths():
    ci = [".github/workflows/a.yml", ".gitea/actions/x/run.sh", ".gitlab-ci.yml", "Jenkinsfile"]
    ci += [".circleci/config.yml", "tools/action.yaml", ".woodpecker.yml", ".GitHub/Workflows/a"]
    others = [
        ".github/pull_request_template.md",
        "src/ci.py",
        "docs/.travis.yml.md",
        "reaction.yml",
    ]

    assert list(filter(is_ci_configuration, ci + others)) == ci


def test_strangers_cannot_fill_a_frame_or_push_a_writers_comment_out():
    flood = [{"id": str(n), "author": {"login": "x"}, "text": "字" * 65_000} for n in range(600)]
    last = {"id": "w", "author": {"login": "mei", "can_write": True}, "text": "字" * 65_000}
    about = {"number": 1, "url": "https://forge.example/1", "title": "", "text": ""}
    issue = FoundIssue(**about, author=last["author"], comments=[*flood, last])

    kept = trimmed(issue, ForgeStatus())

    assert len(kept.model_dump_json().encode()) < MAX_FRAME_BYTES / 4
    assert kept.comments[-1] == issue.comments[-1]


def test_polling_slows_while_nothing_happens():
    assert [wait_after(idle, 60) for idle in (0, 600, 1200, 86_400)] == [60, 60, 120, 300]


@pytest.mark.parametrize(
    "line", ['kind = "gitlab"', 'url = "git.lan"', 'url = "https://a:b@git.lan"', 'read = "lin"']
)
def test_a_bad_setting_is_named_with_its_line(tmp_path, line):
    (tmp_path / "ally.toml").write_text(f"[forge]\n{line}\n")

    with pytest.raises(FileRefused, match=rf"line 2: Bad forge\.{line.split()[0]}"):
        read_project_settings(Folder(tmp_path))
