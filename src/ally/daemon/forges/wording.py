"""What Ally writes on a forge: a pull request's title and text, and an agent's reply."""

import os
import re
from pathlib import PurePosixPath

from ally.daemon.git.base_branch import BaseBranch
from ally.daemon.git.commits import LoggedCommit
from ally.protocol.errands.branches import PullText
from ally.protocol.forge_items import marked
from ally.protocol.link.forges import DueReply
from ally.text import decode

# A forge takes about 65,000 characters, and a variable of the environment 128 KB.
PART_CHARACTERS = 14_000
TITLE_CHARACTERS = 200

_TEMPLATE_FOLDERS = (".forgejo", ".gitea", ".github", ".", "docs")
_TEMPLATES = ("pull_request_template.md", "pull_request_template.txt", "pull_request_template")
_FRONT_MATTER = re.compile(r"\A---\r?\n.*?\n---\r?\n", re.DOTALL)


def title_of(commits: list[LoggedCommit], provisional: list[str], task_title: str) -> str:
    """The subject of the only commit that has been given a message, or else the task's title."""
    worded = [each.message for each in commits if each.id not in provisional]
    title = worded[0].partition("\n")[0].strip() if len(worded) == 1 else ""
    return (title or task_title)[:TITLE_CHARACTERS]


def body_of(text: PullText, template: str, agent: str) -> str:
    by = f"Written by the agent {agent}, with Ally." if agent else ""
    parts = [
        text.summary[:PART_CHARACTERS],
        f"Closes {text.closes}" if text.closes else "",
        " ".join(filter(None, [by, text.check])),
        f"---\n\n{template[:PART_CHARACTERS]}" if template else "",
    ]
    return "\n\n".join(filter(None, parts)).replace("\0", "")


async def template_of(base: BaseBranch) -> str:
    """The repository's template, from the base. The branch's own is the agent's to change."""
    git = base.git
    commit = await git.find(base.remote_ref) or await base.tip()
    folders = [f"{each}/" for each in _TEMPLATE_FOLDERS]
    found = map(PurePosixPath, await git.names("ls-tree", "--name-only", commit, "--", *folders))
    templates = [path for path in found if path.name.lower() in _TEMPLATES]
    for path in sorted(templates, key=lambda each: _TEMPLATE_FOLDERS.index(str(each.parent))):
        if content := await git.output_or_empty("cat-file", "blob", f"{commit}:{path}"):
            return _FRONT_MATTER.sub("", decode(os.fsencode(content))).strip()
    return ""


def reply_text(reply: DueReply) -> str:
    """Sign a reply. A line that begins with a slash is indented, or bots would obey it."""
    text = re.sub(r"^/", " /", reply.text[: 4 * PART_CHARACTERS], flags=re.MULTILINE)
    return marked(f"**The agent {reply.agent} writes, through Ally:**\n\n{text}", reply.id)
