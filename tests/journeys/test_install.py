"""Ally installed outside the checkout, as its users install it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest
from uv import find_uv_bin

from tests.kit.browser import first_greeting
from tests.kit.codex import codex_environment

# On a new machine, these download every dependency.
pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

ROOT = Path(__file__).parents[2]


def run(*command, cwd=None):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.fixture
def source(tmp_path):
    """A new repository of the work tree as it stands, less all that git ignores."""
    folder = tmp_path / "source"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    settings = ["-c", "user.name=Ally", "-c", "user.email=ally@example.com"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Copy"]):
        run("git", *settings, *arguments, cwd=folder)
    return folder


def build(folder, kind, path):
    command = [sys.executable, "-m", "hatchling", "build", "--target", kind]
    environment = {**os.environ, "PATH": str(path)}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def built_wheel(source):
    """By way of the sdist, which carries the web app so that this step needs no Node."""
    result = build(source, "sdist", os.environ["PATH"])
    assert result.returncode == 0, result.stderr
    (sdist,) = source.glob("dist/*.tar.gz")
    run("tar", "-xf", sdist, cwd=source.parent)
    unpacked = source.parent / sdist.name.removesuffix(".tar.gz")
    result = build(unpacked, "wheel", source / "empty")
    assert result.returncode == 0, result.stderr
    (wheel,) = unpacked.glob("dist/*.whl")
    return wheel


def git_url(source):
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [built_wheel, git_url])
@pytest.mark.extra
def test_an_installed_ally_does_the_main_job(package, source, install, model, visit, tmp_path):
    venv, uv = tmp_path / "venv", find_uv_bin()
    run(uv, "venv", "--python", sys.executable, venv, cwd=tmp_path)
    locked = ["--constraints", ROOT / "requirements" / "run.txt"]
    run(uv, "pip", "install", "--python", venv, *locked, package(source), cwd=tmp_path)
    shutil.rmtree(source)
    laptop = install("laptop", codex_environment(tmp_path / "laptop", model), [venv / "bin/ally"])

    first_greeting(visit, laptop, laptop.up().link, model)


def test_a_wheel_holds_every_file_of_the_package(source):
    """The web app is the one that is built already, as in an sdist."""
    package = source / "src" / "ally"
    shutil.copytree(ROOT / "src/ally/server/static", package / "server/static")
    (source / "PKG-INFO").write_text("Metadata-Version: 2.4\nName: ally-team\nVersion: 0\n")

    result = build(source, "wheel", source / "empty")

    assert result.returncode == 0, result.stderr
    (wheel,) = source.glob("dist/*.whl")
    files = {str(each.relative_to(package.parent)) for each in package.rglob("*") if each.is_file()}
    assert files - set(ZipFile(wheel).namelist()) == set()


def test_building_without_node_says_what_is_missing(source):
    result = build(source, "wheel", source / "empty")

    assert result.returncode == 1
    assert "needs Node.js" in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(source.glob("dist/*.whl"))
