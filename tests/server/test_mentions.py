"""Which handles a text mentions."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ally.server.runs.routing.mentions import choose_handles, find_spellings

KNOWN = {"ally", "ally-2", "ally_bot", "小助手", "小助", "example", "josé"}


def mentions(text):
    return choose_handles(find_spellings(text), KNOWN)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@ally", ["ally"]),
        ("ask @ALLY, then @ally-2.", ["ally", "ally-2"]),
        ("@ally @ally", ["ally"]),
        ("(@ally) **@ally-2** _@ally_bot_", ["ally", "ally-2", "ally_bot"]),
        ("@ally's turn", ["ally"]),
        ("@Jose\u0301", ["josé"]),
        ("请@ally帮我看看", ["ally"]),
        ("请＠小助手看看", ["小助手"]),
        ("＠ＡＬＬＹ", ["ally"]),
        ("@小助理", ["小助"]),
        ("@小助手please", ["小助手"]),
        ("- item\n  - @ally", ["ally"]),
        ("| who |\n|---|\n| @ally |", ["ally"]),
        ("见https://example.com/a，@ally看看", ["ally"]),
        ("> quoted\n\n@ally", ["ally"]),
        ("`code` @ally `more`", ["ally"]),
        ("@allyson @ally-3 @ally2", []),
        ("@ ally", []),
        ("`@ally` and ``a ` @ally``", []),
        ("```\n@ally\n```", []),
        ("~~~\n@ally", []),
        ("text\n\n    @ally", []),
        ("> @ally", []),
        ("> - > @ally", []),
        ("lin@ally lin@example.com 张三@example.com <lin@example.com>", []),
        ("https://host/?user=@ally www.host.com/#@ally", []),
        ("[profile](https://host/@ally) <https://host/@ally>", []),
        ("node_modules/@ally", []),
    ],
)
def test_mentions(text, expected):
    assert mentions(text) == expected


@settings(max_examples=200)
@given(st.text("@＠ally小助手 .-_*[]()>\n:/", max_size=40))
def test_nothing_in_a_code_block_is_a_mention_and_nothing_before_hides_one(noise):
    assert mentions(f"```\n{noise}\n```") == []
    assert "josé" in mentions(f"{noise}\n\n@josé")
