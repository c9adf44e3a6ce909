"""What the logs look like away from a terminal."""

import json
import subprocess
import sys

PROGRAM = """
import logging, structlog
from ally.logs import configure_logs
configure_logs()
structlog.get_logger("ally").info("ours", text="two\\nlines")
try:
    1 / 0
except ZeroDivisionError:
    logging.getLogger("library").exception("theirs")
"""


def test_each_entry_is_one_line_of_json_and_so_is_a_librarys():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, check=True)

    ours, theirs = map(json.loads, done.stderr.splitlines())

    assert (ours["event"], ours["level"], ours["text"]) == ("ours", "info", "two\nlines")
    assert (theirs["event"], theirs["level"]) == ("theirs", "error")
    assert "ZeroDivisionError" in theirs["exception"]
