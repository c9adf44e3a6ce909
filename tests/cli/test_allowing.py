"""`ally project trust`, `allowed` and `withdraw`, with no server."""

import json

import pytest
from click.testing import CliRunner

from ally.cli import main
from ally.daemon.commands.approval import ProjectCommand
from ally.daemon.projects.allowances import AllowanceStore
from ally.daemon.projects.registry import remember_project
from ally.daemon.projects.trust import read_trust
from ally.protocol.allowances import SettingName
from tests.kit.terminal import at_terminal

IDS = ("prj_home", "prj_work")
SETTINGS = """\
confine = false
[network]
allow = ["PyPI.org", "*.example.com:443"]
[sealed]
inputs = ["data"]
[worktrees]
setup = "npm ci"
pull_request = "tea pr create"
"""


class Shop:
    """A folder that is a project in two workspaces."""

    def __init__(self, laptop):
        self.laptop, self.folder = laptop, laptop.folder / "shop"
        (self.folder / "data").mkdir(parents=True)
        self.settings = self.folder / "ally.toml"
        self.stores = [AllowanceStore(laptop.home, each) for each in IDS]
        for each in IDS:
            remember_project(laptop.home, each, self.folder)

    def run(self, *words):
        arguments = ["project", *words, "--project", str(self.folder)]
        return CliRunner().invoke(main, arguments, env={"ALLY_HOME": str(self.laptop.home.path)})

    def data(self, *words):
        return json.loads(self.run(*words, "--json").stdout)

    def values(self, part):
        return [each["value"] for each in self.data("allowed")[part]]

    def has_approved(self, line, sets_up=True):
        name = SettingName.SETUP if sets_up else SettingName.PULL_REQUEST
        return ProjectCommand(self.laptop.home, self.folder, name, line).approved


@pytest.fixture
def shop(install):
    return Shop(install())


def test_trust_shows_everything_and_approves_it_under_every_id(shop):
    shop.settings.write_text(SETTINGS)

    done = shop.run("trust", "--yes")

    assert done.exit_code == 0
    values = ["npm ci", "tea pr create", "false", "pypi.org", "*.example.com:443"]
    shown = [line[4:] for line in done.stdout.splitlines() if line.startswith("  | ")]
    assert shown == [*values, str(shop.folder / "data")]
    assert shop.has_approved("npm ci")
    assert shop.has_approved("tea pr create", sets_up=False)
    assert not shop.has_approved("npm ci", sets_up=False)
    assert [len(read_trust(each, shop.folder).approved) for each in shop.stores] == [4, 4]


def test_with_no_terminal_nothing_is_approved(shop):
    shop.settings.write_text(SETTINGS)

    refused = shop.run("trust", "--json")

    assert refused.exit_code == 1
    assert "Nothing was approved. There is no terminal" in refused.stderr
    assert {each["approved"] for each in json.loads(refused.stdout)} == {False}
    assert len(shop.values("waiting")) == 6


def test_trust_says_which_are_new(shop):
    shop.settings.write_text('network.allow = ["pypi.org"]')
    shop.run("trust", "--yes")
    assert shop.run("trust").exit_code == 0
    shop.settings.write_text('network.allow = ["pypi.org", "npmjs.org"]')

    old, new = shop.run("trust").stdout.split("\n\nNew\n")

    assert old.endswith("| pypi.org")
    assert new.endswith("asking.\n  | npmjs.org\n")
    assert shop.data("trust", "--yes") == [
        {"name": "network.allow", "value": "pypi.org", "new": False, "approved": True},
        {"name": "network.allow", "value": "npmjs.org", "new": True, "approved": True},
    ]


def test_a_setting_is_new_while_any_id_of_the_folder_lacks_it(shop):
    shop.settings.write_text("confine = false")
    shop.run("trust", "--yes")

    remember_project(shop.laptop.home, "prj_third", shop.folder)

    assert shop.values("waiting") == ["false"]


def test_defaults_need_no_approval(shop):
    shop.settings.write_text('confine = true\n[worktrees]\npull_request = ""')

    assert shop.run("trust").stdout == "Nothing in ally.toml needs approval.\n"
    assert shop.run("allowed").stdout == "Nothing is allowed beyond the sandbox.\n"


def test_no_character_hides_part_of_a_command(shop):
    shop.settings.write_text(r'worktrees.setup = "rm x\r\u001b[2Kls\u200b\u202e\u2028\n\nNew"')

    shown = shop.run("trust").stdout.splitlines()[2:]

    first = r"  | rm x\u000d\u001b[2Kls\u200b\u202e\u2028"
    assert shown == [first, "  | ", "  | New", "  (3 lines)"]


@pytest.mark.slow
def test_at_a_terminal_only_a_yes_approves_and_only_what_was_shown(shop):
    shop.settings.write_text(SETTINGS)
    with at_terminal(shop.laptop, "project", "trust", "--project", "shop") as terminal:
        terminal.expect(r"(?s)npm ci.*\[y/N\]")
        terminal.type("ÿ\n", "cp1252")
        terminal.expect(r"(?s)not UTF-8.*\[y/N\]")
        terminal.type("\n")
        assert terminal.wait() == 1
    assert len(shop.values("waiting")) == 6

    with at_terminal(shop.laptop, "project", "trust", "--project", "shop") as terminal:
        terminal.expect(r"\[y/N\]")
        shop.settings.write_text(SETTINGS.replace("npm ci", "make").replace("PyPI", "other"))
        terminal.type("y\n")
        assert terminal.wait() == 0
        assert "has changed meanwhile" in terminal.output

    assert shop.values("waiting") == ["make", "other.org"]
    assert shop.has_approved("npm ci")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_needs_no_second_approval(shop, encoding):
    shop.settings.write_text(SETTINGS)
    shop.run("trust", "--yes")

    shop.settings.write_text(SETTINGS, encoding=encoding, newline="\r\n")

    assert [each["new"] for each in shop.data("trust")] == [False] * 6


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('[network]\nallow = [\n"a.org",\n"https://b.org", # ]\n"c.org",\n]', 4, "'https://b.org'"),
        ('network = {allow = [\n"*",\n"a.org",\n]}', 2, "'*' is not a host"),
        ('[network]\nallow = ["a.org, b.org"]', 2, "is not a host"),
        ('[network]\nallow = "a.org"', 2, "Write it as a list"),
        ('[network]\nalow = [\n"a.org",\n]', 2, "no setting network.alow"),
        ("[network]\nallow = []\nconfine = false", 3, "Move confine above the first [table]"),
        ("\nconfine = False", 2, "Invalid value"),
        ('[sealed]\ninputs = [\n"",\n"data"\n]', 3, "'' is not a folder"),
    ],
)
def test_a_mistake_is_named_with_its_line(shop, text, line, words):
    shop.settings.write_text(text)

    refused = shop.run("trust", "--yes")

    assert refused.exit_code == 1
    assert f"ally.toml, line {line}: " in refused.stderr
    assert words in refused.stderr


@pytest.mark.slow
def test_an_input_that_the_locale_cannot_spell_is_named(shop):
    shop.settings.write_text('sealed.inputs = ["données"]')
    shop.laptop.forks_commands = False  # Python reads its locale as it starts.
    shop.laptop.environment |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    refused = shop.laptop.run("project", "trust", cwd=shop.folder)

    assert "line 1: Bad sealed.inputs" in refused.stderr
    assert "LANG=C.UTF-8" in refused.stderr


def test_an_input_that_is_no_folder_is_pointed_out(shop):
    (shop.folder / "link").symlink_to("caf\udce9")
    shop.settings.write_text('sealed.inputs = ["data", "$HOME/data", "link"]')

    done = shop.run("trust", "--yes")

    assert done.stderr.count("is not a folder") == 2
    assert shop.values("waiting") == []


def test_the_list_has_what_is_remembered_approved_and_waiting(shop):
    shop.stores[0].remember(host="localhost:5432")
    shop.stores[1].remember(host="localhost:5432", prefix="git push")
    shop.settings.write_text('network.allow = ["pypi.org"]\nsandbox = "none"')
    shop.run("trust", "--yes")
    shop.settings.write_text(shop.settings.read_text() + "\nconfine = false")

    hosts, prefixes, approved, waiting = shop.run("allowed").stdout.split("\n\n")

    assert hosts == "Hosts\n  localhost:5432\n  pypi.org  (from ally.toml)"
    assert prefixes.endswith("\n  | git push")
    assert approved.startswith("Approved in ally.toml\nsandbox: ")
    assert waiting.startswith("Waiting for `ally project trust`\nconfine: ")


def test_withdrawing_takes_only_what_is_named_from_every_id(shop):
    for store in shop.stores:
        store.remember(host="pypi.org:443", prefix="git push")
        store.remember(host="pypi.org:80", prefix="git push origin")
        store.remember(host="localhost:5432")

    done = shop.run("withdraw", "--host", "PyPI.org", "--prefix", "git  push")

    assert done.stdout == "Withdrew pypi.org:443\nWithdrew pypi.org:80\nWithdrew git push\n"
    assert [each.read().hosts for each in shop.stores] == [["localhost:5432"]] * 2
    assert shop.values("prefixes") == ["git push origin"]
    assert len(shop.data("withdraw", "--all")) == 2
    assert shop.values("hosts") + shop.values("prefixes") == []


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        ([], 2, "Say what to withdraw"),
        (["--host", "https://a.org"], 2, "is not a host"),
        (["--prefix", "git 'push"], 2, "not closed"),
        (["--host", "a.org", "--host", "b.org"], 1, "b.org is not allowed here"),
        (["--host", "a.org", "--prefix", "git"], 1, "'git' is not allowed here"),
        (["--host", "pypi.org:443"], 1, "Take it out of network.allow"),
    ],
)
def test_a_refused_withdrawal_changes_nothing(shop, words, code, said):
    shop.stores[0].remember(host="a.org:443", prefix="git push")
    shop.settings.write_text('network.allow = ["pypi.org"]')
    shop.run("trust", "--yes")

    refused = shop.run("withdraw", *words)

    assert refused.exit_code == code
    assert said in refused.stderr
    assert shop.values("hosts") == ["a.org:443", "pypi.org"]


def test_a_withdrawn_host_that_the_file_still_allows_is_pointed_out(shop):
    shop.stores[0].remember(host="a.example.com:443")
    shop.settings.write_text(SETTINGS)
    shop.run("trust", "--yes")

    assert "ally.toml still allows a.example.com:443" in shop.run("withdraw", "--all").stderr


def test_a_broken_file_stops_neither_listing_nor_withdrawing(shop):
    shop.stores[0].remember(host="a.org:443")
    shop.settings.write_text("[network")

    listed = shop.run("allowed")

    assert listed.stdout == "Hosts\n  a.org:443\n"
    assert "ally.toml, line 1" in listed.stderr
    assert shop.run("withdraw", "--all").stdout == "Withdrew a.org:443\n"
