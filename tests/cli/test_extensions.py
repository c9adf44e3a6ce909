"""`ally agent skill`, `mcp` and `secret`."""

import json
import stat

import pytest

from ally.cli import main
from ally.daemon.extensions.store import ExtensionStore
from ally.daemon.machine.identity import Identity
from ally.daemon.projects.registry import remember_project
from ally.home import Home, write_private_file
from tests.kit.extensions import program

VALUE = "hush-deploy-333"
SKILL = "---\nname: Cut Release\ndescription: Use it when: asked for #1.\n---\nTag it.\n"


@pytest.fixture
def home(team, tmp_path):
    """The home of the machine that @scout runs on."""
    home, ids = Home(tmp_path), {"workspace_id": team.lin.get("/workspace").id}
    ids |= {"owner_id": team.lin.id, "machine_id": team.scout.machine_id}
    identity = Identity(**ids, token="", login_digest="").model_dump()
    write_private_file(home.daemon / "identity.json", json.dumps({"machines": [identity]}))
    return home


@pytest.fixture
def store(home, team):
    return ExtensionStore(home, team.scout.id)


@pytest.fixture
def ally(lins_terminal, home):
    def run(noun, verb, *words, stdin=None, code=0):
        arguments = ["agent", noun, verb, "--agent", "scout", *map(str, words)]
        result = lins_terminal.invoke(main, arguments, stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        assert VALUE not in result.output
        return result.output

    return run


@pytest.fixture
def desk(tmp_path_factory):
    return tmp_path_factory.mktemp("desk")


@pytest.fixture
def deploy(desk):
    return program(desk / "deploy", "true")


def test_a_skill_is_copied_listed_replaced_and_removed(ally, store, desk):
    (desk / "SKILL.md").write_text(SKILL.replace("\n", " \r\n"), "utf-8-sig")
    (desk / ".env").write_text("KEY=1")
    program(desk / "scripts/tag", "true")

    assert "Added the skill cut-release." in ally("skill", "add", desk)

    copy = store.skills_folder / "cut-release"
    assert sorted(each.name for each in copy.iterdir()) == ["SKILL.md", "scripts"]
    assert (copy / "scripts/tag").stat().st_mode & stat.S_IXUSR
    [listed] = json.loads(ally("skill", "list", "--json"))
    assert listed["description"] == "Use it when: asked for #1."
    (desk / "other.md").write_text(SKILL)
    assert "Replaced" in ally("skill", "add", desk / "other.md")
    assert not (copy / "scripts").exists()
    assert "It has: cut-release." in ally("skill", "remove", "..", code=2)
    ally("skill", "remove", "cut-release")
    assert "no skills" in ally("skill", "list")


def test_what_is_no_skill_is_refused_with_the_cause(ally, store, desk):
    assert "has no SKILL.md" in ally("skill", "add", desk, code=1)
    causes = {
        b"Tag it.": "must begin with",
        b"---\nname: x\n---\n": "needs a `description:`",
        b"---\ndescription: caf\xe9\n---\n": "Save the file as UTF-8",
    }
    for content, cause in causes.items():
        (desk / "SKILL.md").write_bytes(content)
        assert cause in ally("skill", "add", desk, code=1)
    (desk / "SKILL.md").write_text(SKILL)
    (desk / "keys").symlink_to(desk.parent)
    assert "is a link" in ally("skill", "add", desk, code=1)
    assert store.skill_names() == []


def test_a_server_is_added_given_a_secret_and_removed(ally, store, desk, monkeypatch):
    monkeypatch.chdir(desk)
    (desk / "serve.sh").touch()

    added = ally("mcp", "add", "db", "--env", "DSN=db://a:${PW}@here", "--", "sh", "serve.sh", "-v")
    assert "ally agent secret add PW --mcp db" in added
    ally("secret", "add", "PW", "--mcp", "db", stdin=VALUE)

    assert f"/sh {desk}/serve.sh -v" in ally("mcp", "list")
    assert "PW      set    MCP server db" in ally("secret", "list")
    assert f"{desk}/serve.sh" in store.declared().checksums
    ally("mcp", "remove", "db")
    ally("mcp", "add", "db", "--url", "https://other.example/mcp", "--auto-approve")
    assert json.loads(ally("mcp", "list", "--json"))[0]["auto_approve"]
    assert store.declared().secrets_of_server("db") == []


def test_a_server_that_could_not_work_or_would_hold_a_secret_is_refused(ally, store):
    url = ("--url", "https://a.example/mcp")
    causes = {
        ("ally", *url): "is taken",
        ("a",): "either a command",
        ("a", "--url", "a.example"): "must begin with",
        ("a", "no-such-program"): "is not a program",
        ("a", *url, "--env", "A=1"): "is for a command",
        ("a", *url, "--header", "no colon"): "Write --header",
        ("a", "--", "sh", "${TOKEN}"): "program's arguments",
        ("a", *url, "--header", f"Authorization: Bearer {VALUE}"): "hold a secret",
        ("a", "--url", f"https://a.example/?api_key={VALUE}"): "hold a secret",
        ("a", "--env", f"API_TOKEN={VALUE}", "sh"): "hold a secret",
        ("a", "--env", f"GITHUB_PAT={VALUE}", "sh"): "hold a secret",
        ("a", "--env", f"PGPASS={VALUE}", "sh"): "hold a secret",
        ("a", *url, "--header", f"X-Auth: {VALUE}"): "hold a secret",
        ("a", "--", "sh", f"postgres://a:{VALUE}@here"): "hold a secret",
    }
    for words, cause in causes.items():
        assert cause in ally("mcp", "add", *words, code=2)
    assert store.declared().mcp_servers == {}
    ally("mcp", "add", "a", *url, "--header", "Authorization: Bearer ${A_LONG_TOKEN}")


def test_a_secrets_value_lies_apart_and_is_replaced_and_erased(ally, store, home, deploy):
    def holders():
        files = filter(lambda each: each.is_file(), home.path.rglob("*"))
        return [each for each in files if VALUE.encode() in each.read_bytes()]

    ally("secret", "add", "TOKEN", "--command", f"{deploy} live", stdin=f"\ufeff{VALUE} \r\n")

    assert store.values() == {"TOKEN": VALUE}
    [file] = holders()
    assert file.parent == home.secrets
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.unlink()
    assert "TOKEN   missing" in ally("secret", "list")
    ally("secret", "add", "TOKEN", stdin=f"{VALUE}\r\nsecond line\r\n")
    assert store.values() == {"TOKEN": f"{VALUE}\nsecond line\n"}
    assert json.loads(ally("secret", "list", "--json"))[0]["commands"] == [[str(deploy), "live"]]
    ally("secret", "remove", "TOKEN")
    assert holders() == []


def test_a_secret_that_could_not_be_kept_safe_is_refused(ally, store, home, deploy, desk):
    (desk / "link").symlink_to(program(desk / "shop/deploy", "true"))
    remember_project(home, "shop", desk / "shop")
    for_deploy = ("TOKEN", "--command", deploy)

    assert "Say what gets it" in ally("secret", "add", "TOKEN", stdin=VALUE, code=2)
    assert "Name the variable" in ally("secret", "add", f"TOKEN={VALUE}", code=2)
    assert "Name the variable" in ally("secret", "add", "PATH", code=2)
    assert "no MCP server db" in ally("secret", "add", "TOKEN", "--mcp", "db", code=2)
    assert "at least 8" in ally("secret", "add", *for_deploy, stdin="1234", code=2)
    assert "at most 16 KB" in ally("secret", "add", *for_deploy, stdin="x" * 20_000, code=2)
    causes = {
        "sh -c": "runs whatever",
        desk / "shop/deploy": "An agent can change",
        desk / "link": "An agent can change",
        f"{deploy} --config={desk}/shop/settings": "An agent can change",
        "no-such-program": "is not a program",
    }
    for command, cause in causes.items():
        assert cause in ally("secret", "add", "TOKEN", "--command", command, stdin=VALUE, code=1)
    assert store.values() == {}


def test_a_changed_program_is_approved_by_trust_and_not_by_a_new_value(ally, deploy):
    ally("secret", "add", "TOKEN", "--command", deploy, stdin=VALUE)
    program(deploy, "echo changed")
    ally("secret", "add", "TOKEN", stdin=VALUE)

    assert str(deploy) in ally("secret", "trust", code=7)
    ally("secret", "trust", "--yes")

    assert "No program has changed." in ally("secret", "trust")


def test_on_another_machine_the_command_names_the_agents(ally, home, team):
    (home.daemon / "identity.json").unlink()

    assert f"runs on {team.scout.machine_name}" in ally("skill", "list", code=1)
