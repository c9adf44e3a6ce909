"""Outgoing messages in Feishu's formats, escaped so that no text becomes a mention or markup."""

import re
from functools import partial

from ally.server.integrations.bridges.feishu.api import Body
from ally.server.integrations.bridges.outgoing import Button, Card, Form, Prose
from ally.server.integrations.bridges.reading import field_name
from ally.server.integrations.bridges.splitting import Block, find_blocks

# Feishu takes no `<` with this after it for the start of a tag.
_JOINER = "\u200d"
_AT_TAG = re.compile(r"<(?=[\s/]*at\b)", re.IGNORECASE)
_ANY_TAG = re.compile(r"<(?=/?[A-Za-z])")
_WEB = r"https?://"
# What is not left as it is in Markdown, and inline code, which is.
_SPECIAL = re.compile(
    rf"""(?P<code>(?<![`\\])`[^`\n]+`(?!`))
    | !?\[(?P<label>[^\[\]\n]*)\]\((?P<target>(?:[^()\n]|\([^()\n]*\))*)\)
    | <(?P<address>{_WEB}[^\s<>]+)>
    | \](?=[(:])
    | {_ANY_TAG.pattern}""",
    re.VERBOSE,
)


def as_post(prose: Prose, own_url: str) -> Body:
    heading = [{"tag": "text", "text": prose.byline, "style": ["bold"]}] if prose.byline else []
    nodes = [*heading, *(_node(block, own_url) for block in find_blocks(prose.markdown))]
    return {"zh_cn": {"content": [[node] for node in nodes]}}


def as_plain(text: str) -> Body:
    """Build a text message, with tags and links broken.

    Feishu reads tags and links even in what it calls text.
    """
    return {"text": _break_tags(_AT_TAG, _break_tags(_ANY_TAG, text)).replace("](", "] (")}


def as_card(card: Card) -> Body:
    elements: list[Body] = []
    for row in card.rows:
        if row.text:
            elements.append({"tag": "div", "text": _literal(row.text)})
        if row.buttons:
            elements.append({"tag": "action", "actions": [_button(each) for each in row.buttons]})
    if card.form:
        elements.append(_form(card.form))
    link = {"tag": "button", "text": _literal(card.link_label), "url": card.url}
    return {
        "config": {"update_multi": True, "enable_forward": False},
        "header": {"title": _literal(card.title), "template": "blue"},
        "elements": [*elements, {"tag": "action", "actions": [link]}],
    }


def harmless(markdown: str, own_url: str) -> str:
    """Escape Markdown for Feishu.

    Mentions are broken even in inline code, since Feishu may not see code where we do.
    """
    return _break_tags(_AT_TAG, _SPECIAL.sub(partial(_mend, own_url), markdown))


def _mend(own_url: str, found: re.Match[str]) -> str:
    """Rewrite one link or tag so that Feishu accepts it, and it shows where it leads.

    One link that is not to the web can fail a whole post, as can a picture that it lacks.
    """
    if found["target"] is None:
        return found["code"] or found["address"] or found[0] + _JOINER
    label, target = harmless(found["label"], own_url), found["target"].strip("<> ")
    if not re.fullmatch(rf"{_WEB}[^\s<>\[\]`]+", target):
        return f"{label} (`{target.replace('`', '')}`)" if target else label
    if label and target.startswith(f"{own_url}/"):
        return f"[{label}]({target})"
    link = f"[{target}]({target.replace('(', '%28').replace(')', '%29')})"
    return link if label in ("", target) else f"{label} ({link})"


def _break_tags(tag: re.Pattern[str], text: str) -> str:
    return tag.sub(f"<{_JOINER}", text)


def _node(block: Block, own_url: str) -> Body:
    if block.language is None:
        return {"tag": "md", "text": harmless(block.markdown, own_url)}
    language = {"language": block.language.upper()} if block.language else {}
    return {"tag": "code_block", "text": block.text, **language}


def _form(form: Form) -> Body:
    boxes = [
        {"tag": "input", "name": field_name(number), "label": _literal(label)}
        for number, label in enumerate(form.labels)
    ]
    buttons = [
        _button(button) | {"name": f"b{number}", "action_type": "form_submit"}
        for number, button in enumerate(form.buttons)
    ]
    return {"tag": "form", "name": "form", "elements": [*boxes, *buttons]}


def _button(button: Button) -> Body:
    return {
        "tag": "button",
        "text": _literal(button.label),
        "type": "primary" if button.primary else "default",
        "value": button.action.model_dump(mode="json", exclude_none=True),
    }


def _literal(text: str) -> Body:
    return {"tag": "plain_text", "content": text}
