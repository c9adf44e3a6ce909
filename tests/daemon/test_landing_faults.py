"""Whatever goes wrong in a merge, the owner's checkout is wholly old or wholly new."""

import asyncio
import itertools
import os
import random
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from filelock import FileLock

from ally.daemon.git.landing import advance
from ally.daemon.git.landing.refusals import DiskFull, NotMoved
from ally.daemon.projects.registry import remember_project
from tests.kit.git import commit_all, git
from tests.kit.lander import faulty_swap, land
from tests.kit.waiting import PATIENCE_SECONDS
from tests.kit.worktrees import put

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed")]

ROOT = Path(__file__).parents[2]
FAULTS = ["disk_full", "swap_killed", "daemon_killed", "both_killed", "killed_preparing"]


def state_of(checkout):
    """Its commit, what git says of its index, and every file and folder."""
    found = {}
    for path in checkout.rglob("*"):
        if ".git" not in (name := path.relative_to(checkout)).parts:
            is_file = path.is_file() and not path.is_symlink()
            content = path.read_bytes() if is_file else path.is_symlink() and path.readlink()
            found[str(name)] = path.lstat().st_mode, content
    status = git(checkout, "--no-optional-locks", "status", "--short")
    return git(checkout, "rev-parse", "HEAD"), status, found


class Merge:
    """A repository, and a commit that changes it in every way. The seed picks the names."""

    def __init__(self, folder, seed):
        self.folder, self._original = folder, folder.with_name("original")
        names = random.Random(seed).sample("abcdefghijklmnop", 8)
        self.edited, gone, added, to_folder, to_file, to_link, link, mine = names
        old = [self.edited, f"{gone}/x/y", to_folder, f"{to_file}/x", f"{to_link}/x", mine]
        put(folder, **dict.fromkeys(old, "old"))
        (folder / link).symlink_to(to_link)
        commit_all(folder)
        git(folder, "switch", "--quiet", "--create", "work")
        git(folder, "rm", "--quiet", "-r", gone, to_folder, to_file, to_link, link)
        new = [self.edited, f"{added}/x/y", f"{to_folder}/x", to_file, f"{link}/x"]
        put(folder, **dict.fromkeys(new, "new"))
        (folder / to_link).symlink_to(added)
        commit_all(folder)
        put(folder, **{mine: "not committed"})
        self.new = state_of(folder)
        git(folder, "switch", "--quiet", "main")
        (folder / gone).chmod(0o700)
        self.old = state_of(folder)
        shutil.copytree(folder, self._original, symlinks=True)

    def reset(self):
        shutil.rmtree(self.folder)
        shutil.copytree(self._original, self.folder, symlinks=True)

    def land_with(self, fault, step):
        """Whether there is such a step. It returns once every process has ended."""
        (trace := self.folder.with_name("trace")).unlink(missing_ok=True)
        if fault in ("disk_full", "swap_killed"):
            with pytest.MonkeyPatch.context() as patch, suppress(DiskFull, NotMoved):
                patch.setattr(advance, "SWAP", faulty_swap(fault, step, trace))
                asyncio.run(land(self.folder, self.new[0]))
        else:
            words = [self.folder, self.new[0], fault, str(step), trace]
            subprocess.run(
                [sys.executable, "-m", "tests.kit.lander", *words], cwd=ROOT, check=False
            )
            with FileLock(self.folder / ".git/ally-merge.lock", timeout=PATIENCE_SECONDS):
                pass
        return trace.exists()


@pytest.fixture
def merge_of(tmp_path, home, environment):
    environment.update(PATH=os.defpath, GIT_CONFIG_NOSYSTEM="1")
    (tmp_path / "shop").mkdir()
    remember_project(home, "shop", tmp_path / "shop")
    return lambda seed: Merge(tmp_path / "shop", seed)


def assert_whole(merge, home, fault, step):
    if fault != "both_killed":  # Only then does it take a new daemon.
        assert state_of(merge.folder) in (merge.old, merge.new), step
    asyncio.run(advance.recover_checkouts(home))
    assert state_of(merge.folder) in (merge.old, merge.new), step
    assert not any((merge.folder / ".git" / x).exists() for x in ("ally-merge", "index.lock")), step


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_the_middle_of_a_merge(merge_of, home, fault):
    merge = merge_of(fault)
    step = 8 if fault == "killed_preparing" else random.Random(fault).randrange(4, 20)

    assert merge.land_with(fault, step)

    assert_whole(merge, home, fault, step)
    assert state_of(merge.folder) == (merge.new if fault == "daemon_killed" else merge.old)
    asyncio.run(land(merge.folder, merge.new[0]))
    assert state_of(merge.folder) == merge.new


@pytest.mark.extra
@pytest.mark.timeout(600)
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_at_each_step_of_a_merge(merge_of, home, fault):
    merge = merge_of(f"each {fault}")
    for step in itertools.count():
        if not merge.land_with(fault, step):
            break
        assert_whole(merge, home, fault, step)
        merge.reset()

    assert (step > 10, state_of(merge.folder)) == (True, merge.new)


def test_a_starting_daemon_undoes_half_a_merge_but_not_what_the_owner_wrote(merge_of, daemon):
    merge = merge_of(0)
    assert merge.land_with("both_killed", 22)
    assert state_of(merge.folder) not in (merge.old, merge.new)
    put(merge.folder, **{merge.edited: "by the owner"})

    daemon.start()

    assert (merge.folder / merge.edited).read_text() == "by the owner"
    git(merge.folder, "restore", merge.edited)
    assert state_of(merge.folder) == merge.old


def test_a_full_disk_is_named(task, shop, tmp_path, monkeypatch):
    work, before = task("work").edit(menu="coffee\n", hours="ten\n"), state_of(shop)
    monkeypatch.setattr(advance, "SWAP", faulty_swap("disk_full", 3, tmp_path / "trace"))

    refused = work.land()

    assert (refused.code, "ommit" in refused.message) == ("disk_full", False)
    assert state_of(shop) == before


def fill_and_land(disk, layout):
    """Run inside a mount namespace: merge with ever more room, until there is enough."""
    if layout == "apart":
        git(disk, "init", "-q", "-b", "main", "--separate-git-dir", disk.with_name("git"), "shop")
    merge = Merge(disk / "shop", 0)
    for pages in itertools.count():
        room = os.statvfs(disk)
        (disk / "filler").write_bytes(bytes((room.f_bavail - pages) * room.f_frsize))
        with suppress(DiskFull):
            asyncio.run(land(merge.folder, merge.new[0]))
            break
        (disk / "filler").unlink()
        assert state_of(merge.folder) == merge.old, pages
    assert (pages > 4, state_of(merge.folder)) == (True, merge.new)


@pytest.mark.skipif(not shutil.which("bwrap"), reason="It mounts a small disk with bubblewrap.")
@pytest.mark.parametrize("layout", ["together", "apart"])
@pytest.mark.extra("apart")
def test_a_real_disk_that_fills_at_each_step(tmp_path, layout):
    """With `apart`, git's own folder is on another file system than the checkout."""
    (disk := tmp_path / "disk").mkdir()
    mounted = ["bwrap", "--dev-bind", "/", "/", "--size", str(4 * 2**20), "--tmpfs", disk]
    code = f"from {__name__} import *; fill_and_land(Path(sys.argv[1]), {layout!r})"
    variables = {"PATH": os.defpath, "HOME": str(tmp_path), "GIT_CONFIG_NOSYSTEM": "1"}

    subprocess.run(
        [*mounted, sys.executable, "-c", code, disk], cwd=ROOT, env=variables, check=True
    )
