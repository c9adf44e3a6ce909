"""Search, in English and Chinese."""

from tests.kit.api import refused

CORPUS = [
    "Deploying the CAFÉ service",
    "明天部署新版本",
    "全部，署名",
    "用Python写的脚本",
    "北京和京都",
    "a -> b is 100% done",
    "cats OR dogs",
    "snake_case_name",
]
FINDS = {
    "deploy": [0],
    "service cafe": [0],
    "ｓｅｒｖｉｃｅ": [0],
    "部署": [1],
    "署": [2, 1],
    "本": [3, 1],
    "部署新版": [1],
    "python 脚本": [3],
    "Python写": [3],
    "北京都": [],
    "->": [5],
    "%": [5],
    "100%": [5],
    "cats OR": [6],
    "cats OR deploying": [],
    '"cats': [6],
    "-cats* (dogs):": [6],
    "NEAR(cats dogs)": [],
    "' & !": [],
    "\\": [],
    "case_name": [7],
    "_": [7],
}


def test_what_a_query_finds(team):
    for text in CORPUS:
        team.lin.send("#general", text)

    found = {query: [CORPUS.index(text) for text in team.lin.search(query)] for query in FINDS}

    assert found == FINDS
    with refused("empty_query"):
        team.lin.search(" ")


def test_a_longest_message_is_found_by_its_end_and_a_file_by_its_name(team):
    text = "".join(chr(0x4E00 + number % 20000) for number in range(20_000)) + " " + "z" * 3000
    team.lin.send("#general", text)
    team.lin.send("#general", "see", file_ids=[team.lin.upload("季度报告.pdf", b"x").id])

    assert team.lin.search(text[19_990:19_994]) == team.lin.search("z" * 100) == [text]
    assert team.lin.search("季度报告") == ["see"]


def test_words_that_normalising_changes_are_found_as_they_were_written(team):
    half_width, from_a_pdf, thai = "ｻｰﾊﾞｰ", "\u2f64户名", "ทำงาน"
    for text in (half_width, from_a_pdf, thai, "用户名"):
        team.lin.send("#general", text)
    team.lin.send("#general", "see", file_ids=[team.lin.upload("บันทึก.pdf", b"x").id])

    assert (team.lin.search(half_width), team.lin.search(thai)) == ([half_width], [thai])
    assert team.lin.search(from_a_pdf) == ["用户名", from_a_pdf]
    assert team.lin.search("บันทึก") == ["see"]


def test_search_covers_only_what_the_caller_can_read_now(team, other_team):
    secret = team.lin.channel("secret", team.omar, private=True)
    team.lin.send(team.lin.thread(team.lin.send(secret, "needle")), "needle in a thread")
    assert len(team.omar.search("needle")) == 2

    team.lin.remove(secret, team.omar)

    assert team.omar.search("needle") == other_team.lin.search("needle") == []


def test_filters_and_pages(team):
    other = team.lin.channel("other")
    first = team.lin.send("#general", "word 1")
    second = team.omar.send(team.lin.thread(first), "word 2")
    third = team.lin.send(other, "word 3")
    search = team.lin.search

    assert search("word", conversation_id=first.conversation_id) == ["word 2", "word 1"]
    assert search("word", author_id=team.omar.id) == ["word 2"]
    assert search("word", since=second.created_at, until=third.created_at) == ["word 2"]
    assert search("word", before=third.id, limit=1) == ["word 2"]


def test_an_agents_search_stays_within_its_reach(team, scout):
    team.lin.send(team.lin.channel("private", scout, private=True), "needle out of reach")
    team.lin.send(team.lin.channel("joined", scout), "needle in reach")
    team.omar.send("#general", "needle of a bystander")

    [found] = (
        team.lin.wake("#general", "@scout go").call("search_messages", query="needle").split("\n")
    )

    assert '"in": "#joined"' in found
