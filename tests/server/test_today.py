"""Today: what needs a person, what is running and what has finished, over all boards."""

import pytest

from ally.server.core.settings import DAY, HOUR, MINUTE
from tests.kit.api import refused
from tests.kit.branches import commit, path_of

pytestmark = pytest.mark.extra("postgres")

HOST = {"kind": "network", "host": "pypi.org:443"}


@pytest.fixture
def shared(team):
    """Lin's agent in #general, which Omar maintains and Mei merely uses."""
    agent = team.lin.add_agent("shared", visibility="public", open_to="members")
    team.lin.machine.has_repository(agent)
    assert team.mei
    return team.lin.patch(f"/agents/{agent.id}", maintainer_ids=[team.omar.id])


def working(team, agent, title, where="#general", asker=None):
    task = (asker or team.lin).task(where, title, assignee=agent)
    return task, team.lin.machine.next_attempt()


def ready(team, agent, title, where="#general", asker=None):
    """A task in review, with work on its branch."""
    task, attempt = working(team, agent, title, where, asker)
    attempt.call("request_review")
    commit(attempt, 1, "a.py")
    return task


def closed(team, title):
    return team.lin.change(team.lin.task("#general", title), status="done")


def needs(person):
    return [(row.kind, row.task and row.task.title) for row in person.get("/today").needs_you]


def titles(person, section):
    return [
        row.task.title if row.task else row.message.text for row in person.get("/today")[section]
    ]


def look(person, **fields):
    person.post("/today/seen", as_of=person.get("/today").as_of, **fields)


def a_nights_work(team, agent, where):
    """One row of each kind."""
    closed(team, "Closed")
    team.lin.wake(where, f"@{agent.handle} hello").finish("Hello")
    working(team, agent, "Fails", where)[1].fail("engine_error")
    team.lin.change(ready(team, agent, "Unmerged", where), status="done")
    ready(team, agent, "Review", where)
    _, deciding = working(team, agent, "Decide", where)
    deciding.call("announce", kind="decision_request", text="Which one?")
    deciding.finish("[silent]")
    working(team, agent, "Asks", where)[1].ask(**HOST)


@pytest.mark.store_matters
def test_the_nights_work_is_listed_over_all_boards_with_the_most_pressing_first(team, shared):
    a_nights_work(team, shared, team.lin.channel("plans", shared, private=True))
    team.lin.send("#general", "@shared and this")
    team.omar.send("#general", "@lin good morning")

    today = team.lin.get("/today")

    assert needs(team.lin) == [
        ("approval", "Asks"),
        ("decision_request", "Decide"),
        ("review_request", "Review"),
        ("unmerged", "Unmerged"),
        ("failed_run", "Fails"),
    ]
    assert [row.task_id for row in today.needs_you] == [row.task.id for row in today.needs_you]
    assert today.needs_you[0].approval == team.lin.list("/approvals")[0]
    assert titles(team.lin, "running") == ["Asks", "@shared and this"]
    assert titles(team.lin, "finished") == ["Unmerged", "Hello", "Closed"]
    assert today.mentions == 1


def test_it_takes_as_many_queries_for_much_as_for_little_and_writes_nothing(team, shared):
    def statements(person):
        with team.server.statements() as sent:
            person.get("/today")
        return sent

    team.lin.machine.connect(capacity=20)
    a_nights_work(team, shared, "#general")
    few = [len(statements(each)) for each in (team.lin, team.omar)]
    for number in range(3):
        agent = team.lin.add_agent(f"more{number}")
        team.lin.machine.has_repository(agent)
        team.lin.patch(f"/agents/{agent.id}", maintainer_ids=[team.omar.id])
        a_nights_work(team, agent, team.lin.channel(f"c{number}", agent, team.omar, private=True))

    assert len(needs(team.lin)) == 20
    assert [len(statements(each)) for each in (team.lin, team.omar)] == few
    assert not [s for s in statements(team.lin) if s.startswith(("INSERT", "UPDATE", "DELETE"))]


def test_what_still_waits_stays_though_the_inbox_is_cleared(team, shared):
    a_nights_work(team, shared, "#general")
    stays = {row.kind: row.stays for row in team.lin.get("/today").needs_you}

    for entry in team.lin.list("/inbox"):
        team.lin.patch(f"/inbox/{entry.id}", done=True)

    assert [kind for kind in stays if not stays[kind]] == ["decision_request"]
    assert needs(team.lin) == [
        ("approval", "Asks"),
        ("review_request", "Review"),
        ("unmerged", "Unmerged"),
        ("stalled", "Fails"),
    ]


def test_a_row_goes_when_its_matter_is_settled(team, shared):
    a_nights_work(team, shared, "#general")
    approval, decision, review, unmerged, failure = team.lin.get("/today").needs_you

    team.lin.post(f"/approvals/{approval.approval.id}/answer", decision="deny")
    team.lin.send("#general", "That one", refers_to_id=decision.message.id)
    team.lin.post(f"/tasks/{review.task_id}/reviews", verdict="request_changes", text="No")
    team.lin.post(f"{path_of(team.lin, unmerged.task)}/discard")
    team.lin.change(failure.task, status="cancelled")

    assert needs(team.lin) == []


def test_an_archived_channel_leaves_no_row_that_cannot_be_dealt_with(team, shared):
    plans = team.lin.channel("plans", shared, private=True)
    team.lin.change(ready(team, shared, "Unmerged", plans), status="done")
    ready(team, shared, "Review", plans)
    working(team, shared, "Fails", plans)[1].fail("engine_error")

    team.lin.patch(team.lin.path(plans), archived=True)
    team.lin.post("/inbox/done")
    assert needs(team.lin) == []

    team.lin.patch(team.lin.path(plans), archived=False)
    assert [title for _, title in needs(team.lin)] == ["Review", "Unmerged", "Fails"]


def test_a_decision_request_that_mentions_its_reader_is_still_a_decision(team, shared):
    working(team, shared, "Decide")[1].call("announce", kind="decision_request", text="@lin A?")

    assert needs(team.lin) == [("decision_request", "Decide")]
    assert team.lin.get("/today").mentions == 0


def test_a_maintainer_has_what_they_can_act_on_and_a_bystander_has_nothing(team, shared):
    a_nights_work(team, shared, "#general")
    working(team, shared, "Leaves the sandbox")[1].ask(kind="command", command="make deploy")

    assert needs(team.omar) == [
        ("approval", "Asks"),
        ("unmerged", "Unmerged"),
        ("unmerged", "Review"),
        ("failed_run", "Fails"),
    ]
    assert titles(team.omar, "running") == ["Asks", "Leaves the sandbox"]
    assert "make deploy" not in str(team.omar.get("/today"))
    bystanders = team.mei.get("/today")
    assert bystanders.needs_you == bystanders.running == bystanders.finished == []

    team.lin.patch(f"/agents/{shared.id}", maintainer_ids=[])
    assert [kind for kind, _ in needs(team.omar)] == ["failed_run"]


def test_a_guest_reviews_what_they_asked_for_and_its_owner_is_shown_the_merge(team, shared):
    ready(team, shared, "Mei's", asker=team.mei)
    team.mei.send("#general", "@shared hi")

    assert needs(team.mei) == [("review_request", "Mei's")]
    assert needs(team.lin) == [("unmerged", "Mei's")]
    assert titles(team.mei, "running") == ["@shared hi"]


def test_it_shows_nothing_that_its_reader_could_not_read_elsewhere(team, shared):
    plans = team.lin.channel("plans", shared, team.omar, private=True)
    a_nights_work(team, shared, plans)
    assert plans.id in str(team.omar.get("/today"))

    team.lin.remove(plans, team.omar)
    elsewhere, reader = team.lin.with_token("full", "#general"), team.lin.with_token("read")

    assert plans.id not in str(team.omar.get("/today"))
    assert plans.id not in str(elsewhere.get("/today"))
    assert titles(elsewhere, "finished") == ["Closed"]
    assert needs(reader) == needs(team.lin)
    assert "pypi.org" not in str(reader.get("/today"))
    with refused("out_of_scope"):
        look(reader)


@pytest.mark.store_matters
def test_what_has_finished_stays_for_a_visit_and_is_gone_at_the_next(team):
    lin = team.lin
    closed(team, "Overnight")
    lin.get("/today")
    team.server.advance(DAY)
    assert titles(lin, "finished") == ["Overnight"]

    for _ in range(3):
        look(lin)
        team.server.advance(20 * MINUTE)
        assert titles(lin, "finished") == ["Overnight"]
    closed(team, "Unseen")
    team.server.advance(HOUR)
    assert titles(lin, "finished") == ["Unseen"]

    shown = lin.get("/today")
    closed(team, "Just now")
    lin.post("/today/seen", as_of=shown.as_of, clear=True)
    lin.post("/today/seen", as_of="2020-01-01T00:00:00Z", clear=True)
    assert titles(lin, "finished") == ["Just now"]


def test_neither_a_look_from_the_future_nor_a_wrong_clock_hides_later_work(team_with):
    team = team_with()  # A server whose clock is set back drops every machine's link.
    team.lin.post("/today/seen", as_of="2999-01-01T00:00:00Z", clear=True)
    closed(team, "After")
    assert titles(team.lin, "finished") == ["After"]

    team.server.clock.advance(30 * DAY)
    look(team.lin, clear=True)
    team.server.clock.advance(-30 * DAY)
    assert titles(team.lin, "finished") == ["After"]


def test_a_chat_is_one_row_and_an_edit_does_not_finish_a_task_again(team, scout):
    task = closed(team, "Old")
    look(team.lin, clear=True)

    team.lin.change(task, priority="high")
    for reply in ("First", "Second"):
        team.lin.wake("#general", "@scout go").finish(reply)

    assert titles(team.lin, "finished") == ["Second"]


def test_a_person_is_new_until_something_has_been_done_for_them(team, scout):
    assert team.lin.get("/today").is_new

    team.lin.wake("#general", "@scout go").finish()
    look(team.lin, clear=True)

    assert not team.lin.get("/today").is_new
    assert team.omar.get("/today").is_new


@pytest.mark.store_matters
def test_costs_are_of_the_work_since_the_last_look_and_only_ones_own(team):
    def usd(row):
        return row.used and row.used.cost.estimated_usd

    shared = team.lin.add_agent("shared", visibility="public", open_to="members")
    team.lin.patch(f"/agents/{shared.id}", maintainer_ids=[team.omar.id])
    team.lin.put("/prices", model="own", input=1, output=2)
    task, attempt = working(team, shared, "Long")
    attempt.spend(("own", 10**6, 0))
    attempt.finish("[silent]")
    look(team.lin, clear=True)
    part = team.lin.task(task, "Part", assignee=shared)
    team.lin.machine.next_attempt().spend(("own", 2 * 10**6, 0))
    team.lin.change(task, status="done")
    team.mei.send("#general", "@shared hi")
    team.lin.machine.next_attempt().spend(("unheard-of", 500, 0))

    lins, meis, omars = (each.get("/today") for each in (team.lin, team.mei, team.omar))

    assert lins.used.cost == {"estimated_usd": 2, "unpriced_tokens": 500}
    assert [(row.task_id, usd(row)) for row in lins.running] == [(part.id, 2), (None, None)]
    assert [usd(row) for row in lins.finished] == [3]
    assert meis.used.cost == {"estimated_usd": None, "unpriced_tokens": 500}
    assert [row.used for row in omars.running] == [None, None]
    limited = team.lin.with_token("read", "#general").get("/today")
    assert [limited.used, *(row.used for row in limited.running)] == [None] * 3


def test_every_inbox_entry_names_its_task(team, shared):
    a_nights_work(team, shared, "#general")
    task = team.omar.task("#general", "Talk")
    team.omar.send(task, "@lin look")
    team.omar.send("#general", "@lin hello")

    assert [(each.kind, each.task and each.task.title) for each in team.lin.list("/inbox")] == [
        ("mention", None),
        ("mention", "Talk"),
        ("approval", "Asks"),
        ("decision_request", "Decide"),
        ("review_request", "Review"),
        ("unmerged", "Unmerged"),
        ("failed_run", "Fails"),
    ]


@pytest.mark.store_matters
def test_tasks_are_listed_and_filtered_over_all_boards(team):
    lin, omar = team.lin, team.omar
    plans = lin.channel("plans", private=True)
    closed(team, "Shipped")
    lin.task("#general", "Importer", assignee=omar, priority="high", description="100% of CSV")
    lin.task(plans, "Secret importer")

    def found(person=lin, **filters):
        return [each.title for each in person.list("/tasks", **filters)]

    assert found() == ["Secret importer", "Importer", "Shipped"]
    assert found(omar) == found(lin.with_token("read", "#general")) == ["Importer", "Shipped"]
    assert found(unfinished=True) == found(q="import") == ["Secret importer", "Importer"]
    assert found(status=["done", "blocked"]) == ["Shipped"]
    assert found(priority="high") == found(assignee_id=omar.id) == ["Importer"]
    assert found(unassigned=True, q="import") == ["Secret importer"]
    assert found(conversation_id=plans.id) == ["Secret importer"]
    assert found(q="100%") == []
    assert found(q="100%", descriptions=True) == found(offset=1, limit=1) == ["Importer"]
    with refused("not_found"):
        found(omar, conversation_id=plans.id)


def test_the_status_of_all_projects_is_told_only_to_whoever_asks(team, shared):
    ready(team, shared, "Review", team.lin.channel("plans", shared, private=True))
    before = team.lin.get("/workspace").position

    assert team.lin.command("#general", "/projects").text.endswith("idle. Unmerged tasks: 1.")
    assert "You have no project" in team.omar.command("#general", "/projects").text
    assert team.lin.get("/workspace").position == before
