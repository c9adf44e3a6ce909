"""Two people, one private agent: sharing, quoting, and seeing why it did or did not wake."""

import re

import pytest
from playwright.sync_api import expect

from tests.journeys.steps import runs
from tests.kit.browser import PHONE

pytestmark = pytest.mark.slow

ON_DEMAND = re.compile(r"/(eligibility|collaborators|preview|mention-candidates|delivery)")
SELECT_WORDS = """(paragraph, [from, to]) =>
    getSelection().setBaseAndExtent(paragraph.firstChild, from, paragraph.firstChild, to)"""


def test_two_people_share_quote_and_inspect_a_delivery(lin, omar, browse):
    lin.create_agent("scout")
    owner, guest = browse(lin), browse(omar)

    guest.composer.fill("@scout is the launch on Friday?")
    expect(guest.text("No agent here can read this")).to_be_visible()
    expect(guest.text("This will not wake @scout")).to_be_visible()
    guest.composer.press("Enter")
    guest.button("Did not wake @scout: needs the owner's approval").click()
    expect(guest.dialog).to_contain_text(re.compile("Direct mentions.*Excluded.*only by @lin"))
    expect(guest.button("Approve once")).to_be_hidden()
    guest.button("Close").click()

    owner.choose("on Friday", "Quote it for your agents")
    owner.field("Note").fill("@scout please check.")
    expect(owner.dialog).to_contain_text("This will wake @scout")
    owner.button("Share", owner.dialog).click()
    expect(guest.message("Shared by @lin from @omar")).to_contain_text("is the launch on Friday?")
    expect(guest.message("please check")).to_contain_text("Sent to @scout")

    owner.choose("on Friday", "Share with @omar from now on")
    expect(owner.dialog).to_contain_text("It starts now")
    owner.field("Expires").select_option(label="In 1 day")
    owner.button("Share", owner.dialog).click()
    expect(owner.dialog.get_by_role("region", name="You share with")).to_contain_text("until")
    expect(guest.text("@scout can use this as context")).to_be_visible()

    guest.button("Ask agent").click()
    guest.page.get_by_role("menuitem", name="@scout").click()
    expect(guest.text("This will wake @scout")).to_be_visible()
    guest.send("And the docs?")
    guest.button("Sent to @scout", guest.message("And the docs?")).click()
    expect(guest.dialog).to_contain_text(re.compile("Targeted.*Starts it.*desk offline.*Guest run"))
    guest.button("Close").click()
    assert [run.guest for run in runs(lin)] == [True, False]

    guest.button("Share with agents").click()
    guest.button("Leave").click()
    expect(owner.dialog.get_by_role("region", name="History")).to_contain_text("ended by @omar")
    guest.button("Close").click()
    expect(guest.text("No agent here can read this")).to_be_visible()


@pytest.mark.extra
def test_first_paint_asks_nothing_about_sharing_and_the_composer_asks_once(lin, omar, browse):
    lin.create_agent("scout")
    lin.say("@scout look around")
    omar.say("Said by a bystander")
    owner, bystander = browse(lin), browse(omar)
    owner.composer.fill("@scout a draft that outlasts a reload")

    def asked(visitor):
        visitor.page.wait_for_load_state("networkidle")
        loaded = "performance.getEntriesByType('resource').map((each) => each.name)"
        return ON_DEMAND.findall(" ".join(visitor.page.evaluate(loaded)))

    owner.page.reload()
    expect(owner.message("Sent to @scout")).to_be_visible()
    expect(owner.composer).to_be_focused()
    assert asked(owner) == []

    bystander.choose("look around", "Quotes of this message")
    bystander.button("Close").click()
    assert asked(bystander) == []
    bystander.composer.press_sequentially("Plain words")
    expect(bystander.text("No agent here can read this")).to_be_visible()
    bystander.composer.press("Enter")
    bystander.send("And more of them")
    expect(owner.message("And more of them")).to_be_visible()
    assert asked(bystander) == ["eligibility"]


@pytest.mark.extra
def test_a_selection_and_an_excerpt_are_forwarded_out_of_a_private_channel(lin, omar, browse):
    secret = lin.create_channel("secret", private=True)
    for text in ["The date is Friday", "Not for sharing", "Budget agreed; salary talks follow"]:
        lin.say(text, secret)
    sharer, reader = browse(lin, f"/c/{secret.id}"), browse(omar, **PHONE)
    reader.tolerate("404")

    sharer.choose("Budget", "Select several")
    sharer.field("Select @lin: The date is Friday").check()
    sharer.button("Share / Forward").click()
    sharer.field("Share to").select_option(label="#general")
    sharer.page.get_by_label("Combine into one quote").check()
    sharer.button("Share", sharer.dialog).click()
    expect(reader.message("Friday").get_by_role("figure")).to_contain_text(["Friday", "salary"])

    budget = sharer.message("Budget")
    budget.locator(".prose p").evaluate(SELECT_WORDS, [0, 13])
    budget.hover()
    sharer.button("Share / Forward", budget).click()
    sharer.field("Share to").select_option(label="#general")
    sharer.button("Share", sharer.dialog).click()
    expect(reader.message("Excerpt").locator(".prose")).to_have_text("Budget agreed")

    reader.message("Excerpt").get_by_role("link", name="View original").tap()
    expect(reader.page.get_by_role("alert")).to_contain_text("a conversation that you cannot read")
    sharer.choose("Budget", "Quotes of this message")
    sharer.dialog.get_by_role("link", name="Shared by @lin").first.click()
    expect(sharer.sought).to_contain_text("Excerpt")
    sharer.sought.get_by_role("link", name="View original").click()
    expect(sharer.sought).to_contain_text("salary talks")
    expect(sharer.page.get_by_role("heading", level=1)).to_have_text("secret")


@pytest.mark.extra
def test_an_owner_quotes_a_withheld_root_and_removes_the_agent_again(lin, omar, browse):
    lin.create_agent("scout")
    thread = omar.open_thread(omar.say("The build is red"))
    lin.share(omar, lin.general)
    owner = browse(lin, f"/c/{lin.general.id}/thread/{thread.id}")

    owner.panel.locator("textarea").fill("@scout find out why")
    expect(owner.panel).to_contain_text("@scout cannot read the message that starts this thread")
    owner.button("Quote it and send").click()
    expect(owner.message("Shared by @lin from @omar", owner.panel)).to_contain_text("is red")
    expect(owner.message("find out why", owner.panel)).to_contain_text("Sent to @scout")
    expect(owner.panel.locator("textarea")).to_be_empty()

    owner.button("Share with agents", owner.panel).click()
    expect(owner.dialog.get_by_role("region", name="You share with")).to_contain_text("Inherited")
    owner.button("Close", owner.dialog).click()

    owner.button("In this thread").click()
    owner.button("Remove").click()
    expect(owner.dialog.get_by_role("listitem")).to_have_count(2)
    owner.button("Close", owner.dialog).click()
    owner.send("Never mind", owner.panel)
    owner.choose("Never mind", "Inspect delivery", owner.panel)
    expect(owner.dialog).to_contain_text(re.compile("Silent.*This thread.*Excluded"))
