"""The pure parts: Slack's markup as Markdown, and Markdown as rich text that Slack takes."""

from urllib.parse import unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ally.server.integrations.bridges.outgoing import Prose
from ally.server.integrations.bridges.service import Mention
from ally.server.integrations.bridges.slack.formats import preview, prose_blocks
from ally.server.integrations.bridges.slack.incoming import as_parts
from ally.server.integrations.bridges.slack.rich_text import from_markdown, literal, section
from ally.server.integrations.bridges.splitting import split_markdown
from tests.kit.chat_service import everything_in
from tests.kit.slack_limits import fault_in

OWN = "https://ally.example"
NAMES = {"U1": "Omar", "C1": "general"}
SCRAPS = [
    *("<!here>", "<@U1>", "<https://a.example|b>", "https://a.example", "&lt;", "a", " ", "\n"),
    *("`", "```\n", "**", "~~", "> ", "- ", "1. ", "  ", "# ", "---\n", "|a|\n|-|\n", "|", "\\"),
    *("[", "]", "!", "(https://a.example)", "()", "(file:x)", "\n\n"),
]


def message_of(markdown):
    return {"blocks": prose_blocks(Prose(markdown=markdown), OWN), "text": preview(markdown)}


@pytest.mark.parametrize(
    ("from_slack", "markdown"),
    [
        ("a &lt;b&gt; &amp;amp; 2*3*4", "a <b> &amp; 2*3*4"),
        ("open <http://main.py|main.py>", "open main.py"),
        ("<https://a.example/?a=1&amp;b=2>", "https://a.example/?a=1&b=2"),
        ("<https://a.example/docs|docs>", "[docs](https://a.example/docs)"),
        ("<mailto:a@b.example|a@b.example>", "a@b.example"),
        ("<@UBOT> /bind <#C1|>", " /bind #general"),
        ("/bind <#C2|dev>", "/bind #dev"),
        ("run ```a &lt; b\nc``` now", "run \n```\na < b\nc\n```\n now"),
        ("`<@U1> <http://a.py|a.py>`", "`@Omar a.py`"),
        ("&gt; quoted\n@scout mine", "> quoted\n\n@scout mine"),
        ("```&gt; app@1 test\nok```", "\n```\n> app@1 test\nok\n```\n"),
        ("&gt; a `b` c\nmine", "> a `b` c\n\nmine"),
        ("&lt;!channel&gt; &lt;@U1&gt;", "<!channel> <@U1>"),
    ],
)
def test_what_was_typed_in_slack_arrives_as_typed(from_slack, markdown):
    assert "".join(as_parts(from_slack, "UBOT", NAMES)) == markdown


def test_people_and_crowds_are_mentions():
    parts = as_parts("<@U1><!here><!subteam^S1|@ops>", "UBOT", NAMES)

    assert [part for part in parts if part] == [
        Mention(user_id="U1", name="Omar"),
        Mention(user_id=None, name="(everyone)"),
        Mention(user_id=None, name="@ops"),
    ]


def test_markdown_keeps_its_shape():
    written = (
        "# Plan\n\nDo **`it`**\n\n3. one\n   - inner\n4. two\n\n> said\n\n|a|名字|\n|-|-|\n|long|x|"
    )

    prose, first, inner, second, quote, table = from_markdown(written, OWN)

    bold = (literal("Plan", "bold"), literal("\n\n"), literal("Do "), literal("it", "code", "bold"))
    assert prose == section(*bold)
    assert [(each.get("offset"), each["indent"]) for each in (first, inner, second)] == [
        (2, 0),
        (None, 1),
        (3, 0),
    ]
    assert quote == {"type": "rich_text_quote", "elements": [literal("said")]}
    assert table["elements"] == [literal("a     名字\n----  ----\nlong  x")]


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), min_size=1).map("".join))
def test_any_text_makes_a_valid_message_with_no_markup_or_disguised_link(text):
    message = message_of(text)

    assert fault_in(message) is None
    assert "<" not in message["text"]
    assert [link for link in everything_in(message, "url") if "text" in link] == []


@pytest.mark.parametrize(
    "text",
    [
        "<&" * 30_000,
        "😀" * 20_000,
        "- a\n  ```\n  b\n  ```\n" * 1500,
        "[a](file:b) " * 5000,
        "长" * 9000,
    ],
    ids=["escapes", "one line", "many blocks", "links", "wide"],
)
def test_each_part_of_a_long_text_is_within_the_limits(text):
    assert {fault_in(message_of(part)) for part in split_markdown(text)} == {None}


@pytest.mark.parametrize("path", ["wiki/Foo_(bar)", "pkg/__init__.py", "wiki/中文", "?a=1&b=2"])
def test_a_bare_address_is_a_link_to_all_of_it(path):
    [said] = from_markdown(f"See https://a.example/{path}, not main.py.", OWN)

    before, link, after = said["elements"]
    assert unquote(link["url"]) == f"https://a.example/{path}"
    assert (before, after) == (literal("See "), literal(", not main.py."))


@pytest.mark.parametrize(
    "text",
    ["[TODO]: kept", "*" * 500 + "kept" + "*" * 500, "> " * 50 + "kept", "- " * 15 + "kept"],
    ids=["reference", "emphasis", "quotes", "lists"],
)
def test_no_words_vanish(text):
    assert "kept" in str(from_markdown(text, OWN))
