"""People and their messages in the fake Feishu."""

import json
import re

from tests.kit.api import Body, parse
from tests.kit.chat_service import ACK_SECONDS, Chat, User, everything_in

BOT = "ou_bot"


def nodes(value):
    """Every tagged node of a post or a card."""
    return everything_in(value, "tag")


class Shown:
    """A message as it is now."""

    def __init__(self, feishu, stored):
        self.feishu, self.stored = feishu, stored
        self.id, self.kind = stored.message_id, stored.msg_type

    @property
    def content(self):
        return parse(self.stored.body.content)

    @property
    def topic(self):
        return self.stored.get("thread_id")

    @property
    def file(self):
        return self.feishu.files.get(self.content.get(f"{self.kind}_key"))

    @property
    def words(self):
        if self.kind in ("text", "file", "image"):
            return self.content.get("text", self.stored.body.content)
        texts = (node.get("text", node.get("content")) for node in nodes(self.content))
        return "\n".join(text for text in texts if isinstance(text, str))

    @property
    def code(self):
        return [node.text for node in nodes(self.content) if node.tag == "code_block"]

    @property
    def links(self):
        """What each link shows, and where it leads."""
        prose = "\n".join(node.text for node in nodes(self.content) if node.tag == "md")
        return re.findall(r"\[([^\]]*)\]\(([^)]*)\)", prose)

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


class FeishuUser(User):
    def __init__(self, feishu, name):
        self.feishu, self.name, self.id = feishu, name, feishu.new_id("ou_")
        self.chat = Chat(feishu, feishu.new_id("oc_"), private=True)

    def write(
        self, content, chat=None, *, kind="text", to=None, in_topic=False, mentioning=(), files=None
    ):
        """A message that Feishu has, and has told nobody of. A file of None cannot be fetched."""
        if files:
            kind, content = "post", self._post(content, files)
        text = json.dumps({"text": content} if kind == "text" else content, ensure_ascii=False)
        named = {"{bot}": (BOT, "Ally Bot")}
        named |= {f"{{{n}}}": (user.id, user.name) for n, user in enumerate(mentioning)}
        mentions, text = [], text.replace("{all}", "@_all")
        for mark, (user_id, name) in named.items():
            if mark in text:
                mentions.append({"key": f"@_user_{len(mentions) + 1}", "id": user_id, "name": name})
                text = text.replace(mark, mentions[-1]["key"])
        chat = chat or self.chat
        fields = {"mentions": mentions, "chat_type": "p2p" if chat.private else "group"}
        placed = (to and to.stored, in_topic)
        return Shown(
            self.feishu, self.feishu.store(chat.id, self.id, kind, text, *placed, **fields)
        )

    def deliver(self, shown, parts=1):
        message = shown.stored
        mentions = [each | {"id": {"open_id": each["id"]}} for each in message.mentions]
        told = {key: value for key, value in message.items() if key not in ("sender", "body")}
        told |= {"message_type": told.pop("msg_type"), "mentions": mentions, **message.body}
        sender = {"sender_id": {"open_id": self.id}, "sender_type": "user"}
        return self.feishu.push("im.message.receive_v1", {"sender": sender, "message": told}, parts)

    def click(self, card, button, *typed):
        """By its label, or by its value as it once was. Returns the bot's answer."""
        value = card.buttons[button] if isinstance(button, str) else button
        # Only a form's own buttons send what was typed.
        forms = [node for node in nodes(card.content) if node.tag == "form"]
        own = [form for form in forms if value in (each.get("value") for each in nodes(form))]
        boxes = [node.name for node in nodes(own) if node.tag == "input"]
        event = {
            "operator": {"open_id": self.id},
            "action": {"value": value, "form_value": dict(zip(boxes, typed, strict=False))},
            "context": {"open_message_id": card.id, "open_chat_id": card.stored.chat_id},
        }
        answer = self.feishu.push("card.action.trigger", event).result(ACK_SECONDS).data
        return Body(answer, words=answer.toast.content)

    def _post(self, text, files):
        keys = {name: self.feishu.new_id("file_") for name in files}
        self.feishu.files |= {keys[name]: data for name, data in files.items() if data is not None}
        listed = [{"file_key": key, "file_name": name} for name, key in keys.items()]
        return {"content": [[{"tag": "text", "text": text}]], "files": listed}
