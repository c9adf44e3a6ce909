"""Run with the official SDK's own Python: it does to a Feishu all that the bridge does.

It answers each message with what it could read back, and each click with a toast.
"""

import io
import json
import sys

import lark_oapi as lark
from lark_oapi.api.im import v1 as im
from lark_oapi.event.callback.model.p2_card_action_trigger import P2CardActionTriggerResponse

app_id, secret, domain = sys.argv[1:]
rest = lark.Client.builder().app_id(app_id).app_secret(secret).domain(domain).build().im.v1


def build(kind, body=None, **fields):
    builder = getattr(im, kind).builder()
    if body:
        builder.request_body(build(f"{kind}Body", **body))
    for name, value in fields.items():
        getattr(builder, name)(value)
    return builder.build()


def on_message(data):
    message = data.event.message
    this, chat = {"message_id": message.message_id}, message.chat_id
    emoji = {"reaction_type": build("Emoji", emoji_type="OnIt")}
    rest.message_reaction.create(build("CreateMessageReactionRequest", emoji, **this))
    upload = {"file_type": "stream", "file_name": "a.txt", "file": io.BytesIO(b"uploaded")}
    key = rest.file.create(build("CreateFileRequest", upload)).data.file_key
    resource = build("GetMessageResourceRequest", file_key=key, type="file", **this)
    listing = build("ListMessageRequest", container_id_type="chat", container_id=chat, page_size=9)
    read = [
        data.event.sender.sender_id.open_id,
        message.mentions[0].id.open_id,
        json.loads(message.content)["text"],
        rest.message.get(build("GetMessageRequest", **this)).data.items[0].sender.id,
        rest.message.list(listing).data.items[0].mentions[0].id,
        rest.message_resource.get(resource).file.read().decode(),
        rest.chat.get(build("GetChatRequest", chat_id=chat)).data.name,
    ]
    card = {"receive_id": chat, "msg_type": "interactive", "content": "{}", "uuid": "card"}
    for _ in range(2):
        sent = rest.message.create(build("CreateMessageRequest", card, receive_id_type="chat_id"))
    button = {"tag": "button", "text": {"tag": "plain_text", "content": "Go"}, "value": {"n": 1}}
    patch = {"content": json.dumps({"elements": [button]})}
    rest.message.patch(build("PatchMessageRequest", patch, message_id=sent.data.message_id))
    text = json.dumps({"text": "|".join(read)})
    reply = {"msg_type": "text", "content": text, "reply_in_thread": True}
    rest.message.reply(build("ReplyMessageRequest", reply, **this))


def on_click(data):
    words = f"{data.event.operator.open_id} {data.event.action.value['n']}"
    return P2CardActionTriggerResponse({"toast": {"type": "info", "content": words}})


handler = (
    lark.EventDispatcherHandler.builder("", "")
    .register_p2_im_message_receive_v1(on_message)
    .register_p2_card_action_trigger(on_click)
    .build()
)
lark.ws.Client(app_id, secret, event_handler=handler, domain=domain).start()
