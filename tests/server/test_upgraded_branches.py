"""The branches of the release with schema 0001 get the delivery that they have in truth."""

from contextlib import closing

import pytest
from sqlalchemy import text

from ally.server.core.settings import Settings
from ally.server.core.stores import open_store
from ally.server.migrations import migrate
from tests.kit.branches import sha
from tests.kit.released import ROWS, store_released

[BRANCH] = [row for name, row in ROWS if name == "branches"]
[PROJECT] = [row for name, row in ROWS if name == "projects" and row["id"] == BRANCH["project_id"]]
ROOT = BRANCH["task_id"]
PART, DETAIL = [row["id"] for name, row in ROWS if name == "tasks" and row["id"] != ROOT][:2]


def branch(name, task_id, base, head, merged=None, **more):
    commits = {"base": sha(base), "head": sha(head), "merged": merged and sha(merged)}
    return BRANCH | {"id": name, "task_id": task_id} | commits | more


def passed_on(base, head, **more):
    return branch("newer", ROOT, base, head, origin_id="root", project_id="clone", **more)


PARTS = [
    branch("part", PART, 0, 2, merged=2, parent_id="root"),
    branch("detail", DETAIL, 0, 1, merged=1, parent_id="part"),
]
# What was stored, the branches that are superseded, and the delivery of ROOT, PART and DETAIL.
CASES = {
    "merged": ([branch("root", ROOT, 0, 3, merged=3), *PARTS], [], ["merged"] * 3),
    "a subtask came after the merge": (
        [branch("root", ROOT, 0, 3, merged=1), *PARTS],
        [],
        ["unmerged", "in_parent", "in_parent"],
    ),
    "a subtask conflicts": (
        [
            branch("root", ROOT, 0, 0, changed_files=0),
            branch("part", PART, 0, 2, parent_id="root", conflicts='["a.py"]'),
        ],
        [],
        [None, "conflicts", None],
    ),
    "only the older branch was merged": (
        [branch("root", ROOT, 0, 1, merged=1), passed_on(1, 2)],
        ["root"],
        ["unmerged", None, None],
    ),
    "the newer branch was merged": (
        [branch("root", ROOT, 0, 1), passed_on(1, 2, merged=2)],
        ["root"],
        ["merged", None, None],
    ),
    "the newer branch added nothing": (
        [branch("root", ROOT, 0, 1), passed_on(1, 1, changed_files=0)],
        [],
        ["unmerged", None, None],
    ),
    "both went on": (
        [branch("root", ROOT, 0, 3), passed_on(1, 2, merged=2)],
        [],
        ["unmerged", None, None],
    ),
}


def insert(connection, table, row):
    values = ", ".join(f":{name}" for name in row)
    connection.execute(text(f"INSERT INTO {table} ({', '.join(row)}) VALUES ({values})"), row)


def store_branches(connection, stored):
    for table in ("chores", "diffs", "branches"):
        connection.execute(text(f"DELETE FROM {table}"))
    insert(connection, "projects", PROJECT | {"id": "clone", "name": "clone", "managed": False})
    nest = text("UPDATE tasks SET parent_id = :parent, depth = :depth WHERE id = :id")
    for depth, (parent, child) in enumerate([(ROOT, PART), (PART, DETAIL)], 2):
        connection.execute(nest, {"parent": parent, "depth": depth, "id": child})
    for row in stored:
        insert(connection, "branches", row)


@pytest.mark.parametrize("case", CASES)
def test_a_released_branch_is_neither_hidden_nor_called_merged(case, new_database_url, tmp_path):
    stored, superseded, expected = CASES[case]
    store_released(settings := Settings(home=tmp_path, database_url=new_database_url()))

    def upgrade(connection):
        migrate(connection)
        behind = text("SELECT id FROM branches WHERE superseded_by = 'newer'")
        states = dict(connection.execute(text("SELECT id, delivery FROM tasks")).all())
        return connection.scalars(behind).all(), [states[each] for each in (ROOT, PART, DETAIL)]

    with closing(open_store(settings)) as store:
        store.write(lambda connection: store_branches(connection, stored)).result()
        assert store.write(upgrade).result() == (superseded, expected)
