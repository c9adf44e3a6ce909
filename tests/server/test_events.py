"""The events socket."""

import asyncio
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

from structlog.testing import capture_logs

from ally.server.agents.queries import access_agent
from ally.server.agents.state import set_paused
from ally.server.chat.live import routes
from tests.kit.api import Events
from tests.kit.waiting import PATIENCE_SECONDS


def texts(frames):
    return [frame.data.text for frame in frames if frame.type == "message.created"]


def test_resuming_while_others_write_has_no_gap_and_no_repeat(team):
    general, omar = team.lin.conversation("#general"), team.omar
    position, seen = omar.get("/workspace").position, []
    with ThreadPoolExecutor(4) as pool:
        sending = [pool.submit(team.lin.send, general, str(n)) for n in range(60)]
        while len(seen) < 60:
            events = omar.events(after=position)
            seen += [events.next() for _ in range(6)]
            position = seen[-1].position
            events.socket.close()

    assert [frame.data.seq for frame in seen] == list(range(1, 61))
    assert {frame.data.id for frame in seen} == {sent.result().id for sent in sending}


def test_removal_takes_effect_at_once_on_open_sockets_and_on_replay(team):
    start = team.omar.get("/workspace").position
    secret = team.lin.channel("secret", team.omar, private=True)
    thread = team.lin.thread(team.lin.send(secret, "before"))
    live = team.omar.events(after=start)
    live.through("message.created", text="before")

    team.lin.remove(secret, team.omar)
    team.lin.send(secret, "after")
    team.lin.send(thread, "after, in the thread")
    team.lin.send("#general", "end")

    for events in (live, team.omar.events(after=start)):
        frames = events.through("message.created", text="end")
        assert texts(frames) == ["end"]
        assert "conversation.member_removed" in [frame.type for frame in frames]


def test_a_removed_person_hears_no_more_of_their_inbox_entries_there(team):
    lin, omar = team.lin, team.omar
    start, secret = omar.get("/workspace").position, lin.channel("secret", omar, private=True)
    mention = lin.send(secret, "@omar")
    live = omar.events(after=start)
    live.through("inbox.created")

    lin.remove(secret, omar)
    lin.delete(f"/messages/{mention.id}")
    lin.send("#general", "end")

    def heard(events):
        frames = events.through("message.created", text="end")
        return [frame.type for frame in frames if frame.type.startswith("inbox.")]

    assert heard(live) == heard(omar.events(after=start)) == []
    lin.add(secret, omar)
    assert heard(omar.events(after=start)) == ["inbox.created", "inbox.updated"]


def test_events_reach_only_their_audience(team, other_team):
    omar = team.omar
    events = team.mei.events()

    team.lin.send(team.lin.dm(omar), "private")
    team.lin.post("/machines", name="desk")
    team.lin.patch("/me", timezone="Europe/Paris")
    other_team.lin.send("#general", "elsewhere")
    team.lin.send("#general", "end")

    assert len(events.through("message.created", text="end")) == 1


def test_signals_come_only_to_those_who_ask(team):
    machine = team.lin.machine
    plain, live = team.lin.events(), team.lin.events(signals=True)
    live.through("caught_up")

    machine.connect()
    assert live.through("machine.presence")[-1] == {
        "position": None,
        "type": "machine.presence",
        "data": {"machine_id": machine.id, "online": True},
    }
    machine.disconnect()
    assert not live.through("machine.presence")[-1].data.online

    team.lin.send("#general", "end")
    assert all(frame.position for frame in plain.through("message.created"))


def test_without_a_token_the_socket_closes(team):
    assert Events(team.stranger.socket("/events")).close_code() == 4401


def test_a_client_too_far_behind_or_ahead_is_told_to_reload(team_with):
    team = team_with(max_replay=3)
    start = team.lin.get("/workspace").position
    for text in "abcd":
        team.lin.send("#general", text)

    assert texts(team.lin.events(after=start + 1).through("message.created", text="d")) == [*"bcd"]
    for after in (start, start + 5):
        events = team.lin.events(after=after)
        assert events.next() == {
            "position": None,
            "type": "reload",
            "data": {"position": start + 4},
        }
        assert events.close_code() == 4409


def test_a_client_that_hangs_up_before_it_is_accepted_is_no_error(team, monkeypatch):
    arrived, gone, dealt_with = threading.Event(), threading.Event(), threading.Event()
    follow = routes._follow

    async def follow_late(*arguments):
        arrived.set()
        await asyncio.to_thread(gone.wait, PATIENCE_SECONDS)
        try:
            return await follow(*arguments)
        finally:
            dealt_with.set()

    monkeypatch.setattr(routes, "_follow", follow_late)
    hasty = socket.create_connection(("127.0.0.1", team.server.settings.port))
    with capture_logs() as lines, ThreadPoolExecutor(1) as pool:
        pool.submit(team.lin.socket, "/events", sock=hasty)
        assert arrived.wait(PATIENCE_SECONDS)
        hasty.shutdown(socket.SHUT_RDWR)
        team.lin.get("/me")  # By its answer, the server has seen what came before it.
        gone.set()
        assert dealt_with.wait(PATIENCE_SECONDS)
        team.lin.get("/me")

    assert [line for line in lines if line["log_level"] == "error"] == []


def test_a_slow_reader_is_disconnected_and_others_carry_on(team_with):
    team = team_with(max_socket_backlog=5)
    general, quick = team.lin.conversation("#general"), team.lin.events()
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", team.server.settings.port))
    slow = Events(team.lin.socket("/events", sock=narrow, max_queue=1))

    # More than the kernel's buffers hold.
    for number in range(1, 121):
        team.lin.send(general, "x" * 60_000)
        assert quick.next().data.seq == number

    assert slow.close_code() in (4408, None)


def test_a_state_that_comes_back_within_one_write_is_the_last_to_be_signalled(team, scout):
    lin = team.lin
    events = lin.events(signals=True)
    events.through("caught_up")

    def there_and_back(tx):
        for paused in (True, False, True):
            set_paused(tx, access_agent(tx, scout.id), paused)

    team.server.wait_for(team.server.database.write(lin.get("/workspace").id, there_and_back))

    events.through("agent.presence", state="idle")
    lin.patch(f"/agents/{scout.id}", description="end")
    frames = events.through("agent.updated")
    assert [each.data.state for each in frames if each.type == "agent.presence"] == ["paused"]
