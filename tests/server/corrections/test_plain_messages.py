"""A plain message in a channel wakes nobody, but can be sent to the agent that it was meant for."""

import pytest

from ally.protocol.link import updates
from tests.kit.api import refused

pytestmark = pytest.mark.extra("postgres")


def offers(person, message):
    return [each.id for each in person.get(f"/messages/{message.id}/delivery").could_answer]


def test_a_plain_message_after_a_review_request_can_be_sent_to_the_task(team, working, in_review):
    first = team.lin.send("#general", "wait, no")
    second = team.lin.send("#general", "make it 15%")
    assert (offers(team.lin, first), offers(team.lin, second)) == ([], [in_review.id])

    team.lin.post(f"/messages/{second.id}/answer", request_id=in_review.id)

    again = team.lin.machine.next_attempt()
    assert again.active_task["title"] == "Discount"
    assert again.texts[-2:] == ["wait, no", "make it 15%"]


@pytest.mark.store_matters
def test_a_plain_message_after_a_plain_question_can_be_sent_to_the_agent(team, scout):
    team.lin.wake("#general", "@scout add the hours").finish("When do you open?")
    question, answer = team.lin.messages("#general")[-1], team.lin.send("#general", "at seven")
    assert offers(team.lin, answer) == [question.id]

    team.lin.post(f"/messages/{answer.id}/answer", request_id=question.id)

    assert team.lin.machine.next_attempt().texts == ["at seven", "When do you open?"]


@pytest.mark.parametrize("reply", ["They are in.", "[silent]"])
def test_an_afterthought_can_be_sent_to_the_agent_that_was_just_talked_to(team, scout, reply):
    team.lin.wake("#general", "@scout add the hours").finish(reply)
    more = team.lin.send("#general", "oh, and Sundays")
    [offer] = team.lin.get(f"/messages/{more.id}/delivery").could_answer
    assert (offer.handle, offer.asks) == ("scout", False)

    team.lin.post(f"/messages/{more.id}/answer", request_id=offer.id)

    assert "oh, and Sundays" in team.lin.machine.next_attempt().texts


def test_nothing_is_offered_long_after_a_statement_or_for_someone_elses_question(team, scout):
    team.lin.wake("#general", "@scout and Sunday").finish("Do you open then?")
    assert offers(team.omar, team.omar.send("#general", "we do")) == []

    team.lin.wake("#general", "@scout add the hours").finish("They are in.")
    team.server.advance(10 * 60)
    statement, thanks = team.lin.messages("#general")[-1], team.lin.send("#general", "thanks")
    assert offers(team.lin, thanks) == []
    with refused("not_an_answer"):
        team.lin.post(f"/messages/{thanks.id}/answer", request_id=statement.id)


def test_an_image_does_not_hide_the_question_before_it_in_a_channel(team, scout):
    chat = team.lin.wake("#general", "@scout draw the sign")
    chat.call("send_message", text="Which red?")
    question = team.lin.messages("#general")[-1]
    chat.begin()
    chat.report(updates.Completed(text="", file_ids=[chat.upload("sign.png")]))

    assert offers(team.lin, team.lin.send("#general", "the dark one")) == [question.id]
