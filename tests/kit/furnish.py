"""Fills a workspace with one of everything, in a private channel of Lin's."""

from types import SimpleNamespace

from ally.protocol.link import updates
from tests.kit.hooks import Hook

BRIEF = dict.fromkeys(("title", "instructions", "inputs", "output", "if_blocked"), "Confidential")


def furnish(team, *maintainers):
    """Each thing by the name that routes give its id. Its words all hold `Confidential`."""
    lin, mei, machine = team.lin, team.mei, team.lin.machine
    agent = lin.add_agent("keeper", to=None, instructions="Confidential")
    lin.patch(f"/agents/{agent.id}", maintainer_ids=[each.id for each in maintainers])
    channel = lin.channel("vault", agent, mei, *maintainers, private=True)
    machine.has_repository(agent)
    file = lin.upload("Confidential.txt", b"Confidential content")
    message = lin.send(channel, "Confidential 机密 words", file_ids=[file.id])
    lin.put(f"/messages/{message.id}/reactions/👍")
    thread = lin.thread(message)
    lin.quote(thread, message)
    grant = lin.share(channel, mei)
    mei.send(channel, "@lin Confidential")

    task = lin.task(thread, "Confidential task", assignee=agent)
    attempt = machine.next_attempt()
    lin.task(task, "Confidential next", blocked_by=[lin.task(channel, "Confidential first")])
    lin.put(f"/conversations/{thread.id}/focus", task_id=task.id)
    session = attempt.begin()
    attempt.call("announce", key="once", kind="decision_request", text="Confidential?")
    attempt.step(key="1", kind="command", input="Confidential")
    attempt.use(10)
    helper = {
        "engine_id": "h",
        "parent_engine_id": session,
        "name": "Confidential",
        "state": "idle",
    }
    attempt.report(updates.SubagentSeen(subagent=helper))
    diff = {"files": [{"path": "Confidential", "additions": 1, "deletions": 0, "diff": "+x"}]}
    attempt.report(updates.Committed(snapshot={"base": "0" * 40, "head": "1" * 40, "diff": diff}))
    branch_id = attempt.start.branch.id
    machine.api.request("PUT", f"/link/bundles/{branch_id}?head={'1' * 40}", content=b"bundle")
    attempt.ask(kind="command", command="Confidential")

    place = {"agent_id": agent.id, "conversation_id": channel.id}
    schedule = lin.post("/schedules", **place, when={"cron": "0 0 1 1 *"}, brief=BRIEF)
    lin.post(f"/schedules/{schedule.id}/run")
    machine.next_attempt().finish("Confidential result")
    hook = Hook(lin, agent, channel, brief=BRIEF)
    hook.send("Confidential delivery")
    machine.next_attempt().finish("Confidential result")
    subagents = lin.list(f"/runs/{attempt.run_id}/subagents", history=False)
    return SimpleNamespace(
        attempt=attempt,
        agent_id=agent.id,
        approval_id=lin.list("/approvals")[0].id,
        branch_id=branch_id,
        conversation_id=channel.id,
        entry_id=lin.list("/inbox")[0].id,
        file_id=file.id,
        grant_id=grant.id,
        hook_id=hook.id,
        hook_delivery_id=hook.deliveries()[0].id,
        machine_id=machine.id,
        member_id=mei.id,
        message_id=message.id,
        project_id=agent.project_id,
        run_id=attempt.run_id,
        schedule_id=schedule.id,
        session_id=lin.run(attempt).session_id,
        subagent_id=subagents[0].id,
        subscription_id=lin.post("/reports", conversation_id=channel.id).id,
        task_id=task.id,
        token_id=lin.post("/tokens", name="Confidential").id,
    )
