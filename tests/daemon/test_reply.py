"""Which of a model's remarks are posted after a person has spoken into its turn."""

import pytest

from ally.daemon.engines.reply import Reply

LATER = ["One.", "Let me check two.", "Three.", "Four."]


@pytest.fixture
def posted():
    return []


@pytest.fixture
def reply(posted):
    reply = Reply(posted.append)
    reply.steering_read()
    return reply


def narrate(reply, *remarks):
    for each in remarks:
        reply.remark(each)
        reply.call_begun()


@pytest.mark.parametrize(
    "first",
    [
        "Let me check.",
        "I’ll quickly look that up, then go on with the tests.",
        "I'm checking the server's config.",
        "Good question. Looking at the config now.",
        "One moment.",
        "I need to read the config for that.",
        "我先查一下配置。",
    ],
)
def test_words_that_put_the_answer_off_are_followed_by_three_more(reply, posted, first):
    narrate(reply, first, *LATER)

    assert posted == [first, *LATER[:3]]


@pytest.mark.parametrize(
    "first", ["It is 8080. I'll go on with the tests.", "Got it, I'll use tabs.", "端口是 8080。"]
)
def test_an_answer_is_followed_by_no_narration(reply, posted, first):
    narrate(reply, first, *LATER)

    assert posted == [first]


def test_an_answer_by_send_message_ends_the_wait(reply, posted):
    narrate(reply, "Let me check.")
    reply.call_begun("send_message")
    narrate(reply, *LATER)

    assert posted == ["Let me check."]


def test_an_answer_is_posted_if_the_turn_fails_right_after_it(reply, posted):
    reply.remark("It is 8080.")

    with pytest.raises(ConnectionError), reply.posted_on_failure():
        raise ConnectionError

    assert posted == ["It is 8080."]
