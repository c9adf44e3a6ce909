"""The rows and queries of hot paths, pinned."""

import re
from collections import Counter

import pytest
from sqlalchemy.dialects.postgresql import asyncpg

from ally.server.chat.conversations.tables import conversations, source_chains
from ally.server.chat.messages.tables import MessageRecord, messages
from ally.server.core.driver import driver_of
from ally.server.runs.posting.send import _BEFORE_SENDING
from ally.server.tasks.tables import tasks
from tests.kit.postgres import Cluster
from tests.kit.server import Server
from tests.kit.team import Team

pytestmark = pytest.mark.extra("postgres")

ONE_MESSAGE = {"messages": 1, "search_entries": 1, "read_cursors": 1}  # Its author's cursor.


def written(statements):
    """Rows inserted or overwritten, by table."""
    return Counter(m[1] for each in statements if (m := re.match(r"INSERT INTO (\w+)", each)))


def asks_grants(statements):
    return any("grants" in each or "scope_executions" in each for each in statements)


def cost(team, action, *arguments, **fields):
    with team.server.statements() as statements:
        action(*arguments, **fields)
    return statements


@pytest.fixture
def crowd(team):
    """Fills #general with agents of two owners, one of whom has shared it."""

    def fill():
        for number in range(5):
            team.lin.add_agent(f"lins{number}")
            team.omar.add_agent(f"omars{number}")
        team.lin.share("#general", team.omar)

    return fill


def test_a_plain_send_writes_no_row_per_recipient_and_queries_no_grant(team, crowd):
    general, omar = team.lin.conversation("#general"), team.omar
    alone = cost(team, omar.send, general, "plain")
    crowd()

    crowded = cost(team, omar.send, general, "plain")

    assert crowded == alone
    assert len(crowded) == 8  # The lock and the log's position are its batch's.
    assert written(crowded) == ONE_MESSAGE | {"events": 1}
    assert not asks_grants(crowded)


def test_a_collaborators_plain_reply_queries_no_grant_but_their_mention_does(team, crowd):
    crowd()
    thread = team.lin.thread(team.lin.send("#general", "@lins0 @lins1"))

    assert not asks_grants(cost(team, team.omar.send, thread, "plain"))
    assert asks_grants(cost(team, team.omar.send, thread, "@lins0"))


def test_a_broadcast_writes_only_the_runs_that_it_starts(team, crowd):
    crowd()
    general = team.lin.conversation("#general")
    team.lin.machine.connect(ready=False)

    statements = cost(team, team.lin.send, general, "@all", confirm_broadcast=True)

    assert written(statements) == ONE_MESSAGE | {"runs": 5, "events": 1 + 5}


def test_first_paint_queries_no_grant_and_no_more_for_a_fuller_workspace(team, crowd):
    general = team.omar.path("#general")
    paths = ["/me", "/workspace", "/members", "/agents", "/conversations", "/runs?live=true"]
    paths += ["/approvals", "/inbox", "/threads", f"{general}/messages"]

    def paint():
        return [each for path in paths for each in cost(team, team.omar.request, "GET", path)]

    empty = paint()
    crowd()
    for _ in range(5):
        message = team.lin.send("#general", "@lins0 @omar")
        team.omar.send(team.omar.thread(message), "reply")
        team.omar.put(f"/messages/{message.id}/reactions/👍")

    assert len(paint()) == len(empty)
    assert not asks_grants(paint())


def test_filtering_many_messages_takes_as_many_queries_as_a_few(team, scout):
    general = team.lin.conversation("#general")
    team.lin.share(general, team.omar)
    attempt = team.lin.wake(general, "@scout go")
    team.lin.machine.disconnect()
    few = [each for each in cost(team, attempt.history) if "FROM messages" in each]
    for person in (team.omar, team.mei) * 10:
        person.send(general, "more")

    many = [each for each in cost(team, attempt.history) if "FROM messages" in each]

    assert len(many) == len(few) == 2


def test_only_a_grant_makes_a_scope_execution_and_no_answer_names_it(team, scout):
    general, omar = team.lin.conversation("#general"), team.omar
    start = team.lin.get("/workspace").position
    assert "scope_executions" not in written(cost(team, omar.send, general, "@scout hello"))

    assert written(cost(team, team.lin.share, general, omar))["scope_executions"] == 1
    assert "scope_executions" not in written(cost(team, team.lin.share, general, team.mei))

    told = [team.lin.events(after=start).through("grant.created"), team.lin.share(general, omar)]
    assert not re.search("scope|sco_", str(told))


def copy_task(team, task, copies):
    """Siblings of a subtask, made in the tables: through the API, 2,000 would take a minute."""

    def insert(tx):
        for table, key in [
            (conversations, "id"),
            (source_chains, "conversation_id"),
            (tasks, "id"),
        ]:
            for row in tx.rows(table.select().where(table.c[key] == task.id)):
                tx.insert(table, *(renumbered(row._asdict(), number) for number in copies))

    def renumbered(row, number):
        own = {name: f"{task.id}-{number}" for name, value in row.items() if value == task.id}
        unique = {"number": number, "key": f"{task.id}/{number}"}
        return row | own | {name: unique[name] for name in unique if name in row}

    team.server.wait_for(team.server.database.write(team.lin.get("/workspace").id, insert))


@pytest.mark.store_matters
def test_a_large_board_and_a_large_tree_load_in_as_many_queries_as_small_ones(team):
    lin = team.lin
    root, other = lin.task("#general"), lin.task("#general")
    children = [lin.task(each, assignee=team.omar) for each in (root, other)]
    paths = [f"{lin.path('#general')}/tasks", f"/tasks/{root.id}", f"/tasks/{root.id}/history"]
    small = [len(cost(team, lin.get, path)) for path in paths]

    copy_task(team, children[0], range(5, 204))
    copy_task(team, children[1], range(204, 2001))

    assert (len(lin.list(paths[0])), len(lin.reload(root).descendants)) == (2000, 200)
    assert [len(cost(team, lin.get, path)) for path in paths] == small


def copy_message(team, message, seqs):
    def insert(tx):
        row = vars(tx.load(MessageRecord, messages, message.id)) | {"client_id": None}
        tx.insert(messages, *(row | {"id": f"{message.id}-{seq}", "seq": seq} for seq in seqs))
        grown = conversations.update().filter_by(id=message.conversation_id)
        tx.execute(grown.values(last_seq=seqs[-1]))

    team.server.wait_for(team.server.database.write(team.lin.get("/workspace").id, insert))


@pytest.mark.parametrize("visibility", ["private", "public"])
def test_a_prompt_takes_no_more_steps_for_a_longer_history(tmp_path, visibility):
    def steps_of_a_prompt(team, channel, count):
        steps, place = [], team.lin.channel(channel)
        team.lin.add(place, team.scout)
        first = team.omar.send(place, "a bystander's")
        copy_message(team, first, range(first.seq + 1, count))

        def watch(tx):
            driver_of(tx.connection).set_progress_handler(lambda: steps.append(1), 100)

        team.server.wait_for(team.server.database.write(team.lin.get("/workspace").id, watch))
        attempt = team.lin.wake(place, "@scout sum up")
        taken = len(steps)
        attempt.finish("Done.")
        return taken

    with Server(tmp_path) as server:
        team = Team(server)
        team.lin.patch(f"/agents/{team.scout.id}", visibility=visibility)

        assert steps_of_a_prompt(team, "long", 20_000) < 2 * steps_of_a_prompt(team, "short", 2000)


@pytest.mark.postgres
def test_a_new_postgres_database_looks_for_an_earlier_send_by_its_key(tmp_path):
    def plan(connection):
        sql = str(
            _BEFORE_SENDING.statement.compile(dialect=asyncpg.dialect())
        )  # With $1 and so on.
        connection.exec_driver_sql("SET LOCAL plan_cache_mode = force_generic_plan")
        connection.exec_driver_sql(f"PREPARE earlier AS {sql}")
        return str(connection.exec_driver_sql("EXPLAIN EXECUTE earlier('a', 'b', 'c', 'd')").all())

    with Cluster() as cluster, Server(tmp_path, database_url=cluster.new_database()) as server:
        found = server.wait_for(server.database.read_all_workspaces(plan))

    assert "uq_messages_conversation_id_author_id_client_id" in found
