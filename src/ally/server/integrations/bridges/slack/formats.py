"""Outgoing messages as Slack's blocks. The first block's id is the message's key. Pure."""

from html import escape
from itertools import count

from ally.server.integrations.bridges.outgoing import Button, Card, Prose
from ally.server.integrations.bridges.reading import field_name
from ally.server.integrations.bridges.slack.rich_text import (
    Element,
    from_markdown,
    literal,
    section,
)

LABEL_LENGTH, PREVIEW_BYTES = 75, 3000
_ELLIPSIS = "…"


def prose_blocks(prose: Prose, own_url: str) -> list[Element]:
    heading = f"{prose.heading} {prose.part}".strip()
    above = [_rich(section(literal(heading, "italic")))] if heading else []
    return [*above, _rich(*from_markdown(prose.markdown, own_url))]


def plain_blocks(words: str) -> list[Element]:
    return [_rich(section(literal(words)))]


def card_blocks(card: Card) -> list[Element]:
    numbers, lines = count(), [literal(card.title, "bold")]
    blocks: list[Element] = []

    def close(*controls: Element) -> None:
        blocks.extend([*([_rich(section(*lines))] if lines else []), *controls])
        lines.clear()

    def actions(buttons: list[Button], *more: Element) -> Element:
        made = [_button(button) | {"action_id": f"b{next(numbers)}"} for button in buttons]
        return {"type": "actions", "elements": [*made, *more]}

    for row in card.rows:
        if row.text:
            lines.append(literal(f"\n{row.text}" if lines else row.text))
        if row.buttons:
            close(actions(row.buttons))
    link = {"type": "button", "action_id": "open", "text": _label(card.link_label), "url": card.url}
    labels, buttons = (card.form.labels, card.form.buttons) if card.form else ([], [])
    close(*(_box(number, label) for number, label in enumerate(labels)), actions(buttons, link))
    return blocks


def keyed(blocks: list[Element], key: str) -> list[Element]:
    return [blocks[0] | {"block_id": key}, *blocks[1:]]


def preview(words: str) -> str:
    """Write the text of a message's notification, where Slack does read markup."""
    escaped = escape(words, quote=False)
    if len(escaped.encode()) <= PREVIEW_BYTES:
        return escaped
    return escape(words[: PREVIEW_BYTES // len("&amp;")], quote=False) + _ELLIPSIS


def _rich(*elements: Element) -> Element:
    return {"type": "rich_text", "elements": list(elements)}


def _button(button: Button) -> Element:
    style = {"style": "primary"} if button.primary else {}
    value = button.action.model_dump_json(exclude_none=True)
    return {"type": "button", "text": _label(button.label), "value": value, **style}


def _box(number: int, label: str) -> Element:
    name = field_name(number)
    box = {"type": "plain_text_input", "action_id": name, "multiline": True}
    return {"type": "input", "block_id": name, "label": _label(label), "element": box}


def _label(text: str) -> Element:
    short = text if len(text) <= LABEL_LENGTH else text[: LABEL_LENGTH - 1] + _ELLIPSIS
    return {"type": "plain_text", "text": short.strip() or _ELLIPSIS, "emoji": False}
