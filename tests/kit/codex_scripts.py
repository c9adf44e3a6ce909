"""Scripts for the model behind a real Codex: subagents, reviews and quotas.

model.fallback = Crew(
    agent=[Delegate("survey"), [say("All done.")]],
    survey=[Delegate("count"), [say("Surveyed.")]],
    count=[[shell("ls")], [say("Two files.")]],
)
"""

import json
from collections import deque
from dataclasses import dataclass

from tests.kit.model import Fail, call, say

# Its subagents are of the first version, which nests only as deep as `agents.max_depth`.
OLDER_MODEL = "gpt-5.5"


@dataclass
class Delegate:
    """In place of a reply: spawn the subagent of this name, and wait until it reports."""

    name: str


@dataclass
class _Await:
    name: str


class Crew:
    """A `fallback` with the replies of the agent, and of each subagent by its name."""

    def __init__(self, **scripts):
        self._scripts = {name: deque(replies) for name, replies in scripts.items()}

    def __call__(self, request):
        script = self._scripts[speaker(request)]
        older = request.body["model"] == OLDER_MODEL
        match reply := script.popleft() if script else [say("ok")]:
            case Delegate(name):
                script.appendleft(_Await(name))
                return [
                    call("spawn_agent", "multi_agent_v1", message=name) if older else spawn(name)
                ]
            case _Await() if older:
                child_id = json.loads(request.last_output)["agent_id"]
                return [call("wait_agent", "multi_agent_v1", targets=[child_id])]
            case _Await(name) if _has_reported(name, request):
                return self(request)
            case _Await():
                script.appendleft(reply)
                return [call("wait_agent", "collaboration")]
        return reply(request) if callable(reply) else reply


def spawn(name):
    """A step that starts a subagent, and does not wait for it."""
    return call("spawn_agent", "collaboration", task_name=name, message=name, fork_turns="none")


def speaker(request):
    if "x-codex-parent-thread-id" not in request.headers:
        return "agent"
    if request.body["model"] == OLDER_MODEL:
        return [text for text in request.texts("user") if not text.startswith("<")][-1]
    return json.loads(request.headers["x-codex-turn-metadata"])["agent_name"].rpartition("/")[2]


def _has_reported(name, request):
    return any(item.get("author", "").endswith(f"/{name}") for item in request.body["input"])


def verdict(summary, *findings):
    """The reviewer's last message. Any finding makes it a request for changes."""
    output = {
        "findings": findings,
        "overall_correctness": "patch is incorrect" if findings else "patch is correct",
        "overall_explanation": summary,
        "overall_confidence_score": 0.9,
    }
    return say(json.dumps(output))


def finding(title, path, first_line, last_line, priority=1, body="It goes wrong."):
    lines = {"start": first_line, "end": last_line}
    return {
        "title": f"[P{priority}] {title}",
        "body": body,
        "priority": priority,
        "confidence_score": 0.9,
        "code_location": {"absolute_file_path": str(path), "line_range": lines},
    }


def over_quota(seconds):
    """A reply that refuses for now, and says when to come back."""
    return [Fail("rate_limit_exceeded", f"Rate limit reached. Please try again in {seconds}s.")]
