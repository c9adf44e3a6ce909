"""What `ally setup` proposes for a project's worktrees."""

import json
import tomllib

import pytest

from ally.daemon.core.folders import Folder
from ally.daemon.projects.proposals import propose
from ally.daemon.projects.settings import read_project_settings
from tests.kit.git import commit_all


def package(**scripts):
    return json.dumps({"scripts": scripts})


VITE = {"package.json": package(dev="vite", build="vite build"), "package-lock.json": "{}"}
PROJECTS = {
    "vite": (VITE, ["npm ci", "npm run build", "npm run dev -- --port $PORT"]),
    "saved on Windows": (
        VITE | {"package.json": "\ufeff" + VITE["package.json"] + "\r\n"},
        ["npm ci", "npm run build", "npm run dev -- --port $PORT"],
    ),
    "next, with pnpm": (
        {"package.json": package(dev="next dev", lint="x", test="y"), "pnpm-lock.yaml": ""},
        ["pnpm install --frozen-lockfile", "pnpm run lint && pnpm run test", "pnpm run dev"],
    ),
    "npm init": (
        {"package.json": package(test='echo "Error: no test specified" && exit 1')},
        ["npm install --no-package-lock", None, None],
    ),
    "a damaged package.json": (
        {"package.json": "{", "yarn.lock": ""},
        ["yarn install --frozen-lockfile", None, None],
    ),
    "uv": (
        {"pyproject.toml": "[project]\n[tool.pytest]", "uv.lock": ""},
        ["uv sync --frozen", "uv run python -m pytest", None],
    ),
    "pip": (
        {"requirements.txt": "flask", "test_app.py": ""},
        [
            "python3 -m venv .venv && .venv/bin/pip install -r requirements.txt pytest",
            ".venv/bin/python -m pytest",
            None,
        ],
    ),
    "make": ({"Makefile": "all:\ntest: all\n"}, [None, "make test", None]),
    "prose": ({"README.md": ""}, [None, None, None]),
}


def fill(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text)
    return folder


@pytest.mark.parametrize(("files", "expected"), PROJECTS.values(), ids=PROJECTS)
def test_commands_follow_from_lock_files_and_scripts(tmp_path, files, expected):
    lines = propose(Folder(fill(tmp_path, files)), []).lines().values()

    proposed = tomllib.loads("\n".join(lines))
    assert [proposed.get(name) for name in ("setup", "check", "preview")] == expected


@pytest.mark.slow
def test_setup_writes_them_into_a_new_ally_toml_and_only_prints_them_beside_an_old_one(install):
    laptop = install("laptop")
    shop = fill(laptop.folder / "shop", VITE | {".env.local": "tracked"})
    commit_all(shop)
    fill(shop, {".env": "KEY=1"})
    laptop.serve()

    assert "npm ci" in laptop.run("setup", cwd=shop).stderr
    written = read_project_settings(Folder(shop)).worktrees
    assert (written.setup, written.copies) == ("npm ci", [".env"])

    fill(shop, {"ally.toml": "worktrees.setup = 'make'\n"})
    again = laptop.run("setup", cwd=shop).stderr
    assert ("npm run build" in again, "npm ci" in again) == (True, False)
    assert (shop / "ally.toml").read_text() == "worktrees.setup = 'make'\n"
