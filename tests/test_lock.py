"""`scripts/lock`, with the real uv and a folder of empty wheels in place of an index."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

PROJECT = """
[project]
name = "shop"
version = "1"
requires-python = ">=3.11"
dependencies = ["teapot"]

[dependency-groups]
build = []
dev = []
"""


def publish(folder, name, version, python="3.11"):
    files = {
        "METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
        f"Requires-Python: >={python}\n",
        "WHEEL": "Wheel-Version: 1.0\n",
        "RECORD": "",
    }
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        for file, text in files.items():
            wheel.writestr(f"{name}-{version}.dist-info/{file}", text)


def test_versions_stay_until_an_upgrade_also_where_they_differ_by_python(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "scripts", tmp_path / "scripts")
    (tmp_path / "pyproject.toml").write_text(PROJECT)
    (tmp_path / "requirements").mkdir()
    (tmp_path / ".venv").symlink_to(sys.prefix)
    wheels = tmp_path / "wheels"
    wheels.mkdir()
    (tmp_path / "uv.toml").write_text(f"no-index = true\noffline = true\nfind-links = ['{wheels}']")

    def lock(*options):
        (tmp_path / "uv.lock").unlink(missing_ok=True)  # A fresh clone has none.
        clean = {"PATH": os.defpath, "HOME": str(tmp_path)}
        subprocess.run([tmp_path / "scripts" / "lock", *options], env=clean, check=True)
        words = (tmp_path / "requirements" / "run.txt").read_text().split()
        return [word for word in words if word.startswith("teapot")]

    publish(wheels, "lark_oapi", "1")
    publish(wheels, "teapot", "1")
    publish(wheels, "teapot", "2", python="3.12")
    assert lock("--upgrade") == ["teapot==1", "teapot==2"]

    publish(wheels, "teapot", "3")
    assert lock() == ["teapot==1", "teapot==2"]
    assert lock("--upgrade") == ["teapot==3"]
