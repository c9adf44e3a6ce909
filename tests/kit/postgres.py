"""A throwaway PostgreSQL cluster, reached through a socket in its own folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg


def _programs():
    """Debian keeps the server's programs off PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    assert found, "PostgreSQL is not installed. scripts/test installs it."
    return Path(found).resolve().parent


class Cluster:
    def __init__(self, *, durable=False, port=None):
        """With a `port`, it listens on loopback too."""
        self._listening = f"127.0.0.1 -p {port}" if port else "''"
        self._fsync = "on" if durable else "off"
        self._folder = Path(tempfile.mkdtemp(prefix="ally-pg-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        self._numbers = itertools.count()
        if self._user:
            shutil.chown(self._folder, self._user)

    def __enter__(self):
        self._run("initdb", "-U", "ally", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-c listen_addresses={self._listening} -k {self._folder} -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self._folder / "log")

    def crash(self):
        """With no checkpoint, so that the next start recovers from the log."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def new_database(self):
        name = f"ally{next(self._numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://ally@/{name}?host={self._folder}"

    def _run(self, program, *arguments):
        command = [_programs() / program, "-D", self._folder / "data", *arguments]
        subprocess.run(
            command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL
        )
