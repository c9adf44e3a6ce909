"""How the `read_file` tool turns an attachment's bytes into text."""

import json

import pytest

from ally.server.integrations.tools.files import PAGE_BYTES
from tests.kit.api import refused

pytestmark = [pytest.mark.usefixtures("scout"), pytest.mark.extra("postgres")]


def reader_of(team, *contents):
    """Attach these, and return a function that reads one of them by its number."""
    ids = [team.lin.upload(f"{number}.txt", each).id for number, each in enumerate(contents)]
    attempt = team.lin.wake("#general", "@scout read", file_ids=ids)
    return lambda number=0, **arguments: json.loads(
        attempt.call("read_file", file_id=ids[number], **arguments)
    )


def all_pages(read, number, **arguments):
    pages = [read(number, **arguments)]
    while offset := pages[-1].get("next_offset"):
        pages.append(read(number, offset=offset, **arguments))
    return pages


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("Иван,Москва", "windows-1251"),
        ("山田,東京都", "Shift_JIS"),
        ("陳大文,臺北", "big5"),
        ("张伟,北京", "gbk"),
        ("Müller;Köln", "windows-1252"),
    ],
)
def test_another_encoding_is_marked_until_it_is_named(team, text, label):
    read = reader_of(team, text.encode(label))

    unnamed = read()

    assert "\ufffd" in unnamed["text"]
    assert "`encoding`" in unnamed["note"]
    assert read(encoding=label) == {"name": "0.txt", "text": text}


@pytest.mark.parametrize("label", ["gbk", "gb2312"])
def test_gbk_is_read_as_gb_18030_as_the_standard_says(team, label):
    text = "价格€5 𠮷野家 刘䶮"

    assert reader_of(team, text.encode("gb18030"))(encoding=label)["text"] == text


def test_the_note_asks_for_no_encoding_where_the_bom_has_settled_it(team):
    page = reader_of(team, b"\xef\xbb\xbfK\xf6ln")(encoding="windows-1252")

    assert page["note"] == "Bytes that are not utf-8 are shown as \ufffd."


def test_a_log_with_one_cut_character_keeps_the_rest(team):
    page = reader_of(team, "部署 ok\n".encode() + "失".encode()[:2] + "\n完成".encode())()

    assert page["text"] == "部署 ok\n\ufffd\n完成"
    assert "not utf-8" in page["note"]


def test_a_replacement_character_that_the_file_really_has_gets_no_note(team):
    assert reader_of(team, "a\ufffdb".encode())() == {"name": "0.txt", "text": "a\ufffdb"}


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_bom_counts_for_more_than_the_named_encoding(team, codec):
    read = reader_of(team, "\ufeffИван,部署".encode(codec))

    assert read() == read(encoding="gbk") == {"name": "0.txt", "text": "Иван,部署"}


def test_utf_16_with_no_bom_has_to_be_named(team):
    read = reader_of(team, "name,city".encode("utf-16-le"))

    assert "text" not in read()
    assert "For UTF-16, pass `encoding`" in read()["note"]
    assert read(encoding="utf-16le")["text"] == "name,city"


@pytest.mark.parametrize("label", ["klingon", "rot13", "", "iso-2022-kr"])
def test_an_unknown_encoding_is_refused(team, label):
    read = reader_of(team, b"text")

    with refused("unknown_encoding"):
        read(encoding=label)


@pytest.mark.parametrize(
    ("codec", "named", "line"),
    [
        ("utf-8", {}, "a部署😀\r\n"),
        ("utf-8-sig", {}, "😀"),
        ("utf-16", {}, "a部署😀\r\n"),
        ("utf-16", {}, "😀"),
        ("utf-16-be", {"encoding": "utf-16be"}, "😀"),
        ("gb18030", {"encoding": "gb18030"}, "a部署😀\r\n"),
        ("gb18030", {"encoding": "gb18030"}, "😀"),
        ("shift_jis", {"encoding": "shift_jis"}, "表示"),
        ("big5", {"encoding": "big5"}, "許功蓋"),
        ("iso-2022-jp", {"encoding": "iso-2022-jp"}, "東京都" * 20 + "\n"),
        ("iso-2022-jp", {"encoding": "iso-2022-jp"}, "東京都" * 20 + " "),
        # In the middle of a file, these bytes are no BOM.
        ("cp1251", {"encoding": "windows-1251"}, "Бояю"),
        ("utf-8", {}, "a\ufeff"),
    ],
    ids=range(13),
)
def test_a_long_file_reads_whole_wherever_a_page_ends(team, codec, named, line):
    body = line * (2 * PAGE_BYTES // len((line * 10).encode(codec)) * 12)
    texts = ["x" * shift + body for shift in range(4)]
    read = reader_of(team, *(text.encode(codec) for text in texts))

    for number, text in enumerate(texts):
        pages = all_pages(read, number, **named)

        assert len(pages) > 2
        assert "".join(page["text"] for page in pages) == text
        assert not any("note" in page for page in pages)


def test_an_offset_of_the_agents_own_choosing_keeps_to_utf_16s_pairs(team):
    read = reader_of(team, "one two".encode("utf-16"))

    assert read(offset=11)["text"] == "two"
    assert read(offset=1000)["text"] == ""
