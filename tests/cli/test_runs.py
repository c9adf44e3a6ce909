"""The commands that wait for a run, against a real server. The test plays the daemon."""

import pytest

from ally.cli import main
from ally.cli.asking.follower import RunFollower
from ally.client import Client
from ally.daemon.projects.registry import remember_project
from ally.home import Home
from ally.protocol.link.updates import Steered

RETRY = {"key": "retry", "kind": "notice", "name": "retrying", "output": "It is busy."}


@pytest.fixture
def ally(lins_terminal):
    return lambda *arguments: lins_terminal.invoke(main, arguments, catch_exceptions=False)


def test_ctrl_c_cancels_the_turn_that_the_message_was_steered_into(team, ally, monkeypatch):
    lin = team.lin
    live = lin.wake(lin.dm(team.scout), "write the report")
    live.begin()

    def steer_and_interrupt(watch):
        lin.post(f"/runs/{lin.list('/runs')[0].id}/steer")
        live.report(Steered(key=lin.machine.expect("steer").key, taken=True))
        raise KeyboardInterrupt

    monkeypatch.setattr(RunFollower, "until_ended", steer_and_interrupt)

    assert ally("ask", "--agent=scout", "in Chinese").exit_code == 130
    assert lin.run(live).state == "cancelled"


def test_a_digest_needs_only_one_of_the_projects_agents_online(team, ally, tmp_path, monkeypatch):
    lin, scout = team.lin, team.scout
    lin.machine.connect()
    clerk = lin.add_agent("clerk", project_id=scout.project_id)
    remember_project(Home(tmp_path), scout.project_id, tmp_path)

    def finish(client, run):
        lin.machine.next_attempt().finish()
        return client.run(run.id)

    monkeypatch.setattr("ally.cli.memory._until_ended", finish)

    lin.patch(f"/agents/{scout.id}", stopped=True)
    assert "up to date" in ally("memory", "digest", f"--project={tmp_path}").stderr
    lin.patch(f"/agents/{clerk.id}", stopped=True)
    assert "@scout is offline" in ally("memory", "digest", f"--project={tmp_path}").stderr


def test_send_says_how_to_answer_a_decision_request_and_answers_it(team, ally):
    team.lin.task("#general", assignee=team.scout)
    attempt = team.lin.machine.next_attempt()
    attempt.call("announce", kind="decision_request", text="Red or blue?")
    attempt.finish("[silent]")
    how = "`ally send --to general --answer 1 TEXT`"

    assert how in ally("task", "show", "general/1").stdout
    assert f"Send as answer: {how}" in ally("send", "--to=general", "Blue").stderr
    assert ally("send", "--to=general", "--answer=2", "Blue").exit_code == 2
    assert "It woke @scout." in ally("send", "--to=general", "--answer=1", "Blue").stderr


def test_a_task_says_how_to_get_its_files(team, ally):
    team.lin.task("#general", assignee=team.scout)
    attempt = team.lin.machine.next_attempt()
    attempt.call("add_artifact", kind="report", title="Q4", files=[file := attempt.upload("q 4")])

    assert f"ally download {file} './q 4'" in ally("task", "show", "general/1").stdout


def test_at_a_terminal_a_plain_message_is_offered_as_the_answer(team, ally, monkeypatch):
    team.lin.task("#general", assignee=team.scout)
    team.lin.machine.next_attempt().call("announce", kind="decision_request", text="Which?")
    monkeypatch.setattr("ally.cli.answering.has_terminal", lambda: True)
    monkeypatch.setattr("ally.cli.terminal.read_line", lambda prompt: "y")

    assert "It woke @scout." in ally("send", "--to=general", "Blue").stderr
    assert team.lin.texts("#general") == ["Which?", "Blue"]


def test_continue_carries_on_the_latest_run_that_ran_out_of_time(team, ally, monkeypatch):
    attempt = team.lin.wake(team.lin.dm(team.scout), "a long job")
    assert "has run out of time" in ally("continue", "--agent=scout").stderr
    attempt.step(**RETRY)  # No news by the time that it is carried on.
    attempt.fail("timed_out")
    follow = RunFollower.until_ended

    def finish_and_follow(follower):
        team.lin.machine.next_attempt().finish("Finished.")
        return follow(follower)

    monkeypatch.setattr(RunFollower, "until_ended", finish_and_follow)

    assert ally("continue", "--agent=scout").output == "Finished.\n"


def test_ask_fetches_each_step_once_and_notes_a_retry(team, ally, monkeypatch):
    request, fetched = Client.request, []

    def work():
        attempt = team.lin.machine.next_attempt()
        for step in ({"key": "ls", "kind": "command"}, RETRY, {"key": "pwd", "kind": "command"}):
            yield attempt.step(**step)
        yield attempt.finish("Done.")

    def fetch_and_work_on(client, method, path, *body, **options):
        answer = request(client, method, path, *body, **options)
        if "/transcript" in path:
            fetched.extend(step.key.rpartition("/")[2] for step in answer.items)
            next(deeds, None)
        return answer

    deeds = work()
    monkeypatch.setattr(Client, "request", fetch_and_work_on)

    asked = ally("ask", f"--agent={team.scout.handle}", "look around")

    assert asked.stdout == "Done.\n"
    assert asked.stderr.count("It is busy.") == 1
    assert fetched == ["ls", "retry", "pwd"]


def test_ask_reads_a_long_run_by_pages_to_its_error(team, ally, monkeypatch):
    follow, transcript, sizes = RunFollower.until_ended, Client.transcript, []

    def work_and_follow(follower):
        attempt = team.lin.machine.next_attempt()
        for number in range(85):
            attempt.step(key=str(number), kind="command")
        attempt.step(**RETRY)
        attempt.fail("engine_error", "It broke.")
        return follow(follower)

    def noting(client, run_id, **query):
        page = transcript(client, run_id, **query)
        sizes.append(len(page.items))
        return page

    monkeypatch.setattr(RunFollower, "until_ended", work_and_follow)
    monkeypatch.setattr(Client, "transcript", noting)

    asked = ally("ask", f"--agent={team.scout.handle}", "look around")

    assert asked.stderr.count("It is busy.") == 1
    assert asked.stderr.endswith("It broke.\n")
    assert max(sizes) == 40


def test_approvals_are_listed_and_denied(team, ally):
    team.lin.wake(team.lin.dm(team.scout), "deploy").ask()
    [approval] = team.lin.list("/approvals")

    assert "make deploy" in ally("approvals").stdout
    assert ally("approvals", "deny", approval.id).exit_code == 0
    assert ally("approvals", "allow", approval.id).exit_code == 2
    assert team.lin.machine.expect("resolve").answer.decision == "deny"
