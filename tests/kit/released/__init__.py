"""A workspace as the release with schema 0001 stored it, for testing upgrades.

That release's own server wrote the rows in `0001.rows.jsonl`, so they are never edited. `0001.json`
has the files, the tokens and the ids. The workspace holds what `furnish` makes, with its attempt
still open, and these, with Lin's @scout:

#general   session 1 was told APPLE, and the current session 2 BANANA
their DM   session 3 was told CHERRY, and session 4, "Fruit", DAMSON; then 3 was resumed
#side      Omar's mention, ELDERBERRY, which Lin approved once and then quoted
#mail      four sealed tasks, a file in one, a file that it was made from, and a plain file

`0001.laptop.json` is a whole computer on which that release was used. `record_laptop.py` made it.
"""

import io
import json
import tarfile
from contextlib import closing, contextmanager
from datetime import date
from pathlib import Path
from types import SimpleNamespace

from alembic import command, config
from sqlalchemy import Boolean, Date, MetaData, text

from ally.server import migrations
from ally.server.chat.files.blobs import BlobWriter
from ally.server.core.settings import Settings
from ally.server.core.stores import open_store
from tests.kit.api import parse
from tests.kit.machine import Machine
from tests.kit.released.folders import unpack
from tests.kit.server import Server
from tests.kit.team import Person

_FOLDER = Path(__file__).parent
_FACTS = parse((_FOLDER / "0001.json").read_text())
IDS = _FACTS.ids
ROWS = [json.loads(line) for line in (_FOLDER / "0001.rows.jsonl").read_text().splitlines()]


def store_released(settings):
    """Fill an empty home, and its database of either kind, as that release left them."""
    with closing(open_store(settings)) as store:
        store.write(_fill).result()
    for content in _FACTS.files.values():
        with BlobWriter(settings) as writer:
            writer.write(content.encode())
            writer.finish()


def back_up_released(folder):
    """Write the backup that the release made of it, and return its path."""
    store_released(settings := Settings(home=folder))
    manifest = {"format": 1, "version": "0.1.0", "created_at": "2030-01-07T09:00:00+00:00"}
    members = {
        "ally-backup.json": json.dumps(manifest).encode(),
        "ally.db": (settings.folder / "ally.db").read_bytes(),
        **{f"files/{digest}": content.encode() for digest, content in _FACTS.files.items()},
    }
    with tarfile.open(path := folder / "backup.tar", "w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return path


def unpack_laptop(folder):
    """Fill an installation's folder with the home, the project and the backup of that computer."""
    unpack(_FOLDER / "0001.laptop.json", folder)


@contextmanager
def released_team(settings):
    """Today's server on that workspace, with `lin`, `omar` and `mei`. Lin's machine is online."""
    with Server(settings.home, database_url=settings.database_url) as server:
        server.clock.advance(1)
        team = SimpleNamespace(server=server, closing=[])
        vars(team).update({name: Person(team, each) for name, each in _FACTS.people.items()})
        team.lin.machine = Machine(team.lin, registered=_FACTS.machine)
        team.lin.machine.connect(running=[SimpleNamespace(id=IDS.attempt_id)])
        try:
            yield team
        finally:
            for close in (team.lin.machine.disconnect, *team.closing):
                close()


def _fill(connection):
    is_postgres = connection.dialect.name == "postgresql"
    # Rows refer to later ones.
    unchecked = "SET LOCAL session_replication_role = replica"
    connection.execute(text(unchecked if is_postgres else "PRAGMA defer_foreign_keys = 1"))
    alembic = config.Config(attributes={"connection": connection})
    alembic.set_main_option("script_location", str(migrations.FOLDER))
    command.upgrade(alembic, "0001")
    schema = MetaData()
    schema.reflect(connection, only={name for name, _ in ROWS})
    for name, row in ROWS:
        table = schema.tables[name]
        connection.execute(table.insert(), {c.name: _typed(c, row[c.name]) for c in table.c})
    if is_postgres:
        sequence = "pg_get_serial_sequence('search_entries', 'number')"
        connection.execute(text(f"SELECT setval({sequence}, max(number)) FROM search_entries"))


def _typed(column, value):
    """SQLite, which the rows were read from, has neither booleans nor dates."""
    if value is not None and isinstance(column.type, Boolean):
        return bool(value)
    return date.fromisoformat(value) if value and isinstance(column.type, Date) else value
