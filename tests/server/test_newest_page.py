"""The newest page, whose JSON is remembered, says what a page that is read forward does."""

from ally.server.chat.messages.newest import LONGEST_REMEMBERED
from tests.kit.api import refused


def test_it_follows_every_change(team):
    lin, path = team.lin, f"{team.lin.path('#general')}/messages"
    file = lin.upload("a.txt", b"kept")
    texts = ("one", '@omar "二"\n', "three", "x" * (LONGEST_REMEMBERED + 1))
    one, two, three, _ = (lin.send("#general", text, file_ids=[file.id]) for text in texts)
    changes = [
        lambda: lin.patch(f"/messages/{one.id}", text="edited"),
        lambda: lin.put(f"/messages/{two.id}/reactions/👍"),
        lambda: lin.delete(f"/messages/{two.id}/reactions/👍"),
        lambda: lin.send(lin.thread(three), "a reply"),
        lambda: lin.delete(f"/messages/{one.id}"),
        lambda: lin.send("#general", "five"),
    ]

    for change in changes:
        before = lin.raw("GET", path).content
        change()
        newest = lin.raw("GET", path).content

        assert newest != before
        assert newest == lin.raw("GET", f"{path}?after=0").content


def test_it_is_refused_to_whoever_can_no_longer_read_it(team):
    secret = team.lin.channel("secret", private=True)
    team.lin.add(secret, team.omar)
    team.lin.send(secret, "the plan")
    assert team.omar.texts(secret) == ["the plan"]

    team.lin.delete(f"/conversations/{secret.id}/members/{team.omar.id}")

    with refused("not_found"):
        team.omar.texts(secret)
