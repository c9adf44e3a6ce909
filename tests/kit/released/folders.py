"""A folder as one file of text, which unpacks in any place.

Each file is listed with its mode and its lines. A SQLite database is listed as SQL, a tar file as
its members, and other binary content in Base64. `PLACE` stands for the folder's own path.
"""

import base64
import json
import sqlite3
import stat
import tarfile
import tempfile
from contextlib import closing
from pathlib import Path

PLACE = "{PLACE}"


def pack(folder, target):
    text = json.dumps(_entries(folder), ensure_ascii=False, indent=0)
    target.write_text(text.replace(str(folder), PLACE) + "\n")


def unpack(source, folder):
    _write(json.loads(source.read_text().replace(PLACE, str(folder))), folder)


def _entries(folder):
    # A database's SQL covers what is still in its log.
    paths = [path for path in sorted(folder.rglob("*")) if not path.name.endswith(("-wal", "-shm"))]
    return {
        str(path.relative_to(folder)): {"mode": f"{stat.S_IMODE(path.stat().st_mode):o}"}
        | _content(path)
        for path in paths
    }


def _content(path):
    if path.is_dir():
        return {}
    if path.suffix == ".tar":
        with tarfile.open(path) as archive, tempfile.TemporaryDirectory() as scratch:
            archive.extractall(scratch)
            return {"tar": _entries(Path(scratch))}
    content = path.read_bytes()
    if content.startswith(b"SQLite format 3"):
        with closing(sqlite3.connect(path)) as database:
            return {"sql": list(_statements(database))}
    try:
        return {"lines": content.decode().split("\n")}
    except UnicodeDecodeError:
        return {"base64": base64.b64encode(content).decode()}


def _statements(database):
    """What `iterdump` gives for a full-text index does not load before Python 3.12."""
    for pragma in ("journal_mode", "user_version"):
        yield f"PRAGMA {pragma} = {database.execute(f'PRAGMA {pragma}').fetchone()[0]}"
    yield "BEGIN"
    kinds = {name: kind for _, name, kind, *_ in database.execute("PRAGMA table_list")}
    schema = database.execute("SELECT type, name, sql FROM sqlite_master WHERE sql NOT NULL")
    schema = schema.fetchall()
    for name, sql in [(name, sql) for kind, name, sql in schema if kind == "table"]:
        made_by_sqlite = kinds[name] == "shadow" or name.startswith("sqlite_")
        yield f'DELETE FROM "{name}"' if made_by_sqlite else sql
        if kinds[name] != "virtual":
            columns = database.execute("SELECT name FROM pragma_table_info(?)", [name])
            values = " || ',' || ".join(f'quote("{column}")' for (column,) in columns)
            for (row,) in database.execute(f'SELECT {values} FROM "{name}"'):
                yield f'INSERT INTO "{name}" VALUES ({row})'
    yield from (sql for kind, _, sql in schema if kind != "table")
    yield "COMMIT"


def _write(entries, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for name, entry in entries.items():
        path = folder / name
        match entry:
            case {"lines": lines}:
                path.write_bytes("\n".join(lines).encode())
            case {"base64": encoded}:
                path.write_bytes(base64.b64decode(encoded))
            case {"sql": statements}:
                with closing(sqlite3.connect(path)) as database:
                    database.executescript(";\n".join(statements))
            case {"tar": members}:
                with tarfile.open(path, "w") as archive, tempfile.TemporaryDirectory() as scratch:
                    _write(members, Path(scratch))
                    for member in sorted(Path(scratch).iterdir()):
                        archive.add(member, member.name)
            case _:
                path.mkdir(exist_ok=True)
        path.chmod(int(entry["mode"], 8))
