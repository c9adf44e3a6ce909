"""The build hook that puts the web app into the sdist and the wheel."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

NEEDS_NODE = (
    "Building Ally's web app needs Node.js 20.19 or newer, with npm. Install it from "
    "https://nodejs.org and try again, or install Ally from a wheel, which needs neither."
)


class WebAppHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        page = root / "src/ally/server/static/index.html"
        built_into_sdist = (root / "PKG-INFO").exists() and page.exists()
        # An editable install serves whatever `scripts/run` or `npm run build` last built.
        if version == "editable" or built_into_sdist:
            return
        _npm(root / "web", "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund")
        _npm(root / "web", "run", "build")
        if not page.exists():
            sys.exit(f"The web app's build did not write {page}.")


def _npm(folder: Path, *arguments: str) -> None:
    npm = shutil.which("npm") or sys.exit(NEEDS_NODE)
    if subprocess.run([npm, *arguments], cwd=folder, stdout=sys.stderr).returncode:
        sys.exit(f"`npm {' '.join(arguments)}` failed, as shown above. {NEEDS_NODE}")
