"""What people and programs see of the server is documented, and names nothing internal."""

import json
import re
from pathlib import Path

from ally.server.app import describe_api
from ally.server.core.settings import Settings
from ally.server.dispatch.instructions import INSTRUCTIONS
from ally.server.integrations.tools.catalogue import TOOLS

DOCS = Path(__file__).parents[2] / "docs"


def quoted_in(*pages):
    text = "".join((DOCS / page).read_text() for page in pages)
    return {name.removeprefix("ALLY_") for name in re.findall(r"`(\w+)", text)}


def test_every_setting_and_agent_tool_is_documented():
    assert {name.upper() for name in Settings.model_fields} <= quoted_in("operations.md")
    assert TOOLS.keys() <= quoted_in("agents.md", "tasks.md")


def test_no_route_event_tool_or_instruction_names_the_sharing_record():
    tools = [(tool.description, tool.schema) for tool in TOOLS.values()]
    everything = json.dumps([describe_api(), tools, INSTRUCTIONS])

    assert not re.search("scope.?execution|agent.?space", everything, re.IGNORECASE)
