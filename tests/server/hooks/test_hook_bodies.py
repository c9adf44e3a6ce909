"""Reading, filtering and quoting a delivery's body."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ally.protocol.hooks import HookFilter
from ally.server.tasks.hooks.arrival import read_arrival
from ally.server.tasks.hooks.filters import find_mismatch
from ally.server.tasks.hooks.quoting import MOST_BODY_BYTES, fenced, quoted_size, shortened

FORM = "application/x-www-form-urlencoded"
ALERT = json.dumps(
    {
        "status": "firing",
        "count": 3,
        "draft": False,
        "sender": {"login": "renovate[bot]"},
        "alerts": [{"labels": {"severity": "info"}}, {"labels": {"severity": "page", "a.b": "c"}}],
    }
)


@pytest.mark.parametrize(
    ("content_type", "body", "text"),
    [
        ("application/json", b'\xef\xbb\xbf{"a": 1.10}', '{"a": 1.10}'),
        ("text/plain; charset=GBK", "磁盘已满".encode("gbk"), "磁盘已满"),
        ('text/plain; charset="iso-8859-1"', b"caf\xe9", "café"),
        ("application/json; charset=utf-16", '"é"'.encode("utf-16"), '"é"'),
        ("text/plain; charset=made-up", "é".encode(), "é"),
        (";;=\xff", b"a\0", "a\ufffd"),
        (FORM, b"payload=%7B%22a%22%3A+1%7D", '{"a": 1}'),
        (FORM, b"a=1&a=2&b=x+y&c=%00&d=", '{"a": ["1", "2"], "b": "x y", "c": "\\u0000", "d": ""}'),
        (f"{FORM}; charset=gbk", b"a=%B4%C5", '{"a": "磁"}'),
        (FORM, b'{"url":"x?a=b"}', '{"url":"x?a=b"}'),
        (FORM, b"load=9 and rising", "load=9 and rising"),
    ],
)
def test_a_body_is_read_as_its_sender_meant_it(content_type, body, text):
    assert read_arrival({"content-type": content_type}, body, []).text == text


@pytest.mark.parametrize(
    ("wanted", "event", "body", "passes"),
    [
        ({}, None, "plain text", True),
        ({}, "ping", ALERT, False),
        ({"events": ["ping"]}, "ping", ALERT, True),
        ({"events": ["issue*"]}, "issue_comment", ALERT, True),
        ({"events": ["*"]}, None, ALERT, False),
        ({"fields": {"status": ["resolved", "firing"]}}, None, ALERT, True),
        ({"fields": {"status": ["firing"], "count": ["4"]}}, None, ALERT, False),
        ({"fields": {"count": ["3"], "draft": ["false"]}}, None, ALERT, True),
        ({"fields": {"status": ["fir"]}}, None, ALERT, False),
        ({"fields": {"status": ["firin?"]}}, None, ALERT, False),
        ({"fields": {"alerts.labels.severity": ["page"]}}, None, ALERT, True),
        ({"fields": {"alerts.labels.a.b": ["c"]}}, None, ALERT, True),
        ({"fields": {"status.deeper": ["*"]}}, None, ALERT, False),
        ({"fields": {"status": ["*"]}}, None, "plain text", False),
        ({"fields": {"status": ["*"]}}, None, "[" * 100_000, False),
        ({"unless": {"sender.login": ["*[bot]"]}}, None, ALERT, False),
        ({"unless": {"missing": ["*"]}}, None, ALERT, True),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_filter(wanted, event, body, passes):
    assert (find_mismatch(HookFilter(**wanted), event, body) is None) == passes


@given(st.lists(st.sampled_from(["`", "```", "`" * 40, "\n", "\r", " ", "~~~", "@all"])))
def test_nothing_in_a_body_closes_its_fence(pieces):
    assert [each.type for each in MarkdownIt().parse(fenced("".join(pieces)))] == ["fence"]


@pytest.mark.parametrize("filler", ["a", "\x01", "长", "\u2028"])
def test_a_long_body_keeps_its_start_and_its_end(filler):
    given = shortened(f"start{filler * 80_000}{'a' * 20_000}end")

    assert MOST_BODY_BYTES / 2 < quoted_size(given) <= MOST_BODY_BYTES
    assert (given[:5], given[-3:]) == ("start", "end")
