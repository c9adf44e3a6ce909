"""The pure parts: keeping Markdown harmless and within a post, and what set-up accepts."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from ally.protocol.feishu import FeishuSetup
from ally.server.integrations.bridges.feishu.formats import as_plain, as_post, harmless
from ally.server.integrations.bridges.outgoing import Prose
from ally.server.integrations.bridges.splitting import find_blocks, split_markdown

OWN = "https://ally.example"
SCRAPS = ["<", "at", "AT ", ">", "`", "```\n", "[a]", "(file:x)", "(", "!", "\\", "\n", " ", "> "]


@settings(max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS)).map("".join))
def test_no_text_becomes_a_mention(text):
    assert not re.search(
        r"<\s*at\b", f"{harmless(text, OWN)}.{as_plain(text)['text']}", re.IGNORECASE
    )


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("`List<T>` and `a[0](b)`", "`List<T>` and `a[0](b)`"),
        ("[`a.py`](/src/a.py:3)", "`a.py` (`/src/a.py:3`)"),
        ("![shot](https://a.example)", "shot ([https://a.example](https://a.example))"),
        ("[a](https://a.example/(b))", "a ([https://a.example/(b)](https://a.example/%28b%29))"),
        ("[#1](https://ally.example/c/1)", "[#1](https://ally.example/c/1)"),
        ("[a]: https://a.example", "[a]\u200d: https://a.example"),
        ("<https://example.com> <b>x", "https://example.com <\u200db>x"),
        ("[a]: file:///x", "[a]\u200d: file:///x"),
    ],
)
def test_only_links_to_the_web_stay_links(written, sent):
    assert harmless(written, OWN) == sent


@pytest.mark.parametrize(
    "text",
    ['"\\' * 30_000, "😀" * 20_000, "- a\n  ```\n  b\n  ```\n" * 1500, "````\n" + "```\n" * 9000],
    ids=["escapes", "one line", "many blocks", "unclosed fence"],
)
def test_each_part_fits_a_post_and_nothing_is_lost(text):
    parts = split_markdown(text)

    for part in parts:
        content = json.dumps(as_post(Prose(markdown=part), OWN), ensure_ascii=False)
        assert len(json.dumps(content, ensure_ascii=False).encode()) < 29_000
    kept = "".join(block.text for part in parts for block in find_blocks(part))
    assert "".join(kept.split()) == "".join("".join(b.text for b in find_blocks(text)).split())


def test_a_domain_is_a_name_or_an_address_that_keeps_the_secret_private():
    def domain(typed):
        return FeishuSetup(app_id="a", app_secret="b", domain=typed).domain

    assert domain("Lark") == domain("https://open.larksuite.com/") == "https://open.larksuite.com"
    for bad in ("http://example.com", "example.com", "https://a.example/b", "https://a.example:x"):
        with pytest.raises(ValidationError):
            domain(bad)
