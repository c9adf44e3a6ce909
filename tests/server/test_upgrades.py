"""What the release with schema 0001 stored opens whole, and follows today's rules."""

from collections import Counter
from contextlib import closing

import pytest
from sqlalchemy import func, inspect, select, table, text

from ally.server.core.settings import Settings
from ally.server.core.stores import open_store
from ally.server.migrations import migrate
from ally.server.ops import backups
from tests.kit.api import refused
from tests.kit.released import IDS, ROWS, back_up_released, released_team, store_released


@pytest.fixture(params=["in place", "from a backup"])
def settings(request, new_database_url, tmp_path):
    settings = Settings(home=tmp_path / "home", database_url=new_database_url())
    if request.param == "in place":
        store_released(settings)
    else:
        backups.restore(settings, back_up_released(tmp_path / "old"))
    return settings


@pytest.fixture
def team(settings):
    with released_team(settings) as team:
        yield team


def test_no_row_is_lost(settings):
    stored = Counter(name for name, _ in ROWS)

    def count(connection):
        migrate(connection)
        return {n: connection.scalar(select(func.count()).select_from(table(n))) for n in stored}

    with closing(open_store(settings)) as store:
        assert store.write(count).result() == stored


def test_its_messages_get_the_index_of_results(settings):
    def indexes(connection):
        migrate(connection)
        return [each["name"] for each in inspect(connection).get_indexes("messages")]

    with closing(open_store(settings)) as store:
        assert "ix_messages_results" in store.write(indexes).result()


def test_its_messages_files_and_work_are_there(team):
    lin = team.lin

    assert lin.texts("#general")[:2] == ["@scout APPLE", "apple noted"]
    assert "Confidential 机密 words" in lin.search("机密")
    assert lin.raw("GET", f"/files/{IDS.file_id}").content == b"Confidential content"
    assert lin.get(f"/runs/{IDS.run_id}").state == "waiting_for_approval"
    assert lin.get(f"/schedules/{IDS.schedule_id}").state == "active"


def test_its_token_use_is_of_an_unknown_model_and_has_no_price(team):
    usage = team.lin.get("/usage")

    assert [(each.model, each.tokens.input) for each in usage.models] == [("unknown", 10)]
    assert usage.cost == {"estimated_usd": None, "unpriced_tokens": 10}
    assert [each.person_id for each in usage.people] == [team.lin.id]
    assert [each.task_id for each in usage.tasks] == [IDS.task_id]


@pytest.mark.extra("from a backup")
def test_its_steps_have_their_kinds_and_its_threads_their_unread_replies(team):
    kinds = team.server.database.read_all_workspaces(
        lambda connection: connection.scalars(text("SELECT kind FROM steps")).all()
    )
    assert team.server.wait_for(kinds) == ["command"]
    threads = team.lin.get("/threads")
    assert [each.thread.unread for each in threads["items"]] == [1]
    assert threads.unread == 1


def test_its_tokens_keep_all_their_rights(team):
    limits = {
        (each.scope, each.conversation_ids, each.expires_at) for each in team.lin.list("/tokens")
    }

    assert limits == {("full", None, None)}


@pytest.mark.extra("from a backup")
def test_its_sessions_are_resumed_without_each_others_messages(team):
    lin = team.lin
    lin.command("#general", "/resume 1")

    left = lin.wake("#general", "@scout go")
    left.finish()
    resumed_before = lin.wake(lin.dm(lin.get(f"/agents/{IDS.scout_id}")), "go on")

    assert left.start.engine_session_id
    assert left.texts == ["@scout go"]
    assert resumed_before.texts == ["go on"]


@pytest.mark.extra("from a backup")
def test_deleting_one_of_its_messages_reaches_titles_and_the_quote_of_approve_once(team):
    lin = team.lin
    apple, reply, *_ = lin.messages("#general")

    lin.delete(f"/messages/{apple.id}")
    lin.delete(f"/messages/{reply.id}")
    team.omar.delete(f"/messages/{IDS.approved_message_id}")

    listed = lin.list(f"/agents/{IDS.scout_id}/sessions", terminal=False)
    titles = {each.number: each.title for each in listed}
    assert [titles[number] for number in (1, 2, 3, 4)] == ["", "@scout BANANA", "CHERRY", "Fruit"]
    assert lin.texts("#side") == ["", "", "noted", "@scout ELDERBERRY"]
    end = lin.send("#general", "the end")
    assert "apple" not in str(lin.events(after=0).through("message.created", id=end.id)).lower()


@pytest.mark.extra("from a backup")
def test_its_seals_are_lifted_by_whoever_set_them_or_by_the_assignees_owner(team):
    for task_id, other, lifter in [
        (IDS.sealed_subtask_id, team.omar, team.lin),
        (IDS.lins_sealed_task_id, team.omar, team.lin),
        (IDS.omars_sealed_task_id, team.lin, team.omar),
    ]:
        with refused("seal_not_yours"):
            other.patch(f"/tasks/{task_id}", provider=None)
        assert lifter.patch(f"/tasks/{task_id}", provider=None).provider is None

    assert team.lin.patch(f"/tasks/{IDS.assigned_sealed_task_id}", provider=None).provider is None


@pytest.mark.extra("from a backup")
def test_its_sealed_tasks_files_reach_no_unsealed_run(team):
    attempt = team.lin.wake("#mail", "@scout look")

    assert "plain" in attempt.call("read_file", file_id=IDS.plain_file_id)
    for file_id in (IDS.attached_file_id, IDS.referred_file_id):
        with refused("sealed"):
            attempt.call("read_file", file_id=file_id)
