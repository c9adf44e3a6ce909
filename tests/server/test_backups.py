"""Backups, restores, and the move from SQLite to PostgreSQL."""

import io
import itertools
import shutil
import sqlite3
import subprocess
import sys
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import select

from ally.server import migrations
from ally.server.core.errors import StartError
from ally.server.core.schema import metadata
from ally.server.core.settings import Settings
from ally.server.core.stores import open_store
from ally.server.ops import backups
from tests.kit.furnish import furnish
from tests.kit.server import Server
from tests.kit.team import Team
from tests.kit.waiting import until


def every_row(settings):
    def read(connection):
        tables = metadata.sorted_tables
        return {each.name: sorted(map(repr, connection.execute(select(each)))) for each in tables}

    with closing(open_store(settings)) as store:
        return store.read(read).result()


def check_it_works(team, things, settings):
    """With the same tokens, on a server of the new store."""
    with Server(settings.home, database_url=settings.database_url) as server:
        lin = team.lin
        lin.server = lin.machine.api.server = server
        assert lin.raw("GET", f"/files/{things.file_id}").content == b"Confidential content"
        lin.send("#vault", "机密 after the move")
        assert lin.search("机密")[0] == "机密 after the move"
        assert "Confidential 机密 words" in lin.search("机密")
        lin.machine.connect(running=[things.attempt])
        things.attempt.finish("finished on the new store")
        assert lin.run(things.attempt).state == "completed"
        lin.machine.disconnect()


def test_a_backup_under_load_holds_all_that_was_acknowledged_before_it(
    team_with, new_database_url, tmp_path
):
    team = team_with()
    things, general = furnish(team), team.lin.conversation("#general")
    acknowledged, enough = [], threading.Event()

    def write():
        for number in itertools.takewhile(lambda _: not enough.is_set(), range(5000)):
            file = team.lin.upload("a", b"%d" % number)
            acknowledged.append(team.lin.send(general, str(number), file_ids=[file.id]).text)

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        before = list(until(lambda: len(acknowledged) > 5 and acknowledged, "some writes"))
        backups.back_up(team.server.settings, tmp_path / "backup.tar")
        enough.set()
        writing.result()
    assert (tmp_path / "backup.tar").stat().st_mode & 0o777 == 0o600

    new = Settings(home=tmp_path / "new", database_url=new_database_url())
    backups.restore(new, tmp_path / "backup.tar")
    with pytest.raises(StartError, match="holds a workspace already"):
        backups.restore(new, tmp_path / "backup.tar")
    with Server(new.home, database_url=new.database_url) as team.lin.server:
        restored = team.lin.messages(general, after=0, limit=200)
        assert [each.text for each in restored] == acknowledged[: len(restored)]
        assert len(restored) >= len(before)
        for each in restored:
            assert team.lin.raw("GET", f"/files/{each.attachments[0].id}").text == each.text
    check_it_works(team, things, new)


def test_a_sqlite_workspace_moves_to_another_store_row_for_row(new_database_url, tmp_path):
    with Server(tmp_path) as server, closing(Team(server)) as team:
        things, old = furnish(team), server.settings
        new = Settings(
            home=tmp_path, database_url=new_database_url() or f"sqlite:///{tmp_path}/b.db"
        )
        with pytest.raises(StartError, match="Another Ally server"):
            backups.migrate_store(old, new)

    rows = every_row(old)
    assert backups.migrate_store(old, new) == sum(map(len, rows.values()))
    assert sum(map(bool, rows.values())) > 35
    assert every_row(new) == every_row(old) == rows
    check_it_works(team, things, new)


def test_a_file_that_is_no_whole_backup_is_refused_and_the_home_stays_usable(tmp_path):
    with Server(tmp_path / "old") as server:
        Team(server).lin.upload("a", b"content" * 1000)
        backups.back_up(server.settings, whole := tmp_path / "whole.tar")
        with pytest.raises(StartError, match="exists already"):
            backups.back_up(server.settings, whole)

    def altered(name, content):
        with (
            tarfile.open(whole) as old,
            tarfile.open(fileobj=(made := io.BytesIO()), mode="w") as new,
        ):
            for member in old:
                data = content if member.name.startswith(name) else old.extractfile(member).read()
                member.size = len(data)
                new.addfile(member, io.BytesIO(data))
        return made.getvalue()

    faults = [
        (b"some text", "not a whole backup"),
        (whole.read_bytes()[:20_000], "not a whole backup"),
        (altered("files/", b"other"), "lacks 1 of its files"),
        (altered("ally.db", b"x" * 4096), "not a database"),
        (altered("ally-backup.json", b'{"format": 3}'), "newer Ally"),
    ]
    new = Settings(home=tmp_path / "new")
    for content, sentence in faults:
        (tmp_path / "bad.tar").write_bytes(content)
        with pytest.raises(StartError, match=sentence):
            backups.restore(new, tmp_path / "bad.tar")
    assert backups.restore(new, whole) == 1
    with pytest.raises(StartError, match="no database"):
        backups.back_up(Settings(home=tmp_path / "nowhere"), tmp_path / "other.tar")


def test_no_backup_is_made_that_could_not_be_restored(tmp_path):
    with Server(tmp_path / "home") as server:
        Team(server).lin.upload("a", b"content")
    [blob] = (server.settings.folder / "files").glob("*/*")

    for harm in (lambda: blob.write_bytes(b"rotten"), blob.unlink):
        harm()
        with pytest.raises(StartError, match=f"missing or damaged: {blob.name}"):
            backups.back_up(server.settings, tmp_path / "backup.tar")
    assert [each.name for each in tmp_path.iterdir()] == ["home"]


def test_sqlite_is_copied_before_a_migration_and_a_failed_one_changes_nothing(
    tmp_path, monkeypatch
):
    with Server(tmp_path) as server:
        Team(server).lin.send("#general", "kept")
    current = max((migrations.FOLDER / "versions").glob("0*.py")).name[:4]
    shutil.copytree(migrations.FOLDER, later := tmp_path / "later")
    monkeypatch.setattr(migrations, "FOLDER", later)
    script = (
        f"from alembic import op\nrevision, down_revision = '9999', '{current}'\n"
        "def upgrade():\n    op.execute(\"UPDATE messages SET text = 'changed'\")\n"
    )

    def texts(name):
        with closing(sqlite3.connect(tmp_path / "server" / name)) as database:
            return database.execute("SELECT text FROM messages").fetchall()

    (later / "versions" / "9999.py").write_text(script + "    op.execute('NONSENSE')\n")
    with pytest.raises(StartError, match="NONSENSE"), Server(tmp_path):
        pass
    assert texts("ally.db") == [("kept",)]

    (later / "versions" / "9999.py").write_text(script)
    with Server(tmp_path):
        assert texts("ally.db") == [("changed",)]
    assert texts(f"ally.db.schema-{current}.bak") == [("kept",)]


def test_a_process_that_only_backs_up_knows_every_table():
    names = "from ally.server.ops.transfer import all_tables; print(*all_tables())"

    printed = subprocess.check_output([sys.executable, "-c", names], text=True)

    assert set(printed.split()) == set(metadata.tables)
