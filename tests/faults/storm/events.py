"""A client only follows the events, and ends with the server's messages, runs and tasks."""

import threading

from ally.client import Client
from tests.faults.storm.load import Load

THE_END = "the end"
FOLLOWED = {
    f"{noun}.{verb}" for noun in ("message", "run", "task") for verb in ("created", "updated")
}


class Events(Load):
    def __init__(self, storm):
        super().__init__(storm)
        self.channel, self.state = storm.channel("events"), {}
        position = storm.get("/workspace").position
        # It is no worker, since it has to outlast them all.
        self.follower = threading.Thread(target=self.follow, args=[position], daemon=True)
        self.follower.start()

    def follow(self, position):
        with Client(self.storm.url, self.storm.api.token) as client:
            for frame in client.events(after=position, retry_seconds=120):
                if frame.type in FOLLOWED:
                    self.state[frame.data.id] = frame.data.model_dump(mode="json")
                    if getattr(frame.data, "text", None) == THE_END:
                        return

    def workers(self):
        return []

    def progress(self):
        return {"things followed": len(self.state)}

    def check(self):
        storm = self.storm
        end = storm.send(self.channel.id, THE_END)
        storm.wait(lambda: not self.follower.is_alive(), "the follower to reach the end")
        assert end.id in self.state
        tasks = []
        while page := storm.list("/tasks", offset=len(tasks), limit=200):
            tasks += page
        places = [each.id for each in (*storm.list("/conversations"), *tasks)]
        messages = [each for place in places for each in storm.messages(place)]
        assert self.state == {each.id: each for each in (*messages, *storm.runs(), *tasks)}
