"""An engine's sessions outlast upgrades of the engine and of Ally."""

import asyncio
import math

from ally.daemon.engines import install
from ally.daemon.engines.opencode import sealing
from ally.daemon.engines.opencode.files import database
from ally.daemon.engines.opencode.process import _serialise_first_start
from ally.daemon.workdirs import resolve_workdir
from ally.daemon.workdirs.sealed_contents import lay_out, sweep
from ally.protocol.machines import Engine
from ally.protocol.workdirs import Selector


def test_an_upgrade_moves_and_deletes_no_database(home, folder, environment, tmp_path, monkeypatch):
    def npm_install(package, draft):
        (draft / "node_modules/.bin").mkdir(parents=True)
        (draft / "node_modules/.bin/opencode").touch()

    async def start(program):
        async with _serialise_first_start(program, database()):
            assert database() == shared

    monkeypatch.setattr(install, "_npm_install", npm_install)
    monkeypatch.setattr(install, "_SCRIPTS", {})
    # The paths are written out, since they are where released versions have left them.
    shared = tmp_path / ".local/share/opencode/opencode.db"
    data = home.sealed / "project/key/state/data"
    databases = [shared, data / "opencode/opencode.db"]
    for path in databases:
        path.parent.mkdir(parents=True)
        path.write_text("sessions")
    before = [(path.stat().st_ino, "sessions") for path in databases]
    (stamp := shared.with_name("opencode.db.ally")).write_text("an earlier version")
    (earlier := home.engines / "opencode/earlier").mkdir(parents=True)

    program = install.install_engine(home, Engine.OPENCODE)
    asyncio.run(start(program))
    selector = Selector(provider="sealed", project_id="project", managed=True, key="key")
    workdir = resolve_workdir(home, selector)
    lay_out(workdir, workdir.sealed)
    sweep(home, unused_since=math.inf)

    assert (earlier.exists(), workdir.sealed.scratch.exists()) == (False, False)
    assert str(program) in stamp.read_text()
    assert [(path.stat().st_ino, path.read_text()) for path in databases] == before
    assert sealing._variables(workdir.sealed, {})["XDG_DATA_HOME"] == str(data)
