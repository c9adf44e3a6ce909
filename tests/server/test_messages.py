"""Sending and paging messages, and the files that they carry."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.kit.api import refused

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


def test_seq_rises_by_one_under_simultaneous_senders(team):
    people, general = [team.lin, team.omar], team.lin.conversation("#general")
    with ThreadPoolExecutor(16) as pool:
        sent = list(pool.map(lambda n: people[n % 2].send(general, str(n)), range(48)))

    assert sorted(message.seq for message in sent) == list(range(1, 49))


def test_a_resend_returns_the_first_message_and_wakes_once(team):
    scout, general = team.scout, team.lin.conversation("#general")
    with ThreadPoolExecutor(8) as pool:
        sent = list(
            pool.map(lambda n: team.lin.send(general, f"@scout {n}", client_id="c"), range(8))
        )

    assert len({message.id for message in sent}) == len(team.lin.messages(general)) == 1
    assert len(team.lin.list("/runs", agent_id=scout.id)) == 1
    assert team.omar.send(general, "mine", client_id="c").text == "mine"


def test_one_refused_send_does_not_undo_those_committed_with_it(team):
    path = f"{team.lin.path('#general')}/messages"
    with ThreadPoolExecutor(16) as pool:
        texts = ["kept", " "] * 16
        answers = list(
            pool.map(lambda text: team.lin.raw("POST", path, json={"text": text}), texts)
        )

    assert [answer.status_code for answer in answers] == [200, 422] * 16
    assert team.lin.texts("#general") == ["kept"] * 16


def test_authorship_comes_from_the_token_alone(team):
    with refused("bad_request", 422):
        team.omar.send("#general", "hello", author_id=team.lin.id)

    assert team.omar.send("#general", "hello").author_id == team.omar.id


def test_text_comes_back_exactly(team):
    text = "  <script>x</script> '; DROP TABLE messages; -- %s {0} \\u0000 😀\r\n你好\u2028 "

    team.lin.send("#general", text)

    assert team.lin.texts("#general") == [text]


def test_paging(team):
    general = team.lin.conversation("#general")
    for number in range(1, 8):
        team.lin.send(general, str(number))

    def page(**query):
        found = team.lin.get(f"/conversations/{general.id}/messages", limit=3, **query)
        return "".join(message.text for message in found["items"]), found.has_more

    assert page() == ("567", True)
    assert page(before=5) == ("234", True)
    assert page(before=4) == ("123", False)
    assert page(after=0) == ("123", True)
    assert page(after=4) == ("567", False)
    assert page(after=2, before=5) == ("34", False)


def test_a_file_is_readable_while_some_message_that_carries_it_is(team):
    secret = team.lin.channel("secret", team.omar, private=True)
    file = team.lin.upload("plan.txt", b"the plan")
    path = f"/files/{file.id}"
    with refused("not_found"):
        team.omar.send("#general", "stolen", file_ids=[file.id])
    assert team.omar.raw("GET", path).status_code == 404

    assert team.lin.send(secret, "", file_ids=[file.id]).attachments == [file]
    assert team.omar.raw("GET", path).content == b"the plan"
    team.lin.remove(secret, team.omar)
    assert team.omar.raw("GET", path).status_code == 404

    team.lin.send("#general", "for all", file_ids=[file.id])
    assert team.omar.raw("GET", path).content == b"the plan"


def test_equal_contents_are_stored_once(team):
    content = team.name.encode()
    team.lin.upload("a.txt", content)
    team.omar.upload("b.txt", content)

    stored = (team.server.settings.folder / "files").glob("*/*")
    assert [path.read_bytes() for path in stored].count(content) == 1


@pytest.mark.parametrize("name", ["page.html", "drawing.svg", "disguised.png"])
def test_markup_never_runs_on_our_origin(team, name):
    file = team.lin.upload(name, b"<svg xmlns='http://www.w3.org/2000/svg' onload='alert(1)'/>")

    headers = team.lin.raw("GET", f"/files/{file.id}").headers

    assert not file.image
    assert headers["content-type"] == "application/octet-stream"
    assert headers["content-disposition"].startswith("attachment")
    assert headers["x-content-type-options"] == "nosniff"
    assert "sandbox" in headers["content-security-policy"]


def test_a_picture_is_known_by_its_content(team):
    file = team.lin.upload("screenshot.html", PNG)

    assert file.image
    assert team.lin.raw("GET", f"/files/{file.id}").headers["content-type"] == "image/png"


def test_file_names_are_untrusted(team):
    for given, kept in [
        ("../../etc/passwd", "passwd"),
        ("C:\\Users\\a\\报告.txt", "报告.txt"),
        ('a"\r\nSet-Cookie: x=1', 'a"Set-Cookie: x=1'),
        ("gpj.\u202eexe", "gpj.exe"),
        ("..", "file"),
    ]:
        file = team.lin.upload(given, b"x")
        response = team.lin.raw("GET", f"/files/{file.id}")
        assert (file.name, response.content) == (kept, b"x")
        assert "set-cookie" not in response.headers
