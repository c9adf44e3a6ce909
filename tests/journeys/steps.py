"""What people do in many journeys, through the public API."""

from ally.client import Client
from ally.protocol.base import Empty, Page
from ally.protocol.members import Joining, Link, SignedIn
from ally.protocol.runs import Run
from tests.kit.waiting import until

PASSWORD = "correct horse battery"


def general(client):
    (channel,) = [c for c in client.conversations() if c.name == "general"]
    return channel


def invite(admin, handle):
    """Have a new person join, and return their token."""
    code = admin.request("POST", "/invites", Empty(), returns=Link).code
    joining = Joining(code=code, handle=handle, password=PASSWORD)
    with Client(admin.url) as stranger:
        return stranger.request("POST", "/join", joining, returns=SignedIn).token


def runs(client):
    return client.request("GET", "/runs", returns=Page[Run]).items


def run_woken_by(client, message):
    (run,) = [
        run
        for run in runs(client)
        if run.conversation_id == message.conversation_id
        and run.first_seq <= message.seq <= run.last_seq
    ]
    return run


def answers_to(client, message):
    """Wait for the run that the message woke to end, and return the texts that it wrote."""
    run = run_woken_by(client, message)
    until(lambda: client.run(run.id).ended_at, f"the run for {message.text!r} to end")
    later = client.messages(message.conversation_id, after=message.seq).items
    return [answer.text for answer in later if answer.run_id == run.id]
