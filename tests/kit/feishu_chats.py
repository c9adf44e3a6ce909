"""People and their chats in the fake Feishu."""

import json
import re

from tests.kit.api import parse
from tests.kit.feishu import BOT, nodes
from tests.kit.waiting import until

ACK_SECONDS = 3


class Chat:
    def __init__(self, feishu, kind="group"):
        self.feishu, self.kind, self.id = feishu, kind, feishu.new_id("oc")
        self._seen = set()

    @property
    def from_bot(self):
        everything = list(self.feishu.messages.values())
        return [Shown(m) for m in everything if (m.chat_id, m.sender.id) == (self.id, BOT)]

    def shows(self, words):
        """Wait for a message of the bot's with these words, which no earlier call returned."""

        def fresh():
            return [m for m in self.from_bot if words in m.words and m.id not in self._seen]

        try:
            found = until(fresh, f"the bot to say {words!r}")[0]
        except AssertionError as error:
            raise AssertionError(f"{error}. It said {[m.words for m in self.from_bot]}") from None
        self._seen.add(found.id)
        return found

    def count(self, words):
        return sum(words in message.words for message in self.from_bot)


class Shown:
    """A message of the bot's, as it is now."""

    def __init__(self, stored):
        self.stored, self.id, self.kind = stored, stored.message_id, stored.msg_type

    @property
    def content(self):
        return parse(self.stored.body.content)

    @property
    def words(self):
        if self.kind in ("text", "file", "image"):
            return self.content.get("text", self.stored.body.content)
        texts = (node.get("text", node.get("content")) for node in nodes(self.content))
        return "\n".join(text for text in texts if isinstance(text, str))

    @property
    def notifies(self):
        """Whether Feishu would find a mention in it."""
        read = [node.text for node in nodes(self.content) if node.tag == "md"]
        read.append(self.content.get("text", ""))
        tagged = any(node.tag in ("at", "markdown", "lark_md") for node in nodes(self.content))
        return tagged or re.search(r"<\s*at\b", "".join(read), re.IGNORECASE) is not None

    @property
    def buttons(self):
        return {node.text.content: node.value for node in nodes(self.content) if "value" in node}


class User:
    """In a text, `{bot}` mentions the bot and `{0}` the first of `mentioning`."""

    def __init__(self, feishu, name):
        self.feishu, self.name, self.id = feishu, name, feishu.new_id("ou")
        self.chat = Chat(feishu, "p2p")

    def link(self, code):
        self.say(code)
        self.chat.shows("/help")
        return self

    def say(self, *arguments, **options):
        message = self.write(*arguments, **options)
        assert self.deliver(message).result(ACK_SECONDS).code == 200
        return message

    def write(self, content, chat=None, *, kind="text", to=None, in_topic=False, mentioning=()):
        """A message that Feishu has, and has told nobody of."""
        text = json.dumps({"text": content} if kind == "text" else content, ensure_ascii=False)
        named = {"{bot}": (BOT, "Ally Bot")}
        named |= {f"{{{n}}}": (user.id, user.name) for n, user in enumerate(mentioning)}
        mentions = []
        for mark, (user_id, name) in named.items():
            if mark in text:
                mentions.append({"key": f"@_user_{len(mentions) + 1}", "id": user_id, "name": name})
                text = text.replace(mark, mentions[-1]["key"])
        chat, parent = chat or self.chat, to.stored if isinstance(to, Shown) else to
        fields = {"mentions": mentions, "chat_type": chat.kind}
        return self.feishu.store(chat.id, self.id, kind, text, parent, in_topic, **fields)

    def deliver(self, message, parts=1):
        mentions = [each | {"id": {"open_id": each["id"]}} for each in message.mentions]
        told = {key: value for key, value in message.items() if key not in ("sender", "body")}
        told |= {"message_type": told.pop("msg_type"), "mentions": mentions, **message.body}
        sender = {"sender_id": {"open_id": self.id}, "sender_type": "user"}
        return self.feishu.push("im.message.receive_v1", {"sender": sender, "message": told}, parts)

    def click(self, card, button, *typed):
        """By its label, or by its value as it once was. Returns the bot's answer."""
        boxes = [node.name for node in nodes(card.content) if node.tag == "input"]
        value = card.buttons[button] if isinstance(button, str) else button
        event = {
            "operator": {"open_id": self.id},
            "action": {"value": value, "form_value": dict(zip(boxes, typed, strict=False))},
            "context": {"open_message_id": card.id, "open_chat_id": card.stored.chat_id},
        }
        return self.feishu.push("card.action.trigger", event).result(ACK_SECONDS).data
