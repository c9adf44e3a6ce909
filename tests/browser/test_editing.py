"""Forms that edit, while someone else changes the same thing."""

import pytest
from playwright.sync_api import expect

from ally.protocol.agents import Agent, AgentChange
from ally.protocol.conversations import ChannelChange
from ally.protocol.members import ProfileChange
from ally.protocol.messages import MessageChange
from ally.protocol.schedules import Brief, BriefChange, NewSchedule, Schedule, ScheduleChange, When
from ally.protocol.sessions import Session, SessionChange
from ally.protocol.tasks import OutputChange, TaskChange
from tests.browser.screens import check

pytestmark = [pytest.mark.slow, pytest.mark.extra("desk")]

PERMISSION = "What it may do"
REPLACE = "Replace it with mine"


def theirs(visitor, name="It now says"):
    return visitor.page.get_by_role("region", name=name)


def save(visitor, button="Save"):
    """Presses the button, waits for the dialog to close, and returns the body that was sent."""
    with visitor.page.expect_request(lambda request: request.method == "PATCH") as sent:
        visitor.button(button).click()
    expect(visitor.dialog).to_have_count(0)
    return sent.value.post_data_json


def press_again(visitor, button):
    """The second half of a double click, which lands on whatever the first has put there."""
    visitor.button(button).hover()
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)


def read(person, agent):
    return person.request("GET", f"/agents/{agent.id}", returns=Agent)


def test_a_stale_form_does_not_give_an_agent_its_permission_back(lin, browse_unaware):
    scout = lin.create_agent("scout", permission="full")
    visitor = browse_unaware(lin, "/agents")
    visitor.button("Edit").click()
    visitor.field("Description").fill("Finds things")
    lin.change_agent(scout.id, AgentChange(permission="read_only"))

    sent = save(visitor)

    assert read(lin, scout).permission == "read_only"
    assert sent == {"description": "Finds things", "expected": {"description": ""}}


@pytest.mark.extra
def test_untouched_fields_follow_and_touched_ones_stay(lin, omar, browse):
    scout = lin.create_agent("scout", permission="full", model="one")
    visitor = browse(lin, "/agents")
    visitor.button("Edit").click()
    visitor.field("Whom it trusts").select_option("trustSome")
    visitor.field("@omar").check()
    visitor.field("Engine").select_option("opencode")

    lin.change_agent(scout.id, AgentChange(permission="read_only", daily_token_budget=5))

    expect(visitor.field(PERMISSION)).to_have_value("read_only")
    expect(visitor.field("Daily token budget")).to_have_value("5")
    save(visitor)
    saved = read(lin, scout)
    assert saved.trusted_ids == [omar.me().id]
    assert (saved.engine, saved.model) == ("opencode", None)


def test_a_clash_shows_theirs_and_either_side_can_be_kept(lin, browse_unaware, device):
    scout = lin.create_agent("scout")
    visitor = browse_unaware(lin, "/agents", **device)
    visitor.button("Edit").click()
    visitor.field("Description").fill("Finds things")
    visitor.field(PERMISSION).select_option("full")
    lin.change_agent(scout.id, AgentChange(permission="read_only"))

    visitor.button("Save").click()

    expect(theirs(visitor)).to_contain_text("Read only")
    expect(theirs(visitor)).to_be_in_viewport(ratio=1)
    check(visitor, device, "yours is not saved yet")
    expect(visitor.field(PERMISSION)).to_have_value("full")
    press_again(visitor, REPLACE)
    assert read(lin, scout).description == ""

    visitor.button("Keep this").click()
    expect(visitor.field(PERMISSION)).to_have_value("read_only")
    lin.change_agent(scout.id, AgentChange(description="Second"))
    visitor.button("Save").click()
    expect(theirs(visitor)).to_contain_text("Second")
    lin.change_agent(scout.id, AgentChange(description="Third"))
    visitor.button(REPLACE).click()
    expect(theirs(visitor)).to_contain_text("Third")
    save(visitor, REPLACE)

    saved = read(lin, scout)
    assert (saved.description, saved.permission) == ("Finds things", "read_only")


@pytest.mark.extra
def test_a_channels_topic_clashes_and_its_name_is_left(lin, omar, browse_unaware):
    visitor = browse_unaware(lin)
    visitor.button("Channel settings").click()
    visitor.field("Topic").fill("Mine")
    route = f"/conversations/{lin.general.id}"
    omar.request("PATCH", route, ChannelChange(topic="Omar's"))
    lin.request("PATCH", route, ChannelChange(name="lobby"))

    visitor.button("Save").click()

    expect(theirs(visitor)).to_contain_text("Omar's")
    assert save(visitor, REPLACE) == {"topic": "Mine", "expected": {"topic": "Omar's"}}
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("lobby")


@pytest.mark.extra
def test_a_profile_clashes_in_chinese(lin, browse_unaware, device):
    lin.request("PATCH", "/me", ProfileChange(language="zh"))
    visitor = browse_unaware(lin, "/settings", **device)
    visitor.field("显示名称").fill("小林")
    lin.request("PATCH", "/me", ProfileChange(display_name="林", timezone="Asia/Tokyo"))

    visitor.button("保存资料").click()

    expect(theirs(visitor, "现在的内容")).to_contain_text("林")
    check(visitor, device, "尚未保存")
    visitor.button("用我的版本替换").click()
    expect(visitor.text("已保存。")).to_be_visible()
    assert (lin.me().display_name, lin.me().timezone) == ("小林", "Asia/Tokyo")


@pytest.mark.extra
def test_a_message_that_was_edited_on_another_device(lin, browse_unaware, device):
    message = lin.say("First words")
    visitor = browse_unaware(lin, **device)
    visitor.choose("First words", "Edit")
    visitor.field("Edit the message").fill("From the desk")
    lin.request("PATCH", f"/messages/{message.id}", MessageChange(text="From the phone"))

    visitor.button("Save").click()

    expect(theirs(visitor)).to_contain_text("From the phone")
    check(visitor, device, "yours is not saved yet")
    visitor.button(REPLACE).click()
    expect(visitor.field("Edit the message")).to_have_count(0)
    assert lin.texts()[-1] == "From the desk"


@pytest.mark.extra
def test_two_people_edit_different_parts_of_a_task(lin, omar, browse_unaware):
    task = lin.create_task("Ship it")
    visitor = browse_unaware(lin, f"/t/{task.id}")
    visitor.button("Edit the task").click()
    visitor.field("Title").fill("Ship it all")
    change = TaskChange(description="On Monday", urls=["https://a.test"])
    omar.request("PATCH", f"/tasks/{task.id}", change)

    visitor.button("Save").click()

    expect(visitor.page.get_by_role("heading", name="Ship it all")).to_be_visible()
    assert (lin.task(task).description, lin.task(task).urls) == ("On Monday", ["https://a.test"])


@pytest.mark.extra
def test_a_stale_list_does_not_unseal_a_task(lin, omar, browse_unaware):
    task = lin.create_task("Ship it")
    visitor = browse_unaware(lin, f"/t/{task.id}")
    expect(visitor.field("Works in")).to_have_value("")
    omar.request("PATCH", f"/tasks/{task.id}", TaskChange(provider="sealed"))

    visitor.field("Works in").select_option("local")

    expect(visitor.page.get_by_role("alert")).to_contain_text("nothing was saved")
    expect(visitor.field("Works in")).to_have_value("sealed")
    assert lin.task(task).provider == "sealed"


@pytest.mark.extra
def test_a_tasks_output_keeps_what_someone_else_chose(lin, omar, browse_unaware):
    task = lin.create_task("Ship it")
    visitor = browse_unaware(lin, f"/t/{task.id}")
    visitor.button("Task actions").click()
    visitor.page.get_by_role("menuitem", name="Notifications & output").click()
    visitor.field("Discussion wakes").select_option("assignee")
    visitor.field("Your notifications").select_option("muted")
    change = OutputChange(discussion_wakes="nobody", announcements=[])
    omar.request("PATCH", f"/tasks/{task.id}/output", change)

    visitor.button("Save").click()
    save(visitor, REPLACE)

    saved = lin.task(task)
    assert (saved.output.discussion_wakes, saved.output.announcements) == ("assignee", [])
    assert saved.notifications == "muted"


def test_a_session_that_was_renamed_elsewhere(lin, browse_unaware):
    scout = lin.create_agent("scout")
    lin.command(lin.general.id, "/new First")
    [session] = lin.sessions(scout.id).items
    visitor = browse_unaware(lin, f"/agents/{scout.id}/sessions")
    expect(visitor.text("may be missing")).to_be_visible()
    visitor.button("Actions for session 1").click()
    visitor.page.get_by_role("menuitem", name="Rename").click()
    visitor.field("Title").fill("Mine")
    lin.change_session(session.id, SessionChange(title="Theirs", mode="deep"))

    visitor.button("Save").click()

    expect(theirs(visitor)).to_contain_text("Theirs")
    save(visitor, REPLACE)
    saved = lin.request("GET", f"/sessions/{session.id}", returns=Session)
    assert (saved.title, saved.mode) == ("Mine", "deep")


def edit_schedule(lin, creator, browse_unaware):
    """Lin, whose agent it is, has the form open. Returns her tab, and the schedule's route."""
    scout = lin.create_agent("scout", visibility="public", open_to="members")
    brief = Brief(**dict.fromkeys(Brief.model_fields, "As at first"))
    place = {"agent_id": scout.id, "conversation_id": lin.general.id}
    new = NewSchedule(**place, when=When(cron="0 18 * * *"), brief=brief)
    route = f"/schedules/{creator.request('POST', '/schedules', new, returns=Schedule).id}"
    visitor = browse_unaware(lin, route)
    visitor.button("Edit").click()
    visitor.field("Title").fill("Mine")
    return visitor, route


def test_a_schedules_times_clash_and_the_parts_of_its_brief_merge(lin, browse_unaware):
    visitor, route = edit_schedule(lin, lin, browse_unaware)
    lin.request("PATCH", route, ScheduleChange(brief=BriefChange(output="A chart")))
    save(visitor)
    visitor.button("Edit").click()
    visitor.field("Time").fill("09:30")
    lin.request("PATCH", route, ScheduleChange(when=When(cron="0 7 * * *")))

    visitor.button("Save").click()

    expect(theirs(visitor)).to_contain_text("At 07:00")
    save(visitor, REPLACE)
    saved = lin.request("GET", route, returns=Schedule)
    assert (saved.brief.title, saved.brief.output) == ("Mine", "A chart")
    assert saved.when.cron == "30 9 * * *"


def test_a_guests_unseen_words_do_not_become_the_owners(lin, omar, browse_unaware):
    visitor, route = edit_schedule(lin, omar, browse_unaware)
    omar.request("PATCH", route, ScheduleChange(brief=BriefChange(instructions="Omar's")))

    visitor.button("Save").click()

    expect(visitor.field("What to do")).to_have_value("Omar's")
    check(visitor, {}, "Check what they say now")
    assert lin.request("GET", route, returns=Schedule).author_id == omar.me().id
    save(visitor)
    saved = lin.request("GET", route, returns=Schedule)
    assert (saved.brief.title, saved.brief.instructions) == ("Mine", "Omar's")
