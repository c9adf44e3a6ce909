"""Which handles a text mentions. The table of cases is in `tests/twins/mentions.json`."""

from hypothesis import given, settings
from hypothesis import strategies as st

from ally.server.runs.routing.mentions import choose_handles, find_spellings

KNOWN = {"ally", "ally-2", "ally_bot", "小助手", "小助", "example", "josé"}


def mentions(text):
    return choose_handles(find_spellings(text), KNOWN)


@settings(max_examples=200)
@given(st.text("@＠ally小助手 .-_*[]()>\n:/", max_size=40))
def test_nothing_in_a_code_block_is_a_mention_and_nothing_before_hides_one(noise):
    assert mentions(f"```\n{noise}\n```") == []
    assert "josé" in mentions(f"{noise}\n\n@josé")
