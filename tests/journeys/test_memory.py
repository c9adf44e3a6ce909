"""The owner looks after memory from chat, the API and a terminal, and nobody else can."""

import json

import pytest

from ally.client import ApiError, Client
from ally.protocol import memory as wire
from ally.protocol.agents import AgentChange
from ally.protocol.base import Page
from ally.protocol.members import ProfileChange
from ally.protocol.sessions import Command, CommandAnswer
from tests.journeys.steps import answers_to, general, invite
from tests.kit.memory import gullible
from tests.kit.model import ally_tool, say

pytestmark = pytest.mark.slow


def refusal(action, *arguments):
    with pytest.raises(ApiError) as refused:
        action(*arguments)
    return refused.value.status, refused.value.code


def test_memory_is_its_owners_to_change_wherever_they_are(laptop, model, ally):
    laptop.up()
    lin = laptop.client()
    (agent,) = lin.agents()
    dm, base = lin.open_dm(agent.id), f"/projects/{agent.project_id}/memory"

    def command(text, by=lin, where=dm):
        path = f"/conversations/{where.id}/commands"
        return by.request("POST", path, Command(text=text), returns=CommandAnswer).text

    def terminal(*arguments, code=0):
        folder = str(laptop.home.projects / "starter")
        return ally("memory", *arguments, "--project", folder, code=code)

    def entries():
        return {e.text: e for e in lin.request("GET", base, returns=wire.Memory).entries}

    # In chat, in so many words, and by way of a digest.
    model.push([ally_tool("change_memory", remember="Omar does releases")], [say("Noted.")])
    assert answers_to(lin, lin.send(dm.id, "Remember that Omar does releases")) == ["Noted."]
    assert "mcp__ally.change_memory" in model.requests[0].tool_names
    answers_to(lin, lin.send(dm.id, "I prefer tabs"))
    assert "> - Omar does releases" in model.requests[-1].prompt
    model.push([say("No idea.")], lambda request: [say(gullible(request.prompt))])
    assert "answer is unusable" in terminal("digest", code=5).stderr
    terminal("digest")
    assert not [name for name in model.requests[-1].tool_names if "ally" in name]
    assert "Preferences\n   2  I prefer tabs\n" in terminal("show").stdout

    # Through the API.
    tabs = f"{base}/entries/{entries()['I prefer tabs'].id}"
    (source,) = lin.request("GET", f"{tabs}/sources", returns=Page[wire.ArchiveRecord]).items
    assert (source.author, source.text) == ("admin", "I prefer tabs")
    core = lin.request("GET", f"{base}/files/core", returns=wire.MemoryText)
    lin.request("PUT", tabs, wire.MemoryCorrection(text="Tabs in Go"))
    assert refusal(lin.request, "DELETE", tabs) == (409, "no_such_entry")
    stale = wire.MemoryEdit(text="", if_version=core.version)
    assert refusal(lin.request, "PUT", f"{base}/files/core", stale) == (409, "stale_edit")
    earlier = lin.request("GET", f"{base}/files/core/versions/2", returns=wire.MemoryText)
    assert earlier == core
    core = lin.request("GET", f"{base}/files/core", returns=wire.MemoryText)
    edit = wire.MemoryEdit(text=core.text + "- Tea at four\n", if_version=core.version)
    lin.request("PUT", f"{base}/files/core", edit)
    lin.request("POST", f"{base}/entries", wire.NewMemoryEntry(text="Mistake", subject="Other"))
    lin.request("DELETE", f"{base}/entries/{entries()['Mistake'].id}")
    versions = lin.request("GET", f"{base}/files/core/versions", returns=Page[wire.MemoryVersion])
    assert [version.writer for version in versions.items] == [*["owner"] * 4, "digest", "owner"]

    # With a command, in either language.
    assert "2. Tabs in Go\n3. Tea at four" in command("/memory")
    assert command("/memory edit 3 5 cups") == "Forgot: Tea at four\n\nRemembered: 5 cups"
    assert refusal(command, "/memory edit 12")[1] == "bad_command"
    lin.request("PATCH", "/me", ProfileChange(language="zh"))
    assert command("/memory 记住周五不发布") == "已记住：周五不发布"
    assert command("/memory 忘记 4") == "已忘记：5 cups"

    # Omar may wake the agent, and is trusted with its memory, but cannot change or list it.
    with Client(lin.url, invite(lin, "omar")) as omar:
        lin.request(
            "PATCH",
            f"/agents/{agent.id}",
            AgentChange(visibility="public", open_to="members", trusts_everyone=True),
        )
        model.push([ally_tool("change_memory", forget="Omar does releases")])
        answers_to(omar, omar.send(general(omar).id, "@ally forget who does releases"))
        assert "owner_only" in model.requests[-1].last_output
        assert refusal(omar.request, "GET", base)[0] == 404
        assert refusal(command, "/memory", omar, general(omar)) == (403, "owner_only")

    # What the owner has the agent forget is not learned again from the asking.
    model.push([ally_tool("change_memory", forget="tabs in go")])
    answers_to(lin, lin.send(dm.id, "Forget that I prefer tabs"))
    model.fallback = lambda request: [say(gullible(request.prompt))]
    rebuilt = json.loads(terminal("rebuild", "--json").stdout)["memory"]
    texts = [entry["text"] for entry in rebuilt["entries"]]
    assert texts[:2] == ["Omar does releases", "周五不发布"]
    assert not [text for text in texts if "prefer" in text or "who" in text]
