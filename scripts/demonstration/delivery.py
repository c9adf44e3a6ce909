"""The part of an agent whose work fails the project's check, and who mends it."""

from tests.kit.model import add_file, ally_tool, edit_file, say, think

REQUEST = "total the day's takings in a task"
TITLE = "Total the day's takings"
MESSAGE = "Total the day's takings\n\nEach row counts its quantity times its price."

_FORGETFUL = '        return sum(Decimal(row["price"]) for row in rows)'
_RIGHT = '        return sum(int(row["quantity"]) * Decimal(row["price"]) for row in rows)'
_TAKINGS = f"""\
import csv
from decimal import Decimal


def day_total(path="orders.csv"):
    with open(path, newline="") as file:
        rows = csv.DictReader(file)
{_FORGETFUL}"""
_TEST = """\
import unittest
from decimal import Decimal

from takings import day_total


class Takings(unittest.TestCase):
    def test_every_item_counts(self):
        self.assertEqual(day_total(), Decimal("31.50"))"""


def open_task():
    task = {"title": TITLE, "assignee": "@ally", "description": "From orders.csv, with a test."}
    yield [ally_tool("create_tasks", tasks=[task])]
    yield [say("I will do it in a worktree of its own.")]


def part_in(task, records):
    """`records` are the prompt's lines of JSON, which hold the check's log once it has failed."""
    if any(each.get("check", {}).get("result") == "failed" for each in records):
        return _mend()
    return _write() if "delivery" not in task else _wait()


def _write():
    yield [think("**Adding up the rows.**"), add_file("takings.py", _TAKINGS)]
    yield [add_file("test_takings.py", _TEST)]
    note = "`day_total` adds up `orders.csv`, and has a test."
    yield [ally_tool("request_review", text=note, commit_message=MESSAGE)]
    yield [say("[silent]")]


def _mend():
    yield [
        think("**Reading the log.** 11.70 is the prices alone."),
        edit_file("takings.py", _FORGETFUL, _RIGHT),
    ]
    yield [say("The check was right: I had left out the quantities. That is mended.")]


def _wait():
    yield [say("[silent]")]
