"""Every route and every agent tool, tried by each who has no business with it."""

import copy
import re
from contextlib import ExitStack, suppress
from datetime import timedelta
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed

from ally.server.app import _ROUTERS, describe_api
from ally.server.integrations.tools.catalogue import TOOLS
from tests.kit.api import Events, refused
from tests.kit.chat_services import FAKES
from tests.kit.furnish import BRIEF, furnish
from tests.kit.waiting import until

pytestmark = pytest.mark.extra("postgres")

DOCUMENT = describe_api()
OPEN = {
    "/address/probe",
    "/health",
    "/health/live",
    "/server",
    "/sign-in",
    "/sign-in/link",
    "/sign-in/link/preview",
    "/sign-in/terminal",
    "/sign-in/terminal/poll",
    "/join",
    "/sso/start",
    "/sso/finish",
    "/sso/join",
    "/deliver/{secret}",
}
# What a request needs beyond its required fields, or in place of the plainest value.
BODIES = {
    "create_schedule": {"when": {"every_seconds": 60}},
    "preview_times": {"when": {"every_seconds": 60}},
    "subscribe": {"conversation_id": "{conversation_id}"},
    "change_password": {"password": "long enough to pass"},
    "import_task": {"url": "https://forge.example/lin/shop/issues/1"},
    "move_agent": {"project_id": "{project_id}"},
    "remember_address": {"url": "https://ally.example"},
    "create_agent": {"handle": "intruder"},
    "mark_today_seen": {"as_of": "2030-01-01T00:00:00Z"},
    "set_up_slack": {"bot_token": "xoxb-1", "app_token": "xapp-1"},
}
# These call the address in a field, so that stays local.
ADDRESSES = {"set_up_feishu": "domain", "set_up_slack": "api_url"}


def operations():
    for path, methods in DOCUMENT["paths"].items():
        if (path := path.removeprefix("/api/v1")) not in OPEN:
            yield from ((method, path, operation) for method, operation in methods.items())


def plainest(schema, name):
    """The least that passes validation. A field that takes an id gets the name of its thing."""
    if "$ref" in schema:
        return plainest(DOCUMENT["components"]["schemas"][schema["$ref"].split("/")[-1]], name)
    if "anyOf" in schema:
        return plainest(schema["anyOf"][0], name)
    match schema.get("type"):
        case "object":
            return {
                key: plainest(schema["properties"][key], key) for key in schema.get("required", [])
            }
        case "array":
            return [plainest(schema["items"], name.removesuffix("s"))]
        case "integer" | "number" | "boolean":
            return True if schema["type"] == "boolean" else 1
    return schema.get("enum", [f"{{{name}}}" if name.endswith("_id") else "x"])[0]


def call(person, method, path, operation, ids):
    service = path.split("/")[1]  # Each has a binding and a delivery of its own.
    if service in FAKES:
        ids = ids | {
            name: ids.get(f"{service}_{name}", "1") for name in ("binding_id", "delivery_id")
        }

    def filled(value):
        if isinstance(value, dict):
            return {key: filled(each) for key, each in value.items()}
        if isinstance(value, list):
            return [filled(each) for each in value]
        return (
            re.sub(r"\{(\w+)\}", lambda m: ids.get(m[1], "1"), value)
            if isinstance(value, str)
            else value
        )

    content = operation.get("requestBody", {}).get("content", {}).get("application/json")
    body = content and plainest(content["schema"], "") | BODIES.get(operation["operationId"], {})
    if address := ADDRESSES.get(operation["operationId"]):
        body[address] = person.server.url
    query = {
        p["name"]: "Confidential"
        for p in operation.get("parameters", [])
        if p["in"] == "query" and p["required"]
    }
    return person.raw(method, filled(path), json=filled(body), params=query), f"{path} {body}"


@pytest.fixture
def things(team):
    return furnish(team)


@pytest.fixture
def mirrored(team, things):
    """#vault is bound to a group in each service, which one of its messages has failed to reach."""
    lin = team.lin
    with ExitStack() as stack:
        for name, fake in FAKES.items():
            service = stack.enter_context(fake(team.server.clock))
            lin.put(service.path, **service.credentials)
            stack.callback(lin.delete, service.path)
            service.link(lin).say("{bot} /bind #vault", group := service.group())
            group.shows("now mirrors")
            service.faults["send"].append(service.muted)
            lin.send("#vault", "Confidential, and undelivered")
            [failure] = until(partial(lin.list, f"/{name}/failures"), "the failure")
            setattr(things, f"{name}_delivery_id", failure.id)
            setattr(things, f"{name}_binding_id", lin.list(f"/{name}/bindings")[0].id)
        things.delivery_id, things.binding_id = things.feishu_delivery_id, things.feishu_binding_id
        yield


def ids_of(things):
    """An allowance's is made up, since only a machine knows those."""
    named = {name: value for name, value in vars(things).items() if name.endswith("_id")}
    return named | {"allowance_id": "0123456789abcdef"}


def test_no_route_is_left_out_of_the_walk():
    routes = {route.path for router in _ROUTERS for route in router.routes}
    assert {path.removeprefix("/api/v1") for path in routes - DOCUMENT["paths"].keys()} == {
        "/events",
        "/link",
        "/link/bundles/{branch_id}",
        "/link/pipes/{pipe_id}",
        "/attempt/files",
        "/attempt/files/readable",
        "/attempt/files/{file_id}",
        "/attempt/mcp",
    }


def test_only_a_persons_token_opens_a_route(team, other_team, things):
    finished = team.lin.wake("#vault", "@keeper go")
    finished.finish()
    walked = 0
    for each in operations():
        for holder in (team.stranger, team.lin.machine.api, things.attempt.api, finished.api):
            answer, asked = call(holder, *each, ids_of(things))
            assert (answer.status_code, answer.json()["error"]["code"]) == (401, "bad_token"), asked
        walked += 1
    assert walked > 130

    walk_the_routes_of_machines_and_runs(team, other_team, things, finished)


def walk_the_routes_of_machines_and_runs(team, other_team, things, finished):
    machine, live = team.lin.machine.api, things.attempt.api
    nobody = [team.stranger, team.lin, team.omar, other_team.lin, finished.api]
    team.omar.add_agent("prying", visibility="public")
    other_team.lin.add_agent("prying", visibility="public")
    outsiders = (team.omar, other_team.lin)
    other_runs = [each.wake("#general", "@prying go").api for each in outsiders]
    other_machines = [each.machine.api for each in outsiders]

    def answers(holders, method, path):
        return {holder.raw(method, path, content=b"").status_code for holder in holders}

    bundle = f"/link/bundles/{things.branch_id}?head={'1' * 40}"
    for method in ("GET", "PUT"):
        assert answers([*nobody, live], method, bundle) == {401}
        assert answers(other_machines, method, bundle) == {404}
    assert answers([machine], "PUT", bundle) == {204}

    file = f"/attempt/files/{things.file_id}"
    assert answers([*nobody, machine], "GET", file) == {401}
    assert answers(other_runs, "GET", file) == {404}
    assert answers([live], "GET", file) == {200}
    assert answers([*nobody, machine], "POST", "/attempt/files?name=a") == {401}
    assert answers([live], "POST", "/attempt/files?name=a") == {200}
    assert answers([*nobody, machine], "POST", "/attempt/mcp") == {401}
    assert answers([live], "POST", "/attempt/mcp") == {200}

    for holder in (team.stranger, machine, live, finished.api):
        with holder.socket("/events") as socket:
            assert Events(socket).close_code() == 4401
    for holder in (*nobody, live):
        intruder = copy.copy(team.lin.machine)
        intruder.api = holder
        with suppress(ConnectionClosed):  # The refusal may come before the greeting has left.
            intruder.hello()
        assert intruder.expect("refusal").code == "bad_token"
        intruder.disconnect()


@pytest.mark.usefixtures("mirrored")
@pytest.mark.parametrize("outsider", ["non-member", "another workspace"])
def test_an_outsider_is_answered_as_if_nothing_were_there(team, other_team, things, outsider):
    person = team.omar if outsider == "non-member" else other_team.lin
    real = ids_of(things)
    assert set(re.findall(r"\{(\w+_id)\}", " ".join(DOCUMENT["paths"]))) <= real.keys()
    # Members and agents are in plain view of their own workspace.
    seen = {"member_id", "agent_id"} if outsider == "non-member" else set()
    absent = {name: value if name in seen else "none_1" for name, value in real.items()}
    before = team.lin.get("/workspace").position

    for method, path, operation in operations():
        if path == "/sign-out":
            continue
        answer, asked = call(person, method, path, operation, real)
        assert "Confidential" not in answer.text or path == "/files", asked
        assert answer.status_code < 500, asked
        assert '"bad_request"' not in answer.text, (asked, answer.text)
        if hidden := {name for name in real if f"{{{name}}}" in asked} - seen:
            assert answer.status_code in (403, 404), (asked, hidden)
            assert answer.text == call(person, method, path, operation, absent)[0].text, asked
        elif "{agent_id}" in path and operation["operationId"] != "get_agent":
            assert answer.status_code == 403, asked

    events = team.lin.events(after=before)
    team.lin.send("#vault", "the end")
    about = events.through("message.created", text="the end")[:-1]
    assert not [
        each for each in about if any(real[name] in str(each) for name in real.keys() - seen)
    ]


# What a maintainer may call and a fellow member may not. A new route has to be named here.
MAINTAINS = {
    *("cancel_run", "continue_run", "merge_branch", "push_branch", "discard_branch"),
    *("run_check", "resolve_branch", "start_task_preview", "stop_task_preview", "get_subagent"),
}


def test_a_maintainer_gains_only_the_routes_that_are_meant_for_them(team):
    maintainer = team.join("kai")
    ids = ids_of(furnish(team, maintainer))
    team.lin.add("#vault", team.omar)
    gained = set()

    # Each route that destroys something is tried after those that need it.
    for each in sorted(operations(), key=lambda each: each[0] == "delete"):
        if each[1] != "/sign-out":
            members, theirs = (call(person, *each, ids)[0] for person in (team.omar, maintainer))
            assert theirs.status_code < 500
            if members.status_code in (403, 404) and theirs.status_code not in (403, 404):
                gained.add(each[2]["operationId"])

    assert gained == MAINTAINS


def words(text):
    return set(text.split())


# What each limited token may call. A new route is refused to all of them until it is named here.
READS = words("""
    get_workspace get_me get_current_token list_members list_agents get_agent list_conversations
    get_conversation list_conversation_members list_messages get_message download_file search
    list_threads list_inbox list_runs get_run get_transcript list_approvals inspect_delivery
    list_tasks find_tasks get_task get_history list_targets list_branches get_branch get_diff
    get_check list_withheld get_today
""")
WIDE_READS = words("""
    list_machines list_projects list_prices get_usage get_overview report_on_channel report_on_task
    list_schedules get_schedule list_firings get_chain list_quotes_of list_grants
    list_hooks get_hook list_hook_deliveries
""")
SENDS = words(
    "send_message upload_file open_thread open_dm create_task preview_message note_typing"
)
TAKES_PART = words("""
    edit_message delete_message add_reaction remove_reaction mark_read share_quotes run_by_hand
    send_as_answer steer_run continue_run cancel_run answer_approval change_task claim_task
    add_checkpoint add_artifact make_announcement watch_task unwatch_task request_review
    review_task start_review run_check merge_branch push_branch resolve_branch discard_branch
    change_pull release_text read_under_seal
""")
OUTLASTS = words("""
    change_password create_sign_in_link create_invite create_workspace create_password_reset
    register_machine replace_machine_token create_feishu_link_code set_up_feishu subscribe_to_push
    create_hook rotate_hook set_up_sso change_sso remove_sso link_sso_account
    confirm_terminal_sign_in create_slack_link_code set_up_slack
    create_phone_link remember_address forget_address
""")


def walk(holder, ids):
    """Map each route that does not refuse the token for its scope to its request and answer."""
    answers = {each[2]["operationId"]: call(holder, *each, ids) for each in operations()}
    return {name: pair for name, pair in answers.items() if '"out_of_scope"' not in pair[0].text}


def test_a_limited_token_opens_only_the_routes_that_are_meant_for_it(team, things):
    lin, ids = team.lin, ids_of(things)
    before = lin.get("/workspace").position
    reader = lin.with_token("read")

    assert walk(reader, ids).keys() == READS | WIDE_READS
    assert lin.get("/workspace").position == before
    assert walk(lin.with_token("read", "#vault"), ids).keys() == READS
    assert walk(lin.with_token("send"), ids).keys() == READS | WIDE_READS | SENDS
    inside = walk(lin.with_token("send", "#vault"), ids)
    assert inside.keys() == READS | SENDS
    assert inside["get_task"][0].status_code == inside["send_message"][0].status_code == 200


@pytest.mark.store_matters
def test_a_token_for_one_channel_finds_nothing_of_another(team, things):
    real = ids_of(things)
    hidden = real.keys() - {"member_id", "agent_id"}

    answers = walk(team.lin.with_token("full", "#general"), real)

    assert answers.keys() == READS | SENDS | TAKES_PART
    del answers["upload_file"]  # It is told the name that it gave.
    for answer, asked in answers.values():
        assert "Confidential" not in answer.text, asked
        assert things.conversation_id not in answer.text, asked
        if any(f"{{{name}}}" in asked for name in hidden):
            assert answer.status_code == 404, asked


def test_a_token_that_expires_makes_nothing_that_outlasts_it_and_then_opens_nothing(team, things):
    clock, ids = team.server.clock, ids_of(things)
    brief = team.lin.with_token(expires_at=(clock() + timedelta(seconds=5)).isoformat())
    for each in (each for each in operations() if each[2]["operationId"] in OUTLASTS):
        answer, asked = call(brief, *each, ids)
        assert answer.json()["error"]["code"] == "out_of_scope", asked

    clock.advance(5)

    assert {answer.status_code for answer, _ in walk(brief, ids).values()} == {401}


@pytest.mark.store_matters
def test_no_tool_reaches_what_its_run_cannot_or_works_once_the_run_is_over(team, things):
    team.omar.add_agent("prying", visibility="public")
    run = team.omar.wake("#general", "@prying go")
    aimed = {
        "target": "#vault",
        "task": "#vault/1",
        "file_id": things.file_id,
        "id": things.schedule_id,
        "query": "Confidential",
        "tasks": [{"title": "x", "parent": "#vault/1"}],
        "when": {"every_seconds": 60},
        "brief": dict.fromkeys(BRIEF, "x"),
    }

    def arguments(tool):
        schema = tool.schema | {"type": "object"}
        return plainest(schema, "") | {
            key: aimed[key] for key in schema["properties"] if key in aimed
        }

    unaimed = {"search_messages", "list_schedules", "get_report"}
    for name, tool in TOOLS.items():
        if name in unaimed:
            assert "Confidential" not in run.call(name, **arguments(tool))
        elif name != "change_memory":  # It acts on the run's own project.
            with refused("not_found"):
                run.call(name, **arguments(tool))
    with refused("not_found"):
        times = {"when": aimed["when"], "brief": aimed["brief"]}
        run.call("create_schedule", replaces=things.schedule_id, **times)

    run.finish()
    for name, tool in TOOLS.items():
        for token in (run.api.token, team.omar.token, team.omar.machine.api.token):
            run.api.token = token
            with refused("stale_attempt", 401):
                run.call(name, **arguments(tool))
