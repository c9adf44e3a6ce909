"""Every tool that each real engine offers its model under Ally.

When a new version of an engine fails these, make its new tool work under Ally, or switch it off.
"""

import re

import pytest

from tests.kit.engines import CLAUDE, CODEX, OPENCODE
from tests.kit.logins import change_opencode
from tests.kit.model import javascript

pytestmark = pytest.mark.slow


def only(engine):
    return pytest.mark.parametrize("engine", [engine], indirect=True, ids=[engine.name])


def names(*lines):
    return sorted(" ".join(lines).split())


def extra(*values):
    return pytest.param(*values, marks=pytest.mark.extra)


MCP = "list_mcp_resource_templates list_mcp_resources read_mcp_resource"
WORK = f"apply_patch exec_command write_stdin view_image {MCP}"
SCRIPTED = f"{WORK} message_user__request_user_input"
SCRIPTS = "functions.exec functions.wait mcp__ally.send_message"
SUBAGENTS = """functions.list_agent_models collaboration.spawn_agent collaboration.wait_agent
collaboration.followup_task collaboration.send_message collaboration.interrupt_agent
collaboration.list_agents"""
OLDER_SUBAGENTS = """list_agent_models multi_agent_v1__spawn_agent multi_agent_v1__wait_agent
multi_agent_v1__send_input multi_agent_v1__resume_agent multi_agent_v1__close_agent"""
NEWER = f"{SCRIPTS} {SUBAGENTS} clock.sleep clock__curr_time functions.request_user_input_async"
NEWEST = f"{NEWER} functions.send_message_to_user_async"


@only(CODEX)
@pytest.mark.parametrize(
    ("run", "offered"),
    [
        ({}, NEWEST),
        extra({"permission": "full"}, NEWEST),
        extra({"permission": "read_only"}, NEWEST),
        extra({"guest": True}, NEWEST),
        extra({"model": "gpt-6.1-sol"}, NEWER),
        extra({"model": "gpt-5.6-luna"}, f"{SCRIPTS} {OLDER_SUBAGENTS}"),
    ],
    ids=["ask", "full", "read_only", "guest", "sol", "luna"],
)
def test_codexs_tools_with_those_in_its_scripts(start, model, tmp_path, run, offered):
    config = tmp_path / ".codex" / "config.toml"
    config.write_text(re.sub(r"(web_search|tool_suggest) = .*", "", config.read_text()))
    model.push([javascript("text(ALL_TOOLS.map((tool) => tool.name).join(' '))")])

    assert start(**run).ending.text == "ok"

    last = model.requests[-1]
    assert names(*last.tool_names, last.last_output.splitlines()[-1]) == names(offered, SCRIPTED)


@only(CODEX)
@pytest.mark.extra
def test_codexs_tools_for_a_model_that_has_no_scripts(start, model, tmp_path):
    config = tmp_path / ".codex" / "config.toml"
    config.write_text(re.sub(r"(web_search|tool_suggest) = .*", "", config.read_text()))
    search = {"query": "agent user input goal plugin image sleep message", "limit": 50}
    model.push(
        [{"type": "tool_search_call", "call_id": "s", "execution": "client", "arguments": search}]
    )

    assert start(model="gpt-5.5").ending.text == "ok"

    last = model.requests[-1]
    found = [
        f"{group['name']}__{tool['name']}"
        for group in last.body["input"][-1]["tools"]
        for tool in group["tools"]
    ]
    direct = f"{WORK} mcp__ally.send_message tool_search web_search"
    assert names(*last.tool_names, *found) == names(
        direct, OLDER_SUBAGENTS, "message_user__request_user_input"
    )


CLAUDE_READS = "Agent AskUserQuestion Bash Glob Grep Read mcp__ally__send_message"
CLAUDE_WRITES = f"{CLAUDE_READS} Edit NotebookEdit Write"
CLAUDE_ALL = f"{CLAUDE_WRITES} Skill ToolSearch WebFetch WebSearch"


@only(CLAUDE)
@pytest.mark.parametrize(
    ("run", "offered"),
    [
        ({}, CLAUDE_ALL),
        extra({"permission": "full"}, CLAUDE_ALL),
        extra({"permission": "read_only"}, CLAUDE_READS),
        extra({"guest": True}, CLAUDE_WRITES),
    ],
    ids=["ask", "full", "read_only", "guest"],
)
def test_claude_codes_tools_with_the_deferred_ones(start, model, run, offered):
    assert start(**run).ending.text == "ok"

    [request] = model.requests
    told = "\n".join(request.texts("developer"))
    deferred = re.findall(r"deferred tools are now available.*\n((?:\w+\n)+)", told)
    assert names(*request.tool_names, *deferred) == names(offered, "DeferredToolPlaceholder")
    assert "run_in_background" not in request.text
    assert not re.findall(r"^- (loop|schedule|workflow-authoring):", told, re.MULTILINE)


OPENCODE_READS = "ally_send_message bash glob grep question read skill task todowrite"
OPENCODE_ALL = f"{OPENCODE_READS} edit webfetch write"


@only(OPENCODE)
@pytest.mark.parametrize(
    ("run", "offered"),
    [
        ({}, OPENCODE_ALL),
        extra({"permission": "full"}, OPENCODE_ALL),
        extra({"permission": "read_only"}, OPENCODE_READS),
        extra({"guest": True}, OPENCODE_ALL),
    ],
    ids=["ask", "full", "read_only", "guest"],
)
def test_opencodes_tools(start, model, environment, run, offered):
    change_opencode(environment, permission=None)
    environment["OPENCODE_EXPERIMENTAL_BACKGROUND_SUBAGENTS"] = "true"
    environment["OPENCODE_EXPERIMENTAL_CODE_MODE"] = "true"

    assert start(**run).ending.text == "ok"

    [request] = model.requests
    [task] = [tool for tool in request.body["tools"] if tool["name"] == "task"]
    assert names(*request.tool_names) == names(offered)
    assert "background" not in task["parameters"]["properties"]
