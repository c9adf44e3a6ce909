"""People and their messages in the fake Slack."""

import json
import re
from html import escape, unescape

from tests.kit.api import parse
from tests.kit.chat_service import ACK_SECONDS, Chat, User, everything_in
from tests.kit.waiting import until

TEAM = "T1"


class Shown:
    """A message as it is now."""

    def __init__(self, slack, stored):
        self.slack, self.stored, self.id = slack, stored, f"{stored.channel}:{stored.ts}"

    @property
    def topic(self):
        return self.stored.get("thread_ts")

    @property
    def file(self):
        return next((self.slack.files[each["id"]] for each in self.stored.get("files", [])), None)

    @property
    def words(self):
        """Its name and its text, written as Feishu would show them."""
        name = self.stored.get("username", "")
        blocks = [each for each in self.stored.get("blocks", []) if each.type == "rich_text"]
        texts = ["\n".join(map(_as_markdown, block.elements)) for block in blocks]
        if name and len(texts) > 1:
            heading = texts.pop(0)
            name += f" {heading}" if heading.startswith("(") else f" · {heading}"
        return "\n".join([*[f"@{name}"] * bool(name), *texts])

    @property
    def code(self):
        return [each.elements[0].text for each in self._all("rich_text_preformatted")]

    @property
    def links(self):
        """What each link shows, and where it leads."""
        return [(each.get("text", each.url), each.url) for each in self._all("link")]

    @property
    def notifies(self):
        """Whether Slack would find a mention or a link's markup in it, or fetch a link."""
        read = [each.text for kind in ("mrkdwn", "markdown") for each in self._all(kind)]
        made = self._all("broadcast") + self._all("user") + self._all("usergroup")
        return bool(
            made or self.stored.unfurls or "<" in "".join([self.stored.get("text", ""), *read])
        )

    @property
    def buttons(self):
        return {
            each.text.text: parse(each.value) for each in self._all("button") if "value" in each
        }

    def _all(self, kind):
        return [
            each for each in everything_in(self.stored.get("blocks"), "type") if each.type == kind
        ]


def _as_markdown(element):
    if element.type == "link":
        return f"[{element.get('text', element.url)}]({element.url})"
    if element.type == "text":
        return f"`{element.text}`" if element.get("style", {}).get("code") else element.text
    between = "\n" if element.type == "rich_text_list" else ""
    return between.join(map(_as_markdown, element.elements))


class Answer:
    """The bot's answer to a click, which only its clicker sees. A plain success has none."""

    def __init__(self, slack, user_id):
        self._slack, self._user_id, self._earlier = slack, user_id, len(slack.whispers)

    @property
    def words(self):
        def fresh():
            return [w for w in self._slack.whispers[self._earlier :] if w.user == self._user_id]

        return unescape(until(fresh, "an answer to the click")[0].text)


class SlackUser(User):
    def __init__(self, slack, name, **facts):
        self.slack, self.name, self.id = slack, name, slack.new_id("U")
        self.chat = Chat(slack, slack.new_id("D"), private=True)
        known = {"id": self.id, "team_id": TEAM, "profile": {"display_name": name}}
        slack.users[self.id] = known | facts

    def write(
        self, text, chat=None, *, to=None, in_topic=False, mentioning=(), files=None, **fields
    ):
        """A message that Slack has, and has told nobody of. A file of None cannot be fetched."""
        marks = {"bot": f"<@{self.slack.bot_user_id}>", "all": "<!channel>"}
        marks |= {str(number): f"<@{user.id}>" for number, user in enumerate(mentioning)}
        text = re.sub(r"\{(bot|all|\d)\}", lambda found: marks[found[1]], escape(text, False))
        fields = {"user": self.id, "text": text} | fields
        if to and (in_topic or to.topic):
            fields["thread_ts"] = to.topic or to.stored.ts
        elif to:
            shared = {"channel_id": to.stored.channel, "ts": to.stored.ts}
            fields["attachments"] = [{"is_share": True, "text": to.stored.text, **shared}]
        if files:
            listed = [{"id": self.slack.add_file(*each), "name": each[0]} for each in files.items()]
            fields |= {"subtype": "file_share", "files": listed}
        return Shown(self.slack, self.slack.store((chat or self.chat).id, **fields))

    def deliver(self, shown):
        kind = "im" if shown.stored.channel.startswith("D") else "channel"
        return self.slack.tell(shown.stored | {"channel_type": kind})

    def click(self, card, button, *typed):
        """By its label, or by its value as it once was."""
        boxes = [each for each in card.stored.blocks if each.type == "input"]
        values = {
            box.block_id: {
                box.element.action_id: {"type": "plain_text_input", "value": text or None}
            }
            for box, text in zip(boxes, [*typed, *[None] * len(boxes)], strict=False)
        }
        value = json.dumps(card.buttons[button] if isinstance(button, str) else button)
        payload = {
            "type": "block_actions",
            "user": {"id": self.id},
            "channel": {"id": card.stored.channel},
            "actions": [{"type": "button", "value": value}],
            "state": {"values": values},
        }
        answer = Answer(self.slack, self.id)
        self.slack.push("interactive", payload).result(ACK_SECONDS)
        return answer
