"""Every path by which a private agent reads, against a simple model of the rules.

The model decides once, when a text is written, whether the agent may ever read it. The server
stores no such thing, and works it out from the grants at each read.
"""

import itertools
import random
import re
from dataclasses import dataclass
from datetime import timedelta

import pytest

from tests.kit.machine import records

STEPS = 90
MARKER = re.compile(r"mark\d+")


@dataclass(eq=False)
class Said:
    message: dict
    author: object
    place: str
    marker: str
    file: dict | None
    eligible: bool
    is_quote: bool = False


class World:
    def __init__(self, team, seed):
        self.team, self.lin, self.random = team, team.lin, random.Random(seed)
        self.others = [team.omar, team.mei]
        self.channel = self.lin.channel("room", *self.others, team.scout, private=True)
        self.present = {team.lin, *self.others}
        self.places = {"#room": self.channel}
        self.roots = {}
        self.grants = {}  # (person, place) -> when it expires, or None
        self.said = []
        self.markers = (f"mark{number:04}" for number in itertools.count())
        self.now = 0
        self.prompted = set()
        self.met_an_expiry = False

    def step(self):
        moves = {
            self.send: 10,
            self.edit: 4,
            self.delete: 1,
            self.quote: 2,
            self.open_thread: 1,
            self.grant: 4,
            self.end_grant: 2,
            self.pass_time: 4,
            self.remove_or_readmit: 1,
        }
        self.random.choices(list(moves), list(moves.values()))[0]()

    def covered(self, person, place):
        expiries = [
            self.grants[key] for key in {(person, place), (person, "#room")} if key in self.grants
        ]
        active = any(end is None or self.now < end for end in expiries)
        self.met_an_expiry |= bool(expiries) and not active
        return person is self.lin or active

    def anyone(self):
        return self.random.choice(
            [each for each in (self.lin, *self.others * 2) if each in self.present]
        )

    def any_place(self):
        return self.random.choice(list(self.places))

    def any_said(self, condition=lambda said: True):
        fitting = [each for each in self.said if each.author in self.present and condition(each)]
        return self.random.choice(fitting) if fitting else None

    def send(self):
        person, place, marker = self.anyone(), self.any_place(), next(self.markers)
        file = person.upload("notes.txt", b"x") if self.random.random() < 0.3 else None
        # Naming a person keeps a thread reply from waking the agent between checks.
        message = person.send(
            self.places[place], f"note {marker} @lin", file_ids=[file.id] if file else []
        )
        self.said.append(Said(message, person, place, marker, file, self.covered(person, place)))

    def edit(self):
        if said := self.any_said(lambda each: not each.is_quote):
            said.marker, said.eligible = next(self.markers), self.covered(said.author, said.place)
            said.author.patch(f"/messages/{said.message.id}", text=f"note {said.marker}")

    def delete(self):
        if said := self.any_said():
            said.author.delete(f"/messages/{said.message.id}")
            self.said.remove(said)

    def quote(self):
        if source := self.any_said():
            person, place = self.anyone(), self.any_place()
            quote, _ = person.quote(self.places[place], source.message, note="@lin")
            eligible = self.covered(person, place)
            self.said.append(Said(quote, person, place, source.marker, source.file, eligible, True))

    def open_thread(self):
        if (root := self.any_said(lambda each: each.place == "#room")) and len(self.places) < 3:
            name = f"#room:{root.message.seq}"
            self.places[name], self.roots[name] = self.lin.thread(root.message), root

    def grant(self):
        person, place = self.random.choice(self.others), self.any_place()
        seconds = self.random.choice([None, 5, 5, 15])
        terms = (
            {"expires_at": (self.team.server.clock() + timedelta(seconds=seconds)).isoformat()}
            if seconds
            else {}
        )
        self.lin.share(self.places[place], person, **terms)
        self.grants[person, place] = seconds and self.now + seconds

    def end_grant(self):
        if self.grants:
            person, place = key = self.random.choice(list(self.grants))
            del self.grants[key]
            if person in self.present and self.random.random() < 0.5:
                given = person.list(f"/conversations/{self.places[place].id}/collaborators")
                [latest, *_] = [
                    each for each in given if each.conversation_id == self.places[place].id
                ]
                person.delete(f"/grants/{latest.id}")
            else:
                self.lin.unshare(self.places[place], person)

    def pass_time(self):
        self.now += 10
        self.team.server.advance(10)

    def remove_or_readmit(self):
        person = self.random.choice(self.others)
        if person in self.present:
            self.lin.remove(self.channel, person)
            self.grants = {key: end for key, end in self.grants.items() if key[0] is not person}
        else:
            self.lin.add(self.channel, person)
        self.present ^= {person}

    def readable(self, place=None):
        return [each for each in self.said if each.eligible and place in (None, each.place)]

    def check(self):
        place = self.any_place()
        attempt = self.lin.wake(self.places[place], "@scout read")
        self.check_prompt(attempt, place)
        for name in self.places:
            assert history(attempt, name) == [each.marker for each in self.readable(name)]
        self.check_search(attempt)
        self.check_files(attempt)
        for said in self.random.sample(self.said, min(5, len(self.said))):
            [told] = self.lin.list(f"/messages/{said.message.id}/eligibility")
            assert bool(told.basis) == said.eligible
        attempt.finish("[silent]")

    def check_prompt(self, attempt, place):
        due = [each for each in self.readable(place) if each.message.id not in self.prompted]
        root = self.roots.get(place)
        if root in self.readable() and place not in self.prompted:
            due.insert(0, root)
        assert MARKER.findall(attempt.prompt) == [each.marker for each in due]
        self.prompted |= {place, *(each.message.id for each in self.said if each.place == place)}

    def check_search(self, attempt):
        for tens in {each.marker[:-1] for each in self.said}:
            found = MARKER.findall(attempt.call("search_messages", query=tens))
            assert sorted(found) == sorted(e.marker for e in self.readable() if tens in e.marker)

    def check_files(self, attempt):
        files = {each.file.id for each in self.said if each.file}
        assert {each for each in files if reads_file(attempt, each)} == {
            each.file.id for each in self.readable() if each.file
        }


def history(attempt, target):
    markers, page = [], {}
    while True:
        result = attempt.call("read_history", target=target, **page)
        markers[:0] = MARKER.findall(str(records(result)))
        if not (earlier := re.search(r"pass before=(\d+)", result)):
            return markers
        page = {"before": int(earlier[1])}


def reads_file(attempt, file_id):
    downloads = attempt.api.raw("GET", f"/attempt/files/{file_id}").is_success
    result = attempt.rpc("tools/call", {"name": "read_file", "arguments": {"file_id": file_id}})
    assert downloads != result.get("isError", False)
    return downloads


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(each, marks=pytest.mark.extra) for each in (3, 4))]
)
def test_every_read_path_agrees_with_the_model(team, seed):
    world = World(team, seed)

    for step in range(1, STEPS + 1):
        world.step()
        if step % 15 == 0:
            world.check()

    by_others = {each.eligible for each in world.said if each.author is not team.lin}
    assert by_others == {True, False}, "this seed does not exercise both sides of the gate"
    assert world.met_an_expiry, "in this seed nobody writes under a grant that has expired"
