"""What is repeated, refused, taken back or sent too fast, on its way across."""

import asyncio
import hashlib
import threading

import pytest
from sqlalchemy import select

from ally.server.chat.files.blobs import blob_path
from ally.server.core.settings import DAY
from ally.server.integrations.bridges.tables import bridges
from ally.server.ops.retention import prune
from tests.kit.chat_service import ACK_SECONDS
from tests.kit.server import Server
from tests.kit.team import Team
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")


@pytest.fixture
def strict_server(tmp_path):
    with Server(tmp_path, rate_limit="on", write_burst=5, max_message_bytes=1024) as server:
        yield server


def has_followed_the_log(team):
    workspace = team.lin.get("/workspace")
    query = select(bridges.c.position).filter_by(workspace_id=workspace.id)
    position = team.server.wait_for(
        team.server.database.read_all_workspaces(lambda c: c.scalar(query))
    )
    return position >= workspace.position


@pytest.mark.store_matters
def test_what_waits_to_leave_follows_edits_and_deletions(team, service, lin, group):
    omar, mended = team.omar, threading.Event()

    async def held_up(_):
        await asyncio.to_thread(mended.wait, 60)
        return service.rate_limited

    service.faults["send"] += [held_up, held_up]  # One for the group, and one for Lin's cards.
    edited = omar.send("#general", "@lin the key is hunter2")
    until(lambda: not service.faults["send"], "both to be on their way")
    deleted = omar.send("#general", "@lin once more, hunter2")
    grown = omar.send("#general", "hunter2, briefly")
    omar.send("#general", "@lin that is all")
    until(lambda: team.lin.get(service.path).app.health.waiting == 7, "all to be queued")

    omar.patch(f"/messages/{edited.id}", text="@lin the key is in the vault")
    omar.delete(f"/messages/{deleted.id}")
    omar.patch(f"/messages/{grown.id}", text="\n\n".join(["at length " * 800] * 2))
    until(lambda: has_followed_the_log(team), "the bridge to hear of that")
    mended.set()

    for chat in (group, lin.chat):
        chat.shows("that is all")
        assert (chat.count("in the vault"), chat.count("hunter2")) == (1, 0)
    headings = [each.words.partition("\n")[0] for each in group.from_bot[1:]]
    assert headings == ["@omar", "@omar (1/2)", "@omar (2/2)", "@omar"]


def test_word_that_the_bot_was_removed_counts_once(team, service, lin, group):
    def tell(event_id):
        assert service.remove_bot(group, event_id).result(10 * ACK_SECONDS)
        return team.lin.list(f"{service.path}/bindings")

    assert tell("first") == []
    lin.say("{bot} /bind #general", group)
    group.shows("now mirrors")
    assert len(tell("first")) == 1
    assert tell("second") == []


def test_a_flood_waits_and_the_file_of_a_refused_message_is_pruned(strict_server, open_service):
    server, team = strict_server, Team(strict_server)
    with open_service(server.clock) as service:
        team.lin.put(service.path, **service.credentials)
        lin, group = service.link(team.lin), service.group()
        lin.say("{bot} /bind #general", group)
        for name, text in {"kept": "short", "refused": "long " * 300}.items():
            lin.say(text, group, files={name: name.encode()})
        for number in range(4):
            server.clock.advance(0.001)
            lin.say(f"flood {number}", group)

        until(lambda: "flood 1" in team.lin.texts("#general"), "the burst")
        group.shows("1024 bytes")
        assert team.lin.texts("#general")[-1] == "flood 1"
        server.clock.advance(1)
        until(lambda: "flood 3" in team.lin.texts("#general"), "the rest")
        assert team.lin.texts("#general")[1:] == ["short", *(f"flood {n}" for n in range(4))]
        team.lin.delete(service.path)

    paths = [
        blob_path(server.settings, hashlib.sha256(c).hexdigest()) for c in service.files.values()
    ]
    assert [path.exists() for path in paths] == [True, True]
    server.clock.advance(2 * DAY)
    server.wait_for(prune(server.database))
    assert [path.exists() for path in paths] == [True, False]


def test_an_event_that_comes_again_is_applied_once(team, scout, lin):
    twice = lin.write("said once")

    assert all(ack.result(ACK_SECONDS) for ack in [lin.deliver(twice), lin.deliver(twice)])
    team.lin.machine.next_attempt().finish("Heard")
    lin.chat.shows("Heard")
    assert lin.deliver(twice).result(ACK_SECONDS)

    lin.say("/status")
    lin.chat.shows("Tokens today")
    assert team.lin.texts(team.lin.dm(scout)) == ["said once", "Heard"]
