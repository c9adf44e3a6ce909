"""A hook as tests use it: made by a person, and called by a sender who has only its URL."""

from tests.kit.api import Refusal, parse
from tests.kit.machine import records

BRIEF = {
    "title": "Alerts",
    "instructions": "Find the cause of each alert.",
    "inputs": "The alert, and the code.",
    "output": "The likely cause.",
    "if_blocked": "Say what is missing.",
}


class Hook:
    def __init__(self, person, agent, where="#general", **fields):
        place = {"agent_id": agent.id, "conversation_id": person.conversation(where).id}
        self.person, self.made = person, person.post("/hooks", **place, **{"brief": BRIEF} | fields)
        self.id, self.url, self.path = self.made.id, self.made.url, f"/hooks/{self.made.id}"

    def raw(self, body, headers=None):
        """Send a dict as JSON, and anything else as it is."""
        content = {"json" if isinstance(body, dict) else "content": body}
        return self.person.server.http.post(self.url, headers=headers, **content)

    def send(self, body="disk full", headers=None):
        answer = self.raw(body, headers)
        if answer.is_error:
            raise Refusal(answer.status_code, **answer.json()["error"])
        return parse(answer.text).outcome

    def read(self):
        return self.person.get(self.path)

    def change(self, **fields):
        return self.person.patch(self.path, **fields)

    def deliveries(self):
        """Oldest first."""
        return self.person.list(f"{self.path}/deliveries", limit=200)[::-1]

    def outcomes(self):
        return [each.outcome for each in self.deliveries()]

    def body(self, delivery):
        return self.person.get(f"{self.path}/deliveries/{delivery.id}").body

    def replay(self, delivery):
        return self.person.post(f"{self.path}/deliveries/{delivery.id}/replay")


def delivered(attempt):
    """The outside texts in an attempt's prompt."""
    found = records(attempt.prompt)
    return [each["text"] for each in found if "outside_author" in each and "activity" not in each]
