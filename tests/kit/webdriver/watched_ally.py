"""`ally`, serving a copy of the built web app whose page loads the kit's scripts first.

WebKit's driver cannot run a script before a page's own, and faults at the start would be missed.

python watched_ally.py COPY serve
"""

import shutil
import sys
from pathlib import Path

from ally.cli import main
from ally.server.core.http import pages

KIT = Path(__file__).parent
AXE = KIT.parents[2] / "web" / "node_modules" / "axe-core" / "axe.min.js"
SCRIPTS = [KIT / "faults.js", KIT / "like_safari.js", KIT / "targets.js", AXE]


def watched_program(folder):
    """Copy the app into the folder, and return the `program` of an installation that serves it."""
    shutil.copytree(pages.BUILT, folder, dirs_exist_ok=True)
    for script in SCRIPTS:
        shutil.copy(script, folder)
    # The app's own is a module, so it runs after these wherever it stands.
    tags = "".join(f'<script src="/{script.name}"></script>' for script in SCRIPTS)
    page = folder / "index.html"
    page.write_text(page.read_text().replace("</head>", f"{tags}</head>"))
    return sys.executable, __file__, folder


if __name__ == "__main__":
    pages.BUILT = Path(sys.argv[1])
    main(sys.argv[2:], prog_name="ally")
